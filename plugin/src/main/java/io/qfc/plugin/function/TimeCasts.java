package io.qfc.plugin.function;

import io.qfc.format.array.FlatArray;
import io.qfc.format.array.LongArray;
import io.qfc.format.array.Scalar;
import io.qfc.format.array.WideArray;
import io.qfc.format.expression.ScalarFunction;
import io.qfc.format.schema.DataType;
import io.qfc.format.schema.PhysicalType;
import io.qfc.plugin.handle.Term;
import io.qfc.plugin.type.TypeMapping;
import io.trino.spi.TrinoException;
import io.trino.spi.type.TimeZoneKey;
import org.joda.time.DateTimeZone;
import org.joda.time.chrono.ISOChronology;

import java.util.List;
import java.util.Optional;
import java.util.function.ToLongFunction;
import java.util.function.UnaryOperator;

import static io.trino.spi.type.DateTimeEncoding.unpackMillisUtc;
import static io.trino.spi.type.Timestamps.MICROSECONDS_PER_MILLISECOND;
import static io.trino.spi.type.Timestamps.MILLISECONDS_PER_DAY;
import static io.trino.spi.type.Timestamps.PICOSECONDS_PER_MICROSECOND;

/// Conversions of timestamps: to dates, to a zone, and `AT TIME ZONE`.
final class TimeCasts
        implements FunctionFamily
{
    @Override
    public Optional<BoundFunction> bind(Term.Call call)
    {
        if (call.arguments().isEmpty() || !(TypeMapping.toStorageType(call.arguments().getFirst().type()) instanceof DataType.Timestamp from)) {
            return Optional.empty();
        }
        DataType to = TypeMapping.toStorageType(call.type());
        Optional<Short> zone = call.arguments().size() == 2 ? FunctionFamily.constantText(call.arguments().getLast()).flatMap(TimeCasts::zoneKey) : Optional.empty();
        Optional<ScalarFunction> function = switch (call.function()) {
            case Term.Call.CAST, "date" -> {
                if (to == DataType.Primitive.DATE) {
                    yield Optional.of(toDate(from));
                }
                // The session's zone is a second argument
                boolean addsZone = !from.zoned() && from.physicalType() == PhysicalType.LONG && to.equals(new DataType.Timestamp(from.precision(), true));
                yield zone.filter(_ -> addsZone).map(key -> inZone(to, key));
            }
            case "at_timezone" -> zone.filter(_ -> from.zoned()).map(key -> UnaryFunction.ascending(from, from, values -> withZone(values, key)));
            default -> Optional.empty();
        };
        return function.map(bound -> BoundFunction.unary(bound, call.arguments().getFirst()));
    }

    private static Optional<Short> zoneKey(String zoneId)
    {
        try {
            return Optional.of(TimeZoneKey.getTimeZoneKey(zoneId).getKey());
        }
        catch (TrinoException | IllegalArgumentException _) {
            // The engine reports it, if a row gets that far
            return Optional.empty();
        }
    }

    private static ScalarFunction toDate(DataType.Timestamp from)
    {
        DataType date = DataType.Primitive.DATE;
        if (!from.zoned()) {
            return UnaryFunction.ascending(from, date, values -> Timeline.toArray(date, Timeline.MICROSECONDS.days(Timeline.ticks(values))));
        }
        ToLongFunction<Scalar> utcDay = value -> Math.floorDiv(unpackMillisUtc(Timeline.ticks(value)), MILLISECONDS_PER_DAY);
        return new UnaryFunction(
                date,
                values -> Timeline.toArray(date, Timeline.mapZoned(values, TimeCasts::localDate)),
                // No zone is a whole day from UTC, and see localDate for days before 1970
                (min, max) -> List.of(
                        min.asBound().map(value -> Scalar.of(utcDay.applyAsLong(value) - 1)),
                        max.asBound().map(value -> Scalar.of(utcDay.applyAsLong(value) + (utcDay.applyAsLong(value) < 0 ? 2 : 1)))));
    }

    /// Like the engine it divides towards zero, which gives the next date for a day before 1970 that began after midnight.
    private static long localDate(long packed)
    {
        ISOChronology calendar = Timeline.calendar(packed);
        long start = calendar.dayOfMonth().roundFloor(unpackMillisUtc(packed));
        return (start + calendar.getZone().getOffset(start)) / MILLISECONDS_PER_DAY;
    }

    /// Reads microseconds as the wall clock of a zone.
    private static ScalarFunction inZone(DataType to, short zone)
    {
        DateTimeZone rules = Timeline.calendar(zone).getZone();
        UnaryOperator<FlatArray> kernel = values -> {
            long[] micros = Timeline.ticks(values);
            FlatArray zoned = Timeline.toArray(to, Timeline.mapZoned(values, local -> rules.convertLocalToUTC(Math.floorDiv(local, MICROSECONDS_PER_MILLISECOND), false) << Timeline.ZONE_BITS | zone));
            if (zoned instanceof WideArray wide) {
                for (int row = 0; row < micros.length; row++) {
                    wide.values()[2 * row + 1] = (long) Math.floorMod(micros[row], MICROSECONDS_PER_MILLISECOND) * PICOSECONDS_PER_MICROSECOND;
                }
            }
            return zoned;
        };
        ToLongFunction<Scalar> millis = value -> Math.floorDiv(Timeline.ticks(value), MICROSECONDS_PER_MILLISECOND);
        return new UnaryFunction(to, kernel, (min, max) -> List.of(
                min.asBound().map(value -> Timeline.zonedBound(to, millis.applyAsLong(value) - MILLISECONDS_PER_DAY)),
                max.asBound().map(value -> Timeline.zonedBound(to, millis.applyAsLong(value) + MILLISECONDS_PER_DAY))));
    }

    private static FlatArray withZone(FlatArray values, short zone)
    {
        boolean wide = values instanceof WideArray;
        long[] moved = (wide ? ((WideArray) values).values() : Timeline.ticks(values)).clone();
        for (int index = 0; index < moved.length; index += wide ? 2 : 1) {
            moved[index] = (moved[index] & ~Timeline.ZONE_MASK) | zone;
        }
        return wide ? new WideArray(moved, null) : new LongArray(moved, null);
    }
}
