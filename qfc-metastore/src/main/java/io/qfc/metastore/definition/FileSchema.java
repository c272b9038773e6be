package io.qfc.metastore.definition;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.collect.ImmutableList;
import io.airlift.slice.Slice;
import io.qfc.format.expression.Expression;
import io.qfc.format.schema.DataType;
import io.qfc.format.schema.FieldDataType;
import io.qfc.format.schema.FieldPath;
import io.qfc.format.schema.SchemaJson;
import io.qfc.metastore.codec.Json;

import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

import static com.google.common.base.Preconditions.checkArgument;

/// The id and the type of each of a data file's columns, by position. Data files hold no ids,
/// so this is what ties a file to its table, whatever has been renamed, added or widened since.
public final class FileSchema
{
    private final List<FileColumn> columns;
    private final Map<Integer, Located> fields = new LinkedHashMap<>();
    private final int hashCode;

    public FileSchema(List<FileColumn> columns)
    {
        this.columns = ImmutableList.copyOf(columns);
        this.hashCode = this.columns.hashCode();
        for (int position = 0; position < columns.size(); position++) {
            index(FieldPath.of(position), columns.get(position).ids(), columns.get(position).type());
        }
    }

    public record FileColumn(FieldIds ids, DataType type)
    {
        public FileColumn
        {
            checkArgument(ids.fits(type), "the ids do not fit type %s", type);
        }
    }

    /// A column, or a member reached through structs alone. These are the fields that have statistics.
    public record Located(FieldPath path, FieldIds ids, DataType type)
    {
        public Expression.Reference reference()
        {
            return new Expression.Reference(path, type);
        }
    }

    private void index(FieldPath path, FieldIds ids, DataType type)
    {
        if (ids.id() == FieldIds.UNMAPPED) {
            return;
        }
        checkArgument(fields.put(ids.id(), new Located(path, ids, type)) == null, "field id %s is used twice", ids.id());
        if (type instanceof DataType.Struct) {
            for (int member = 0; member < ids.children().size(); member++) {
                index(path.child(member), ids.children().get(member), type.children().get(member));
            }
        }
    }

    public List<FileColumn> columns()
    {
        return columns;
    }

    /// Every field that [#find] finds, in preorder.
    public Collection<Located> fields()
    {
        return Collections.unmodifiableCollection(fields.values());
    }

    public Optional<Located> find(int fieldId)
    {
        return Optional.ofNullable(fields.get(fieldId));
    }

    public Located field(int fieldId)
    {
        return find(fieldId).orElseThrow(() -> new IllegalArgumentException("no column or struct member has id " + fieldId));
    }

    public Located fieldAt(FieldPath path)
    {
        return field(idAt(path));
    }

    public int idAt(FieldPath path)
    {
        FieldIds ids = columns.get(path.column()).ids();
        for (int member : path.members()) {
            ids = ids.children().get(member);
        }
        return ids.id();
    }

    public Slice toBytes()
    {
        ObjectNode json = Json.newObject();
        json.set("columns", Json.array(columns, column -> Json.newObject()
                .<ObjectNode>set("ids", column.ids().toJson())
                .set("dtype", SchemaJson.toJson(new FieldDataType.Plain(column.type())))));
        return Json.print(json);
    }

    public static FileSchema fromBytes(Slice bytes)
    {
        return new FileSchema(Json.list(Json.parse(bytes), "columns", FileSchema::readColumn));
    }

    private static FileColumn readColumn(JsonNode json)
    {
        DataType type = SchemaJson.readType(json.path("dtype")).storageType();
        return new FileColumn(FieldIds.fromJson(json.path("ids"), type), type);
    }

    @Override
    public boolean equals(Object other)
    {
        return other == this || (other instanceof FileSchema schema && hashCode == schema.hashCode && columns.equals(schema.columns));
    }

    @Override
    public int hashCode()
    {
        return hashCode;
    }

    @Override
    public String toString()
    {
        return columns.toString();
    }
}
