package io.qfc.metastore.definition;

import com.google.common.math.LongMath;
import com.google.common.primitives.Ints;
import io.airlift.slice.Slice;
import io.qfc.format.array.BinaryArray;
import io.qfc.format.array.ColumnArray;
import io.qfc.format.array.ColumnArrays;
import io.qfc.format.array.DictionaryArray;
import io.qfc.format.array.FlatArray;
import io.qfc.format.array.IntegerArray;
import io.qfc.format.array.NarrowOrder;
import io.qfc.format.array.Scalar;
import io.qfc.format.array.ValueHash;
import io.qfc.format.array.ValueOrder;
import io.qfc.format.array.WideArray;
import io.qfc.format.array.WideOrder;
import io.qfc.format.array.ZonedTimes;
import io.qfc.format.bytes.ByteWriter;
import io.qfc.format.schema.DataType;
import io.qfc.format.schema.PhysicalType;

import java.math.BigInteger;
import java.time.LocalDate;
import java.time.temporal.ChronoField;
import java.util.Arrays;
import java.util.function.LongUnaryOperator;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

import static java.util.Objects.requireNonNull;

/// Computes the values of [PartitionField]s. They are part of the stored form, and never change.
/// Values that SQL groups together get one partition value, bit for bit.
public final class PartitionValues
{
    private static final int EPOCH_YEAR = 1970;
    private static final long MILLISECONDS_PER_HOUR = 3_600_000;

    private PartitionValues() {}

    public static boolean supports(PartitionField.Transform transform, DataType type)
    {
        return switch (transform) {
            case IDENTITY, BUCKET, VOID -> ValueOrder.of(type).isPresent();
            case YEAR, MONTH, DAY -> type == DataType.Primitive.DATE || type instanceof DataType.Timestamp;
            case HOUR -> type instanceof DataType.Timestamp;
            case TRUNCATE -> switch (type) {
                case DataType.Primitive.INT8, DataType.Primitive.INT16, DataType.Primitive.INT32, DataType.Primitive.INT64, DataType.Primitive.BINARY -> true;
                case DataType.Decimal _, DataType.Utf8 _ -> true;
                default -> false;
            };
        };
    }

    /// The partition value of each row of `source`, whose type the transform [supports][#supports].
    public static ColumnArray of(PartitionField field, DataType type, ColumnArray source)
    {
        ColumnArray values = source instanceof DictionaryArray coded && coded.dictionary().length() > coded.length() ? coded.flatten() : source;
        int argument = field.argument();
        return ColumnArrays.mapValues(values, flat -> switch (field.transform()) {
            case IDENTITY -> canonical(type, flat);
            case YEAR -> ofHours(type, flat, hour -> date(hour).getYear() - EPOCH_YEAR);
            case MONTH -> ofHours(type, flat, hour -> date(hour).getLong(ChronoField.PROLEPTIC_MONTH) - EPOCH_YEAR * 12);
            case DAY -> ofHours(type, flat, hour -> Math.floorDiv(hour, 24));
            case HOUR -> ofHours(type, flat, Ints::saturatedCast);
            case BUCKET -> map(PhysicalType.INT, ValueHash.of(type, flat), flat, hash -> PartitionField.bucket(hash, argument));
            case TRUNCATE -> truncate(type, flat, argument);
            case VOID -> ColumnArrays.nulls(type, flat.length());
        });
    }

    /// The partition value that rows get once their source has been [widened][Widening], if they had `value` before.
    public static Scalar widen(PartitionField field, DataType from, DataType to, Scalar value)
    {
        Scalar widened = Widening.widen(field.resultType(from), field.resultType(to), value);
        if (field.transform() != PartitionField.Transform.TRUNCATE || from.equals(to)) {
            return widened;
        }
        // Rounding down stops at the least value of a type, and can go further in a wider one.
        return requireNonNull(of(field, to, ColumnArrays.constant(to, widened, 1)).scalar(0));
    }

    /// Zero is positive, there is one NaN, and zoned values are in UTC.
    private static FlatArray canonical(DataType type, FlatArray values)
    {
        return switch (ValueOrder.of(type).orElseThrow()) {
            case NarrowOrder.FLOAT32 -> map((IntegerArray) values, bits -> Float.floatToIntBits(Float.intBitsToFloat((int) bits) + 0.0f));
            case NarrowOrder.FLOAT64 -> map((IntegerArray) values, bits -> Double.doubleToLongBits(Double.longBitsToDouble(bits) + 0.0));
            case NarrowOrder.ZONED_TIMESTAMP -> map((IntegerArray) values, packed -> ZonedTimes.withZone(packed, ZonedTimes.UTC));
            case NarrowOrder.ZONED_TIME -> map((IntegerArray) values, packed -> ZonedTimes.packUtcTime(NarrowOrder.ZONED_TIME.key(packed)));
            case WideOrder.ZONED_TIMESTAMP -> map((WideArray) values, value -> new Scalar.Wide(ZonedTimes.withZone(value.high(), ZonedTimes.UTC), value.low()));
            case WideOrder.ZONED_TIME -> map((WideArray) values, value -> new Scalar.Wide(WideOrder.ZONED_TIME.highKey(value.high(), value.low()), 0));
            default -> values;
        };
    }

    private static IntegerArray ofHours(DataType type, FlatArray values, LongUnaryOperator ofEpochHour)
    {
        long[] times = values instanceof WideArray wide ? IntStream.range(0, wide.length()).mapToLong(wide::high).toArray() : ((IntegerArray) values).toLongs();
        LongUnaryOperator epochHour = switch (type) {
            case DataType.Timestamp timestamp when timestamp.zoned() -> packed -> Math.floorDiv(ZonedTimes.utcMillis(packed), MILLISECONDS_PER_HOUR);
            case DataType.Timestamp _ -> microseconds -> Math.floorDiv(microseconds, 1000 * MILLISECONDS_PER_HOUR);
            default -> days -> days * 24;
        };
        return map(PhysicalType.INT, times, values, epochHour.andThen(ofEpochHour));
    }

    private static LocalDate date(long epochHour)
    {
        return LocalDate.ofEpochDay(Math.floorDiv(epochHour, 24));
    }

    /// A number is rounded down to a multiple of `width`, but not below the least value of its type.
    private static FlatArray truncate(DataType type, FlatArray values, int width)
    {
        if (values instanceof BinaryArray strings) {
            return prefixes(strings, width, type instanceof DataType.Utf8);
        }
        BigInteger least = switch (type) {
            case DataType.Decimal decimal -> BigInteger.ONE.subtract(BigInteger.TEN.pow(decimal.precision()));
            case DataType.Primitive.INT8 -> BigInteger.valueOf(Byte.MIN_VALUE);
            case DataType.Primitive.INT16 -> BigInteger.valueOf(Short.MIN_VALUE);
            case DataType.Primitive.INT32 -> BigInteger.valueOf(Integer.MIN_VALUE);
            default -> BigInteger.valueOf(Long.MIN_VALUE);
        };
        if (values instanceof WideArray wide) {
            return map(wide, value -> {
                BigInteger number = value.toBigInteger();
                BigInteger rounded = number.subtract(number.mod(BigInteger.valueOf(width))).max(least);
                return new Scalar.Wide(rounded.shiftRight(Long.SIZE).longValue(), rounded.longValue());
            });
        }
        long floor = least.longValueExact();
        return map((IntegerArray) values, number -> Math.max(floor, LongMath.saturatedSubtract(number, Math.floorMod(number, width))));
    }

    private static BinaryArray prefixes(BinaryArray strings, int width, boolean codePoints)
    {
        ByteWriter data = new ByteWriter();
        int[] offsets = new int[strings.length() + 1];
        for (int row = 0; row < strings.length(); row++) {
            Slice value = strings.get(row);
            int end = 0;
            for (int taken = 0; taken < width && end < value.length(); taken++) {
                end++;
                while (codePoints && end < value.length() && (value.getByte(end) & 0xC0) == 0x80) {
                    end++;
                }
            }
            data.writeSlice(value.slice(0, end));
            offsets[row + 1] = data.size();
        }
        return new BinaryArray(data.toSlice().getBytes(), offsets, strings.validity());
    }

    private static IntegerArray map(IntegerArray values, LongUnaryOperator function)
    {
        return map(values.physicalType(), values.toLongs(), values, function);
    }

    private static IntegerArray map(PhysicalType resultType, long[] values, FlatArray nulls, LongUnaryOperator function)
    {
        return IntegerArray.of(resultType, Arrays.stream(values).map(function).toArray(), nulls.validity());
    }

    private static WideArray map(WideArray values, UnaryOperator<Scalar.Wide> function)
    {
        long[] results = new long[2 * values.length()];
        for (int row = 0; row < values.length(); row++) {
            Scalar.Wide result = function.apply(new Scalar.Wide(values.high(row), values.low(row)));
            results[2 * row] = result.high();
            results[2 * row + 1] = result.low();
        }
        return new WideArray(results, values.validity());
    }
}
