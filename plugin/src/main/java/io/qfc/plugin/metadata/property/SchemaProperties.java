package io.qfc.plugin.metadata.property;

import com.google.common.collect.ImmutableList;
import io.qfc.format.schema.DataType;
import io.qfc.metastore.definition.Column;
import io.qfc.metastore.definition.DefinitionBuilder;
import io.qfc.metastore.definition.TableDefinition;
import io.trino.spi.TrinoException;
import io.trino.spi.session.PropertyMetadata;
import io.trino.spi.type.ArrayType;
import org.jspecify.annotations.Nullable;

import java.util.List;
import java.util.Optional;

import static io.trino.spi.StandardErrorCode.INVALID_TABLE_PROPERTY;
import static io.trino.spi.session.PropertyMetadata.booleanProperty;
import static io.trino.spi.session.PropertyMetadata.stringProperty;
import static io.trino.spi.type.VarcharType.VARCHAR;

/// The table properties that say what is known about the rows. They refer to columns by id, and so follow renames.
public final class SchemaProperties
{
    private static final String TIME_INDEX = "time_index";
    private static final String UNIQUE_KEYS = "unique_keys";

    public static final List<TableProperty> ALL = ImmutableList.of(new TimeIndex(), new UniqueKeys(), new Closed());

    private SchemaProperties() {}

    private static final class TimeIndex
            implements TableProperty
    {
        @Override
        public PropertyMetadata<?> metadata()
        {
            return stringProperty(TIME_INDEX, "The column that orders rows in time, by which files are sorted unless sorted_by is set", null, false);
        }

        @Override
        public void set(DefinitionBuilder table, Optional<Object> value)
        {
            table.setTimeIndex(value.stream().mapToInt(name -> findColumn(TIME_INDEX, table, name).id()).findFirst());
        }

        @Override
        public Optional<Object> get(TableDefinition table)
        {
            return columnOf(table).map(Column::name);
        }

        @Override
        public void check(TableDefinition table)
        {
            columnOf(table).filter(column -> !isTime(column.storageType())).ifPresent(column -> {
                throw invalid("%s must be a date, a timestamp or an integer, but column '%s' is none of these".formatted(TIME_INDEX, column.name()));
            });
        }

        private static Optional<Column> columnOf(TableDefinition table)
        {
            return table.timeIndex().stream().boxed().findFirst().flatMap(table::findColumn);
        }

        private static boolean isTime(DataType type)
        {
            return switch (type) {
                case DataType.Primitive.DATE, DataType.Primitive.INT8, DataType.Primitive.INT16, DataType.Primitive.INT32, DataType.Primitive.INT64 -> true;
                case DataType.Timestamp _ -> true;
                default -> false;
            };
        }
    }

    private static final class UniqueKeys
            implements TableProperty
    {
        @Override
        public PropertyMetadata<?> metadata()
        {
            return new PropertyMetadata<>(
                    UNIQUE_KEYS,
                    "Sets of columns that are claimed to identify a row; they sharpen estimates, and are not enforced",
                    new ArrayType(new ArrayType(VARCHAR)),
                    List.class,
                    null,
                    false,
                    List.class::cast,
                    keys -> keys);
        }

        @Override
        public void set(DefinitionBuilder table, Optional<Object> value)
        {
            List<?> keys = (List<?>) value.orElse(List.of());
            table.setUniqueKeys(keys.stream().map(key -> toIds(table, (List<?>) key)).distinct().toList());
        }

        private static List<Integer> toIds(DefinitionBuilder table, @Nullable List<?> names)
        {
            if (names == null || names.isEmpty()) {
                throw invalid("Each of %s needs a column".formatted(UNIQUE_KEYS));
            }
            List<Column> columns = names.stream().map(name -> findColumn(UNIQUE_KEYS, table, name)).distinct().toList();
            for (Column column : columns) {
                if (column.field().plainType().isEmpty()) {
                    throw invalid("%s cannot include column '%s', which holds summary state".formatted(UNIQUE_KEYS, column.name()));
                }
            }
            return columns.stream().map(Column::id).toList();
        }

        @Override
        public Optional<Object> get(TableDefinition table)
        {
            List<List<String>> keys = table.uniqueKeys().stream()
                    .map(key -> key.stream().map(id -> table.findColumn(id).orElseThrow().name()).toList())
                    .toList();
            return keys.isEmpty() ? Optional.empty() : Optional.of(keys);
        }
    }

    private static final class Closed
            implements TableProperty
    {
        @Override
        public PropertyMetadata<?> metadata()
        {
            return booleanProperty("closed", "Whether add_files refuses files with columns that the table lacks, or takes the columns in; true by default", null, false);
        }

        @Override
        public void set(DefinitionBuilder table, Optional<Object> value)
        {
            table.setClosed((boolean) value.orElse(true));
        }

        @Override
        public Optional<Object> get(TableDefinition table)
        {
            return table.closed() ? Optional.empty() : Optional.of(false);
        }
    }

    private static Column findColumn(String property, DefinitionBuilder table, @Nullable Object name)
    {
        return table.columns().stream()
                .filter(column -> column.name().equalsIgnoreCase((String) name))
                .findFirst()
                .orElseThrow(() -> invalid("%s names column '%s', which does not exist".formatted(property, name)));
    }

    private static TrinoException invalid(String message)
    {
        return new TrinoException(INVALID_TABLE_PROPERTY, message);
    }
}
