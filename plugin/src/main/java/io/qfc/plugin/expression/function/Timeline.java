package io.qfc.plugin.expression.function;

import com.google.common.math.LongMath;
import io.qfc.format.array.FlatArray;
import io.qfc.format.array.IntegerArray;
import io.qfc.format.array.Scalar;
import io.qfc.format.array.WideArray;
import io.qfc.format.array.ZonedTimes;
import io.qfc.format.schema.DataType;
import io.qfc.format.schema.PhysicalType;
import io.qfc.format.statistics.ColumnStatistics;
import io.trino.spi.TrinoException;
import io.trino.spi.type.TimeZoneKey;
import org.gaul.modernizer_maven_annotations.SuppressModernizer;
import org.joda.time.DateTimeZone;
import org.joda.time.chrono.ISOChronology;
import org.jspecify.annotations.Nullable;

import java.util.Optional;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.LongUnaryOperator;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;

import static io.trino.spi.type.DateTimeEncoding.unpackMillisUtc;
import static io.trino.spi.type.Timestamps.MICROSECONDS_PER_DAY;
import static io.trino.spi.type.Timestamps.MICROSECONDS_PER_MILLISECOND;
import static io.trino.spi.type.Timestamps.MILLISECONDS_PER_DAY;
import static java.util.Objects.requireNonNull;

/// How dates and timestamps count time. Of a wide timestamp it reads the high part, since no
/// calendar function looks at the rest.
enum Timeline
{
    DAYS(1),
    MICROSECONDS(MICROSECONDS_PER_DAY),
    /// UTC milliseconds, packed with a zone. Zone rules come from Joda-Time, as the engine's do.
    ZONED_MILLISECONDS(MILLISECONDS_PER_DAY);

    /// Within about 60,000 years of 1970 every type can hold a time, with room for any shift between zones and units.
    static final long ORDINARY_MILLIS = 60_000L * 365 * MILLISECONDS_PER_DAY;

    private static final AtomicReferenceArray<@Nullable ISOChronology> CALENDARS = new AtomicReferenceArray<>(ZonedTimes.ZONE_COUNT);

    private final long ticksPerDay;

    Timeline(long ticksPerDay)
    {
        this.ticksPerDay = ticksPerDay;
    }

    static Optional<Timeline> of(DataType type)
    {
        if (type instanceof DataType.Timestamp timestamp) {
            return Optional.of(timestamp.zoned() ? ZONED_MILLISECONDS : MICROSECONDS);
        }
        return type == DataType.Primitive.DATE ? Optional.of(DAYS) : Optional.empty();
    }

    long ticksPerDay()
    {
        return ticksPerDay;
    }

    /// Whether statistics prove that no value is less than `least` or greater than `greatest` ticks.
    boolean areWithin(ColumnStatistics values, long least, long greatest)
    {
        ToLongFunction<Scalar> position = value -> this == ZONED_MILLISECONDS ? unpackMillisUtc(ticks(value)) : ticks(value);
        boolean noneLess = values.min().boundValue().filter(min -> position.applyAsLong(min) >= least).isPresent();
        boolean noneGreater = values.max().boundValue().filter(max -> position.applyAsLong(max) <= greatest).isPresent();
        return values.isAllNull() || (noneLess && noneGreater);
    }

    /// The milliseconds since 1970: in UTC for a value with a zone, and otherwise on its own clock.
    long millis(Scalar value)
    {
        return switch (this) {
            case DAYS -> ticks(value) * MILLISECONDS_PER_DAY;
            case MICROSECONDS -> Math.floorDiv(ticks(value), MICROSECONDS_PER_MILLISECOND);
            case ZONED_MILLISECONDS -> unpackMillisUtc(ticks(value));
        };
    }

    /// Whether the values from `least` to `greatest` lie within [#ORDINARY_MILLIS].
    boolean areOrdinary(Scalar least, Scalar greatest)
    {
        return millis(least) >= -ORDINARY_MILLIS && millis(greatest) <= ORDINARY_MILLIS;
    }

    boolean areOrdinary(ColumnStatistics values)
    {
        return values.isAllNull() || Bounds.of(values).allMatch(this::areOrdinary);
    }

    /// Whether no clock changes between two timestamps of one zone.
    static boolean haveOneOffset(Scalar least, Scalar greatest)
    {
        return hasOneOffset(ZonedTimes.zone(ticks(least)), ZONED_MILLISECONDS.millis(least), ZONED_MILLISECONDS.millis(greatest));
    }

    static boolean hasOneOffset(int zone, long firstMillis, long lastMillis)
    {
        // Where no change follows, Joda-Time gives back the instant that it was asked about.
        long nextChange = calendar(zone).getZone().nextTransition(firstMillis);
        return nextChange == firstMillis || nextChange > lastMillis;
    }

    /// A value of `type` at the given milliseconds, rounded down. With a zone it is in UTC.
    static Scalar bound(DataType type, long millis)
    {
        return switch (of(type).orElseThrow()) {
            case DAYS -> Scalar.of(Math.floorDiv(millis, MILLISECONDS_PER_DAY));
            case MICROSECONDS -> requireNonNull(toArray(type, new long[] {LongMath.saturatedMultiply(millis, MICROSECONDS_PER_MILLISECOND)}).scalar(0));
            case ZONED_MILLISECONDS -> zonedBound(type, millis);
        };
    }

    /// Empty for a zone that does not exist, which the engine reports if a row gets that far.
    static Optional<Short> zoneKey(String zoneId)
    {
        try {
            return Optional.of(TimeZoneKey.getTimeZoneKey(zoneId).getKey());
        }
        catch (TrinoException | IllegalArgumentException _) {
            return Optional.empty();
        }
    }

    /// The day in UTC of a timestamp with a zone.
    static long utcDay(Scalar zoned)
    {
        return Math.floorDiv(unpackMillisUtc(ticks(zoned)), MILLISECONDS_PER_DAY);
    }

    /// The calendar of a packed value's zone.
    @SuppressModernizer // java.time has rules of its own, which may differ from the engine's
    static ISOChronology calendar(long packed)
    {
        int zone = ZonedTimes.zone(packed);
        ISOChronology calendar = CALENDARS.get(zone);
        if (calendar == null) {
            calendar = ISOChronology.getInstance(DateTimeZone.forID(TimeZoneKey.getTimeZoneKey((short) zone).getId()));
            CALENDARS.set(zone, calendar);
        }
        return calendar;
    }

    /// What a wall clock in each value's zone shows, in ticks since 1970.
    long[] localTicks(FlatArray values)
    {
        if (this != ZONED_MILLISECONDS) {
            return ticks(values);
        }
        return mapZoned(values, packed -> unpackMillisUtc(packed) + calendar(packed).getZone().getOffset(unpackMillisUtc(packed)));
    }

    /// The day of each local tick, in a new array.
    long[] days(long[] ticks)
    {
        long[] days = ticks.clone();
        if (this != DAYS) {
            for (int row = 0; row < days.length; row++) {
                // Constant divisors become multiplications
                days[row] = this == MICROSECONDS ? Math.floorDiv(ticks[row], MICROSECONDS_PER_DAY) : Math.floorDiv(ticks[row], MILLISECONDS_PER_DAY);
            }
        }
        return days;
    }

    /// Applies `function` to the packed values. It spares it the slots of nulls, whose zones may not exist.
    static long[] mapZoned(FlatArray values, LongUnaryOperator function)
    {
        long[] packed = ticks(values);
        long[] results = new long[packed.length];
        for (int row = 0; row < results.length; row++) {
            if (!values.isNull(row)) {
                results[row] = function.applyAsLong(packed[row]);
            }
        }
        return results;
    }

    /// The raw value, or high part, of every slot. The result may be the array's own buffer.
    static long[] ticks(FlatArray values)
    {
        if (values instanceof WideArray wide) {
            return IntStream.range(0, wide.length()).mapToLong(wide::high).toArray();
        }
        return ((IntegerArray) values).toLongs();
    }

    static long ticks(Scalar value)
    {
        return value instanceof Scalar.Wide wide ? wide.high() : ((Scalar.Narrow) value).value();
    }

    /// An array of `type` whose values have no digits beyond their ticks.
    static FlatArray toArray(DataType type, long[] ticks)
    {
        if (type.physicalType() != PhysicalType.WIDE) {
            return IntegerArray.of(type.physicalType(), ticks, null);
        }
        long[] pairs = new long[2 * ticks.length];
        for (int row = 0; row < ticks.length; row++) {
            pairs[2 * row] = ticks[row];
        }
        return new WideArray(pairs, null);
    }

    /// A zoned timestamp of `type`, in UTC, as near to `millis` as the type reaches.
    static Scalar zonedBound(DataType type, long millis)
    {
        long packed = ZonedTimes.packTimestamp(Math.clamp(millis, ZonedTimes.MIN_MILLIS, ZonedTimes.MAX_MILLIS), ZonedTimes.UTC);
        return type.physicalType() == PhysicalType.WIDE ? new Scalar.Wide(packed, 0) : Scalar.of(packed);
    }
}
