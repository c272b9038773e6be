package io.qfc.metastore.definition;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.ImmutableSortedMap;
import com.google.common.collect.Lists;
import io.airlift.slice.Slice;
import io.qfc.format.bytes.Limit;
import io.qfc.format.schema.DataType;
import io.qfc.format.schema.Field;
import io.qfc.format.schema.FieldPath;
import io.qfc.format.schema.Member;
import io.qfc.format.schema.Schema;
import io.qfc.format.statistics.ColumnStatistics;
import io.qfc.metastore.codec.Json;
import io.qfc.metastore.error.MetastoreException;

import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.IntUnaryOperator;
import java.util.stream.Stream;

import static com.google.common.base.Preconditions.checkArgument;
import static com.google.common.collect.ImmutableList.toImmutableList;

/// A table's columns and settings. Settings refer to fields by id, so they follow renames. It is immutable.
public final class TableDefinition
{
    private final List<Column> columns;
    private final int nextFieldId;
    private final Optional<String> comment;
    private final Settings settings;
    private final FileSchema fileSchema;

    /// @param timeIndex the id of a column
    /// @param uniqueKeys sets of ids of columns
    /// @param properties the settings that refer to no field, which the metastore does not interpret
    record Settings(
            OptionalInt timeIndex,
            List<List<Integer>> uniqueKeys,
            boolean closed,
            List<PartitionField> partitioning,
            List<SortField> sortOrder,
            List<Integer> bloomFields,
            Map<String, String> properties)
    {
        Settings
        {
            uniqueKeys = uniqueKeys.stream().<List<Integer>>map(ImmutableList::copyOf).collect(toImmutableList());
            partitioning = ImmutableList.copyOf(partitioning);
            sortOrder = ImmutableList.copyOf(sortOrder);
            bloomFields = ImmutableList.copyOf(bloomFields);
            properties = ImmutableSortedMap.copyOf(properties);
        }

        /// The fields that each setting refers to, by the setting's name.
        Map<String, List<Integer>> references()
        {
            return ImmutableMap.of(
                    "time index", timeIndex.stream().boxed().toList(),
                    "unique keys", uniqueKeys.stream().flatMap(List::stream).toList(),
                    "partitioning", Lists.transform(partitioning, PartitionField::sourceId),
                    "sort order", Lists.transform(sortOrder, SortField::fieldId),
                    "bloom filters", bloomFields);
        }
    }

    TableDefinition(List<Column> columns, int nextFieldId, Optional<String> comment, Settings settings)
    {
        this.columns = ImmutableList.copyOf(columns);
        this.nextFieldId = nextFieldId;
        this.comment = comment;
        this.settings = settings;
        this.fileSchema = new FileSchema(columns.stream().map(column -> new FileSchema.FileColumn(column.ids(), column.storageType())).toList());
        checkColumns();
        settings.references().forEach((setting, ids) -> ids.forEach(id -> {
            if (fileSchema.find(id).isEmpty()) {
                throw new MetastoreException.Invalid("The %s cannot refer to field %s, which is no column or field of a row", setting, id);
            }
        }));
        if (!Stream.concat(timeIndex().stream().boxed(), uniqueKeys().stream().flatMap(List::stream)).allMatch(id -> findColumn(id).isPresent())) {
            throw new MetastoreException.Invalid("The time index and unique keys must be whole columns");
        }
    }

    private void checkColumns()
    {
        if (columns.isEmpty() || columns.size() > Limit.COLUMNS.maximum()) {
            throw new MetastoreException.Invalid("A table must have from 1 to %s columns, not %s", Limit.COLUMNS.maximum(), columns.size());
        }
        Set<String> names = new HashSet<>();
        Set<Integer> ids = new HashSet<>();
        for (Column column : columns) {
            if (!names.add(column.name())) {
                throw new MetastoreException.Invalid("Column '%s' already exists", column.name());
            }
            checkArgument(column.ids().preorder().allMatch(id -> id > 0 && id < nextFieldId && ids.add(id)), "column %s has a wrong id", column.name());
        }
    }

    /// Starts the definition of a new table.
    public static DefinitionBuilder builder()
    {
        return new DefinitionBuilder(1);
    }

    /// Starts a changed copy.
    public DefinitionBuilder toBuilder()
    {
        return new DefinitionBuilder(this);
    }

    /// Starts an empty definition to replace this one, whose fields will have fresh ids.
    public DefinitionBuilder replacement()
    {
        return new DefinitionBuilder(nextFieldId);
    }

    public List<Column> columns()
    {
        return columns;
    }

    public Optional<Column> findColumn(String name)
    {
        return columns.stream().filter(column -> column.name().equals(name)).findFirst();
    }

    public Optional<Column> findColumn(int id)
    {
        return fileSchema.find(id).filter(field -> field.path().members().isEmpty()).map(field -> columns.get(field.path().column()));
    }

    /// The name of a column, or those of a column and of the members that lead to a field, with dots between.
    /// A member without a name is called by its position, from 1.
    public String fieldName(int fieldId)
    {
        FieldPath path = fileSchema.field(fieldId).path();
        Column column = columns.get(path.column());
        StringBuilder name = new StringBuilder(column.name());
        DataType parent = column.storageType();
        for (int position : path.members()) {
            Member member = ((DataType.Struct) parent).members().get(position);
            name.append('.').append(member.name().isEmpty() ? String.valueOf(position + 1) : member.name());
            parent = member.type();
        }
        return name.toString();
    }

    /// The ids, types and positions of the fields, which is also the schema of a file written now.
    public FileSchema fileSchema()
    {
        return fileSchema;
    }

    /// The schema to give a file writer.
    public Schema schema()
    {
        List<Field> fields = Lists.transform(columns, Column::field);
        IntUnaryOperator position = id -> fileSchema.field(id).path().column();
        return new Schema(
                fields,
                timeIndex().stream().map(position).findFirst(),
                uniqueKeys().stream().map(key -> key.stream().map(position::applyAsInt).toList()).toList(),
                closed());
    }

    /// The statistics of `rowCount` rows of a file that lacks the field.
    public ColumnStatistics absentStatistics(int fieldId, long rowCount)
    {
        return findColumn(fieldId)
                .flatMap(column -> column.initialDefault().map(value -> ColumnStatistics.constant(column.storageType(), value, rowCount)))
                .orElseGet(() -> ColumnStatistics.allNull(rowCount));
    }

    /// Greater than every id that the table has ever used.
    public int nextFieldId()
    {
        return nextFieldId;
    }

    public Optional<String> comment()
    {
        return comment;
    }

    public OptionalInt timeIndex()
    {
        return settings.timeIndex();
    }

    public List<List<Integer>> uniqueKeys()
    {
        return settings.uniqueKeys();
    }

    public boolean closed()
    {
        return settings.closed();
    }

    public List<PartitionField> partitioning()
    {
        return settings.partitioning();
    }

    public List<SortField> sortOrder()
    {
        return settings.sortOrder();
    }

    public List<Integer> bloomFields()
    {
        return settings.bloomFields();
    }

    public Map<String, String> properties()
    {
        return settings.properties();
    }

    Settings settings()
    {
        return settings;
    }

    /// JSON, for sending to another process.
    public Slice toBytes()
    {
        return Json.print(DefinitionJson.write(this, Json.newObject()));
    }

    public static TableDefinition fromBytes(Slice bytes)
    {
        return DefinitionJson.read(Json.parse(bytes));
    }

    @Override
    public boolean equals(Object other)
    {
        return other == this || (other instanceof TableDefinition that
                && columns.equals(that.columns)
                && nextFieldId == that.nextFieldId
                && comment.equals(that.comment)
                && settings.equals(that.settings));
    }

    @Override
    public int hashCode()
    {
        return Objects.hash(fileSchema, comment, settings);
    }

    @Override
    public String toString()
    {
        return toBytes().toStringUtf8();
    }
}
