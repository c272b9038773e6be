package io.qfc.metastore.definition;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Iterables;
import io.qfc.format.array.Scalar;
import io.qfc.format.schema.DataType;
import io.qfc.format.schema.Field;
import io.qfc.format.schema.FieldDataType;
import io.qfc.format.schema.Member;
import io.qfc.metastore.error.MetastoreException;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/// Makes or changes a [TableDefinition], allowing only changes after which every existing file can still be read.
/// Anything else is a [MetastoreException.Invalid]. A field is a column or anything nested in one.
public final class DefinitionBuilder
{
    private final List<Column> columns = new ArrayList<>();
    private final Map<String, String> properties = new HashMap<>();
    private int nextFieldId;
    private Optional<String> comment = Optional.empty();
    private OptionalInt timeIndex = OptionalInt.empty();
    private List<List<Integer>> uniqueKeys = List.of();
    private boolean closed = true;
    private List<PartitionField> partitioning = List.of();
    private List<SortField> sortOrder = List.of();
    private List<Integer> bloomFields = List.of();

    DefinitionBuilder(int nextFieldId)
    {
        this.nextFieldId = nextFieldId;
    }

    DefinitionBuilder(TableDefinition base)
    {
        columns.addAll(base.columns());
        properties.putAll(base.properties());
        nextFieldId = base.nextFieldId();
        comment = base.comment();
        timeIndex = base.timeIndex();
        uniqueKeys = base.uniqueKeys();
        closed = base.closed();
        partitioning = base.partitioning();
        sortOrder = base.sortOrder();
        bloomFields = base.bloomFields();
    }

    /// The columns so far, with their ids.
    public List<Column> columns()
    {
        return ImmutableList.copyOf(columns);
    }

    public DefinitionBuilder addColumn(Field field)
    {
        return addColumn(columns.size(), field, Optional.empty(), Optional.empty(), Optional.empty());
    }

    /// See [Column] for the parameters.
    public DefinitionBuilder addColumn(int position, Field field, Optional<String> comment, Optional<String> defaultSql, Optional<Scalar> initialDefault)
    {
        columns.add(position, new Column(FieldIds.assign(field.storageType(), this::newId), field, comment, defaultSql, initialDefault));
        return this;
    }

    /// Adds a last member to a struct at any depth. Existing rows read it as null.
    public DefinitionBuilder addMember(int structId, Member member)
    {
        return editType(structId, tree -> tree.edit(structId, struct -> struct.editMembers(parts -> {
            checkUnused(parts, member.name());
            parts.add(new TypeTree.Part(member, FieldIds.assign(member.type(), this::newId)));
        })));
    }

    /// Drops a column or a struct's member, unless files are arranged by it. The time index and the unique keys that need it go with it.
    public DefinitionBuilder dropField(int fieldId)
    {
        int position = positionOf(fieldId);
        Column column = columns.get(position);
        if (column.id() != fieldId) {
            return editType(fieldId, tree -> tree.editSiblings(fieldId, List::remove));
        }
        timeIndex = timeIndex.stream().filter(id -> id != fieldId).findFirst();
        uniqueKeys = uniqueKeys.stream().filter(key -> !key.contains(fieldId)).toList();
        checkNotReferenced(column, column.ids()::contains);
        if (columns.size() == 1) {
            throw new MetastoreException.Invalid("Cannot drop the only column of a table");
        }
        columns.remove(position);
        return this;
    }

    /// Renames a column or a struct's member.
    public DefinitionBuilder renameField(int fieldId, String name)
    {
        if (columns.get(positionOf(fieldId)).id() == fieldId) {
            return editColumn(fieldId, column -> column.withField(column.field().withName(name)));
        }
        return editType(fieldId, tree -> tree.editSiblings(fieldId, (parts, position) -> {
            TypeTree.Part part = parts.remove(position);
            checkUnused(parts, name);
            Member member = part.member();
            parts.add(position, new TypeTree.Part(new Member(name, member.type(), member.nullable(), member.table()), part.ids()));
        }));
    }

    /// Changes a field's type by [Widening]s. Within it, struct members are matched by name, and may come, go and move.
    public DefinitionBuilder setType(int fieldId, DataType type)
    {
        return editType(fieldId, tree -> tree.edit(fieldId, field -> field.evolve(type, this::newId)));
    }

    public DefinitionBuilder dropNotNull(int columnId)
    {
        return editColumn(columnId, column -> column.withField(column.field().withNullable(true)));
    }

    public DefinitionBuilder setColumnComment(int columnId, Optional<String> comment)
    {
        return editColumn(columnId, column -> column.withComment(comment));
    }

    public DefinitionBuilder setColumnDefault(int columnId, Optional<String> defaultSql)
    {
        return editColumn(columnId, column -> column.withDefaultSql(defaultSql));
    }

    public DefinitionBuilder setComment(Optional<String> comment)
    {
        this.comment = comment;
        return this;
    }

    public DefinitionBuilder setTimeIndex(OptionalInt columnId)
    {
        this.timeIndex = columnId;
        return this;
    }

    public DefinitionBuilder setUniqueKeys(List<List<Integer>> columnIds)
    {
        this.uniqueKeys = columnIds;
        return this;
    }

    public DefinitionBuilder setClosed(boolean closed)
    {
        this.closed = closed;
        return this;
    }

    /// Existing files keep the partitioning that they were written with.
    public DefinitionBuilder setPartitioning(List<PartitionField> partitioning)
    {
        this.partitioning = partitioning;
        return this;
    }

    public DefinitionBuilder setSortOrder(List<SortField> sortOrder)
    {
        this.sortOrder = sortOrder;
        return this;
    }

    public DefinitionBuilder setBloomFields(List<Integer> fieldIds)
    {
        this.bloomFields = fieldIds;
        return this;
    }

    public DefinitionBuilder setProperty(String key, String value)
    {
        properties.put(key, value);
        return this;
    }

    public DefinitionBuilder removeProperty(String key)
    {
        properties.remove(key);
        return this;
    }

    /// Makes sure that no id below `fieldId` is handed out.
    public DefinitionBuilder reserveIdsBelow(int fieldId)
    {
        nextFieldId = Math.max(nextFieldId, fieldId);
        return this;
    }

    public TableDefinition build()
    {
        return new TableDefinition(columns, nextFieldId, comment, settings());
    }

    private TableDefinition.Settings settings()
    {
        return new TableDefinition.Settings(timeIndex, uniqueKeys, closed, partitioning, sortOrder, bloomFields, properties);
    }

    private DefinitionBuilder editColumn(int fieldId, UnaryOperator<Column> edit)
    {
        int position = positionOf(fieldId);
        columns.set(position, edit.apply(columns.get(position)));
        return this;
    }

    private DefinitionBuilder editType(int fieldId, UnaryOperator<TypeTree> edit)
    {
        return editColumn(fieldId, column -> {
            Field field = column.field();
            DataType type = field.plainType().orElseThrow(() -> new MetastoreException.Invalid("Cannot change the type of column '%s', which holds summary state", field.name()));
            TypeTree edited = edit.apply(new TypeTree(type, column.ids()));
            checkNotReferenced(column, id -> column.ids().contains(id) && !edited.ids().contains(id));
            return new Column(
                    edited.ids(),
                    new Field(field.name(), new FieldDataType.Plain(edited.type()), field.nullable(), field.table()),
                    column.comment(),
                    column.defaultSql(),
                    column.initialDefault().map(value -> Widening.widen(type, edited.type(), value)));
        });
    }

    private void checkNotReferenced(Column column, Predicate<Integer> dropped)
    {
        settings().references().forEach((setting, ids) -> {
            if (ids.stream().anyMatch(dropped)) {
                throw new MetastoreException.Invalid("Cannot drop column '%s' or a field of it that is used in the table's %s", column.name(), setting);
            }
        });
    }

    private static void checkUnused(List<TypeTree.Part> parts, String name)
    {
        if (parts.stream().anyMatch(part -> part.member().name().equalsIgnoreCase(name))) {
            throw new MetastoreException.Invalid("Field '%s' already exists", name);
        }
    }

    private int positionOf(int fieldId)
    {
        int position = Iterables.indexOf(columns, column -> column.ids().contains(fieldId));
        if (position < 0) {
            throw new MetastoreException.Invalid("The table has no field with id %s", fieldId);
        }
        return position;
    }

    private int newId()
    {
        return nextFieldId++;
    }
}
