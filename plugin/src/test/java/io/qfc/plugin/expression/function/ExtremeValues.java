package io.qfc.plugin.expression.function;

import io.airlift.slice.Slices;
import io.qfc.plugin.plan.ScanExpression;
import io.trino.spi.type.BooleanType;
import io.trino.spi.type.DateType;
import io.trino.spi.type.DecimalType;
import io.trino.spi.type.DoubleType;
import io.trino.spi.type.Int128;
import io.trino.spi.type.LongTimestamp;
import io.trino.spi.type.LongTimestampWithTimeZone;
import io.trino.spi.type.RealType;
import io.trino.spi.type.TimestampType;
import io.trino.spi.type.TimestampWithTimeZoneType;
import io.trino.spi.type.Type;
import io.trino.spi.type.VarcharType;

import java.math.BigInteger;
import java.time.Instant;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.LongStream;
import java.util.stream.Stream;

import static io.trino.spi.type.DateTimeEncoding.packDateTimeWithZone;
import static io.trino.spi.type.TimeZoneKey.getTimeZoneKey;

/// The values of each type at which functions are likeliest to go wrong, in Trino's native form.
final class ExtremeValues
{
    static final List<String> ZONES = List.of("UTC", "+14:00", "-14:00", "Europe/Berlin", "Pacific/Apia", "America/Sao_Paulo");

    private static final long DAY_MILLIS = 86_400_000;

    private ExtremeValues() {}

    static List<Object> of(ScanExpression argument)
    {
        if (argument instanceof ScanExpression.Constant constant) {
            return List.of(constant.value().getValue());
        }
        Type type = argument.type();
        Stream<?> values = switch (type) {
            case TimestampType timestamp -> timestamps(timestamp);
            case TimestampWithTimeZoneType timestamp -> zonedTimestamps(timestamp);
            case DecimalType decimal -> decimals(decimal);
            case VarcharType _ -> Stream.concat(
                    Stream.of("", "MiXed 1", "İẞȺ Σ𐐀", " \tßxy\u2003").map(Slices::utf8Slice),
                    Stream.of("41c3", "8041", "ff", "e282", "c081", "eda080", "f8888080", "f4908080").map(broken -> Slices.wrappedBuffer(HexFormat.of().parseHex(broken))));
            case DateType _ -> around(Integer.MIN_VALUE, Integer.MAX_VALUE, 1, 6, 31, 366, 20_000).boxed();
            case DoubleType _ -> Stream.of(Double.NEGATIVE_INFINITY, -Double.MAX_VALUE, -1e17, -127.5, -1.5, -0.3, -0.0, 0.0, Double.MIN_VALUE, 0.49999999999999994, 1.005, 3.0, 127.4, 1.7e9, 0x1p52 + 1, 0x1p63, Double.MAX_VALUE, Double.NaN);
            case BooleanType _ -> Stream.of(false, true);
            case RealType _ -> Stream.of(Float.NEGATIVE_INFINITY, -2.5f, -0.0f, Float.MIN_VALUE, 0.1f, Float.MAX_VALUE, Float.NaN).map(value -> (long) Float.floatToRawIntBits(value));
            default -> around((long) type.getRange().orElseThrow().getMin(), (long) type.getRange().orElseThrow().getMax(), 1, 7).boxed();
        };
        return values.map(Object.class::cast).toList();
    }

    /// A date or timestamp at the end of a month, in a zone whose clocks have just changed.
    static Object recent(Type type)
    {
        long millis = Instant.parse("2019-03-31T10:00:00Z").toEpochMilli();
        return switch (type) {
            case TimestampType timestamp -> timestamp.isShort() ? (Object) (millis * 1000) : new LongTimestamp(millis * 1000, 0);
            case TimestampWithTimeZoneType timestamp -> timestamp.isShort()
                    ? (Object) packDateTimeWithZone(millis, "Europe/Berlin")
                    : LongTimestampWithTimeZone.fromEpochMillisAndFraction(millis, 0, getTimeZoneKey("Europe/Berlin"));
            default -> millis / DAY_MILLIS;
        };
    }

    /// Both ends and zero, and the values at each distance from them.
    private static LongStream around(long least, long greatest, long... distances)
    {
        return LongStream.concat(LongStream.of(least, 0, greatest), LongStream.of(distances).flatMap(step -> LongStream.of(least + step, -step, step, greatest - step)));
    }

    private static LongStream millis(long least, long greatest)
    {
        // The last distance is from 1970 to a night in which Sao Paulo skipped midnight.
        return around(least, greatest, 1, 500, DAY_MILLIS / 2, DAY_MILLIS + 1, 8 * DAY_MILLIS, 33 * DAY_MILLIS, 368 * DAY_MILLIS, 1_541_291_400_000L);
    }

    private static Stream<?> timestamps(TimestampType type)
    {
        LongStream millis = LongStream.concat(millis(Long.MIN_VALUE / 1000, Long.MAX_VALUE / 1000), millis(Long.MIN_VALUE >> 12, Long.MAX_VALUE >> 12));
        LongStream micros = LongStream.concat(millis.map(value -> value * 1000), type.getPrecision() > 3 ? LongStream.of(Long.MIN_VALUE, -500, -1, 499_600, Long.MAX_VALUE) : LongStream.empty());
        return micros.mapToObj(value -> type.isShort() ? value : new LongTimestamp(value, 999_999));
    }

    private static Stream<?> zonedTimestamps(TimestampWithTimeZoneType type)
    {
        return ZONES.stream().flatMap(zone -> millis(Long.MIN_VALUE >> 12, Long.MAX_VALUE >> 12).mapToObj(value -> type.isShort()
                ? packDateTimeWithZone(value, zone)
                : LongTimestampWithTimeZone.fromEpochMillisAndFraction(value, 999_999_000, getTimeZoneKey(zone))));
    }

    private static Stream<?> decimals(DecimalType type)
    {
        BigInteger greatest = BigInteger.TEN.pow(type.getPrecision()).subtract(BigInteger.ONE);
        return Stream.of(greatest, BigInteger.ONE.shiftLeft(63), BigInteger.ONE.shiftLeft(53).add(BigInteger.ONE), BigInteger.valueOf(15), BigInteger.ZERO)
                .filter(value -> value.compareTo(greatest) <= 0)
                .flatMap(value -> Stream.of(value, value.negate()))
                .map(value -> type.isShort() ? value.longValueExact() : Int128.valueOf(value));
    }
}
