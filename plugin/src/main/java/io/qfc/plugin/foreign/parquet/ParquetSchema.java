package io.qfc.plugin.foreign.parquet;

import com.google.common.collect.Maps;
import io.qfc.plugin.foreign.value.BadValueException;
import io.qfc.plugin.foreign.value.Conversions;
import io.qfc.plugin.foreign.value.JsonValues;
import io.qfc.plugin.foreign.value.TypeUnion;
import io.trino.parquet.Field;
import io.trino.parquet.GroupField;
import io.trino.parquet.PrimitiveField;
import io.trino.spi.TrinoException;
import io.trino.spi.block.Block;
import io.trino.spi.type.ArrayType;
import io.trino.spi.type.BooleanType;
import io.trino.spi.type.Decimals;
import io.trino.spi.type.DoubleType;
import io.trino.spi.type.Int128;
import io.trino.spi.type.MapType;
import io.trino.spi.type.RowType;
import io.trino.spi.type.TimeType;
import io.trino.spi.type.Timestamps;
import io.trino.spi.type.Type;
import io.trino.spi.type.UuidType;
import org.apache.parquet.io.ColumnIO;
import org.apache.parquet.io.ColumnIOFactory;
import org.apache.parquet.io.GroupColumnIO;
import org.apache.parquet.io.PrimitiveColumnIO;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.DateLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.DecimalLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.EnumLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.Float16LogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.IntLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.JsonLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.ListLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.MapKeyValueTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.MapLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.StringLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimeLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimestampLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.UUIDLogicalTypeAnnotation;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.Type.Repetition;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.stream.IntStream;

import static io.qfc.plugin.error.QfcErrorCode.QFC_LIMIT_EXCEEDED;
import static io.trino.spi.StandardErrorCode.DUPLICATE_COLUMN_NAME;
import static io.trino.spi.StandardErrorCode.NOT_SUPPORTED;
import static io.trino.spi.type.BigintType.BIGINT;
import static io.trino.spi.type.DateType.DATE;
import static io.trino.spi.type.DecimalType.createDecimalType;
import static io.trino.spi.type.IntegerType.INTEGER;
import static io.trino.spi.type.RealType.REAL;
import static io.trino.spi.type.SmallintType.SMALLINT;
import static io.trino.spi.type.TimestampType.createTimestampType;
import static io.trino.spi.type.TimestampWithTimeZoneType.createTimestampWithTimeZoneType;
import static io.trino.spi.type.TinyintType.TINYINT;
import static io.trino.spi.type.TypeUtils.writeNativeValue;
import static io.trino.spi.type.VarbinaryType.VARBINARY;
import static io.trino.spi.type.VarcharType.VARCHAR;

/// Maps the schema of a Parquet file to Trino's types, by the format's specification of logical types, with its rules for older lists.
final class ParquetSchema
{
    private static final Type UNSIGNED_BIGINT = createDecimalType(20, 0);
    /// A list or a map takes two levels of a path.
    private static final int MAX_PATH_LENGTH = 2 * JsonValues.MAX_NESTING;

    private final String file;

    private ParquetSchema(String file)
    {
        this.file = file;
    }

    /// The columns by name, in the file's order.
    static Map<String, ParquetColumn> columns(String file, MessageType schema)
    {
        if (schema.getPaths().stream().anyMatch(path -> path.length > MAX_PATH_LENGTH)) {
            throw new TrinoException(QFC_LIMIT_EXCEEDED, "%s is nested more deeply than the limit of %s levels".formatted(file, JsonValues.MAX_NESTING));
        }
        return new ParquetSchema(file).children(new ColumnIOFactory().getColumnIO(schema));
    }

    private Map<String, ParquetColumn> children(GroupColumnIO group)
    {
        // The library has put all names in lower case, and would take two that differed only in case for one.
        List<String> names = group.getType().asGroupType().getFields().stream().map(field -> field.getName()).toList();
        if (Set.copyOf(names).size() < names.size() || names.contains("")) {
            throw new TrinoException(DUPLICATE_COLUMN_NAME, "%s has columns whose names are empty, or collide since SQL ignores case: %s".formatted(file, BadValueException.show(String.join(", ", names))));
        }
        Map<String, ParquetColumn> children = new LinkedHashMap<>();
        for (int child = 0; child < group.getChildrenCount(); child++) {
            children.put(group.getChild(child).getName(), column(group.getChild(child)));
        }
        return children;
    }

    /// A repeated field outside a list or a map is a list itself.
    private ParquetColumn column(ColumnIO node)
    {
        return node.getType().isRepetition(Repetition.REPEATED) ? array(value(node), node.getRepetitionLevel() - 1, node.getDefinitionLevel() - 1, true) : value(node);
    }

    /// One occurrence of the field.
    private ParquetColumn value(ColumnIO node)
    {
        if (!(node instanceof GroupColumnIO group)) {
            return primitive((PrimitiveColumnIO) node);
        }
        boolean wrapsRepeated = group.getChildrenCount() == 1 && group.getChild(0).getType().isRepetition(Repetition.REPEATED);
        return switch (group.getType().getLogicalTypeAnnotation()) {
            case ListLogicalTypeAnnotation _ when wrapsRepeated -> array(element(group), group.getRepetitionLevel(), group.getDefinitionLevel(), isRequired(group));
            case MapLogicalTypeAnnotation _, MapKeyValueTypeAnnotation _ when wrapsRepeated && group.getChild(0) instanceof GroupColumnIO entry && entry.getChildrenCount() == 2 -> map(group, entry);
            case null -> row(group);
            default -> throw unsupported(group);
        };
    }

    private ParquetColumn element(GroupColumnIO list)
    {
        ColumnIO repeated = list.getChild(0);
        boolean isWrapper = repeated instanceof GroupColumnIO group
                && group.getChildrenCount() == 1
                && !group.getChild(0).getType().isRepetition(Repetition.REPEATED)
                && !group.getName().equals("array")
                && !group.getName().equals(list.getName() + "_tuple");
        return value(isWrapper ? ((GroupColumnIO) repeated).getChild(0) : repeated);
    }

    private static ParquetColumn array(ParquetColumn element, int repetitionLevel, int definitionLevel, boolean required)
    {
        ArrayType read = new ArrayType(element.field().getType());
        Field field = new GroupField(read, repetitionLevel, definitionLevel, required, List.of(Optional.of(element.field())));
        return new ParquetColumn(new ArrayType(element.type()), field, element.repair().map(repair -> Conversions.ofArrays(read, repair)));
    }

    private ParquetColumn map(GroupColumnIO group, GroupColumnIO entry)
    {
        ParquetColumn key = column(entry.getChild(0));
        ParquetColumn value = column(entry.getChild(1));
        MapType read = TypeUnion.mapType(key.field().getType(), value.field().getType());
        return group(group, TypeUnion.mapType(key.type(), value.type()), read, List.of(key, value), Conversions.ofMaps(read, key.converter(), value.converter()));
    }

    private ParquetColumn row(GroupColumnIO group)
    {
        Map<String, ParquetColumn> fields = children(group);
        RowType read = rowType(Maps.transformValues(fields, field -> field.field().getType()));
        Conversions.Converter repair = Conversions.ofRows(read, IntStream.range(0, fields.size()).boxed().toList(), fields.values().stream().map(ParquetColumn::converter).toList());
        return group(group, rowType(Maps.transformValues(fields, ParquetColumn::type)), read, List.copyOf(fields.values()), repair);
    }

    private static RowType rowType(Map<String, Type> fields)
    {
        return RowType.from(fields.entrySet().stream().map(field -> RowType.field(field.getKey(), field.getValue())).toList());
    }

    private static ParquetColumn group(GroupColumnIO node, Type type, Type read, List<ParquetColumn> children, Conversions.Converter repair)
    {
        Field field = new GroupField(read, node.getRepetitionLevel(), node.getDefinitionLevel(), isRequired(node), children.stream().map(child -> Optional.of(child.field())).toList());
        return new ParquetColumn(type, field, Optional.of(repair).filter(_ -> children.stream().anyMatch(child -> child.repair().isPresent())));
    }

    private ParquetColumn primitive(PrimitiveColumnIO node)
    {
        PrimitiveType stored = node.getType().asPrimitiveType();
        return switch (stored.getLogicalTypeAnnotation()) {
            case null -> direct(node, switch (stored.getPrimitiveTypeName()) {
                case BOOLEAN -> BooleanType.BOOLEAN;
                case INT32 -> INTEGER;
                case INT64 -> BIGINT;
                case INT96 -> createTimestampType(9);
                case FLOAT -> REAL;
                case DOUBLE -> DoubleType.DOUBLE;
                case BINARY, FIXED_LEN_BYTE_ARRAY -> VARBINARY;
            });
            case StringLogicalTypeAnnotation _, EnumLogicalTypeAnnotation _, JsonLogicalTypeAnnotation _ -> direct(node, VARCHAR);
            case UUIDLogicalTypeAnnotation _ -> direct(node, UuidType.UUID);
            case DateLogicalTypeAnnotation _ -> direct(node, DATE);
            case DecimalLogicalTypeAnnotation decimal when decimal.getPrecision() <= Decimals.MAX_PRECISION -> direct(node, createDecimalType(decimal.getPrecision(), decimal.getScale()));
            case IntLogicalTypeAnnotation integer -> integer(node, integer);
            case TimestampLogicalTypeAnnotation time -> direct(node, time.isAdjustedToUTC() ? createTimestampWithTimeZoneType(precision(time.getUnit())) : createTimestampType(precision(time.getUnit())));
            case TimeLogicalTypeAnnotation time when time.getUnit() != LogicalTypeAnnotation.TimeUnit.NANOS -> direct(node, TimeType.createTimeType(precision(time.getUnit())));
            case TimeLogicalTypeAnnotation _ -> repaired(node, TimeType.TIME_NANOS, BIGINT, (block, position) -> BIGINT.getLong(block, position) * Timestamps.PICOSECONDS_PER_NANOSECOND);
            case Float16LogicalTypeAnnotation _ -> repaired(node, REAL, VARBINARY, (block, position) -> (long) Float.floatToIntBits(Float.float16ToFloat(VARBINARY.getSlice(block, position).getShort(0))));
            default -> throw unsupported(node);
        };
    }

    /// An unsigned integer needs the next wider type.
    private static ParquetColumn integer(PrimitiveColumnIO node, IntLogicalTypeAnnotation integer)
    {
        return switch (integer.getBitWidth()) {
            case Byte.SIZE -> direct(node, integer.isSigned() ? TINYINT : SMALLINT);
            case Short.SIZE -> direct(node, integer.isSigned() ? SMALLINT : INTEGER);
            case Integer.SIZE -> integer.isSigned() ? direct(node, INTEGER) : repaired(node, BIGINT, INTEGER, (block, position) -> Integer.toUnsignedLong(INTEGER.getInt(block, position)));
            default -> integer.isSigned() ? direct(node, BIGINT) : repaired(node, UNSIGNED_BIGINT, BIGINT, (block, position) -> Int128.valueOf(0, BIGINT.getLong(block, position)));
        };
    }

    private static int precision(LogicalTypeAnnotation.TimeUnit unit)
    {
        return switch (unit) {
            case MILLIS -> 3;
            case MICROS -> 6;
            case NANOS -> 9;
        };
    }

    private static ParquetColumn direct(PrimitiveColumnIO node, Type type)
    {
        return new ParquetColumn(type, new PrimitiveField(type, isRequired(node), node.getColumnDescriptor(), node.getId()), Optional.empty());
    }

    private static ParquetColumn repaired(PrimitiveColumnIO node, Type type, Type read, BiFunction<Block, Integer, Object> repair)
    {
        return new ParquetColumn(type, direct(node, read).field(), Optional.of((block, position, out) -> writeNativeValue(type, out, repair.apply(block, position))));
    }

    private static boolean isRequired(ColumnIO node)
    {
        return !node.getType().isRepetition(Repetition.OPTIONAL);
    }

    private TrinoException unsupported(ColumnIO node)
    {
        String column = BadValueException.show(String.join(".", node.getFieldPath()));
        return new TrinoException(NOT_SUPPORTED, "%s, column %s: the Parquet type %s cannot be read".formatted(file, column, node.getType().getLogicalTypeAnnotation()));
    }
}
