package io.qfc.metastore.definition;

import io.qfc.format.array.Scalar;
import io.qfc.format.schema.DataType;
import io.qfc.format.statistics.ColumnStatistics;

import java.util.List;
import java.util.OptionalInt;

/// The changes of a scalar type that keep every value, its order and its hash, and so need no file rewritten.
public final class Widening
{
    private static final List<DataType> INTEGERS = List.of(DataType.Primitive.INT8, DataType.Primitive.INT16, DataType.Primitive.INT32, DataType.Primitive.INT64);

    private Widening() {}

    /// True also of equal types.
    public static boolean isAllowed(DataType from, DataType to)
    {
        return from.equals(to) || switch (from) {
            case DataType.Primitive.FLOAT32 -> to == DataType.Primitive.FLOAT64;
            case DataType.Primitive _ -> INTEGERS.contains(from) && INTEGERS.indexOf(to) > INTEGERS.indexOf(from);
            case DataType.Decimal(int precision, int scale) -> to instanceof DataType.Decimal wider && wider.scale() == scale && wider.precision() > precision;
            case DataType.Utf8(OptionalInt length) -> to instanceof DataType.Utf8 wider && wider.maxLength().orElse(Integer.MAX_VALUE) > length.orElse(Integer.MAX_VALUE);
            case DataType.Timestamp(int precision, boolean zoned) -> to instanceof DataType.Timestamp wider && wider.zoned() == zoned && wider.precision() > precision;
            case DataType.Time(int precision, boolean zoned) -> to instanceof DataType.Time wider && wider.zoned() == zoned && wider.precision() > precision && to.physicalType() == from.physicalType();
            case DataType.Char _, DataType.Opaque _, DataType.ListOf _, DataType.MapOf _, DataType.Struct _ -> false;
        };
    }

    public static Scalar widen(DataType from, DataType to, Scalar value)
    {
        if (from.physicalType() == to.physicalType() || !(value instanceof Scalar.Narrow(long narrow))) {
            return value;
        }
        return switch (to) {
            case DataType.Primitive.FLOAT64 -> Scalar.of(Double.doubleToRawLongBits(Float.intBitsToFloat((int) narrow)));
            case DataType.Decimal _ -> new Scalar.Wide(narrow >> (Long.SIZE - 1), narrow);
            case DataType.Timestamp _ -> new Scalar.Wide(narrow, 0);
            default -> value;
        };
    }

    public static ColumnStatistics widen(DataType from, DataType to, ColumnStatistics statistics)
    {
        if (from.physicalType() == to.physicalType()) {
            return statistics;
        }
        return statistics.withBounds(statistics.min().map(min -> widen(from, to, min)), statistics.max().map(max -> widen(from, to, max)));
    }
}
