package io.qfc.plugin.rollup;

import com.google.common.math.LongMath;
import com.google.common.primitives.Ints;
import io.qfc.format.array.Scalar;
import io.qfc.format.array.ZonedTimes;
import io.qfc.format.schema.DataType;
import io.qfc.format.statistics.ColumnStatistics;
import io.qfc.metastore.definition.PartitionField;

import java.time.LocalDate;
import java.time.Period;
import java.time.temporal.TemporalAdjuster;
import java.time.temporal.TemporalAdjusters;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntFunction;

/// Estimates from a file's bounds how many of its rows a [RollupQuery] leaves to be scanned. It only guides the planner:
/// the worker finds the true edges in the rollup itself. For use by one thread.
public final class EdgeEstimator
{
    /// The buckets at this many points between a file's bounds stand for all of them.
    private static final int SAMPLES = 17;
    private static final long MILLISECONDS_PER_HOUR = 3_600_000;

    private final RollupQuery query;
    private final List<PartitionField> keys;
    private final Map<Bucket, Boolean> covered = new HashMap<>();

    /// @param first in the ticks of the key's source, as is `last`
    private record Bucket(PartitionField key, long first, long last, int zone) {}

    public EdgeEstimator(RollupQuery query)
    {
        this.query = query;
        this.keys = query.bucketedKeys();
    }

    public RollupQuery query()
    {
        return query;
    }

    /// The share of the rows that lie in edges, from zero to one.
    ///
    /// @param statistics of the rows, by field id
    public double edgeShare(IntFunction<ColumnStatistics> statistics)
    {
        double coveredShare = 1;
        for (PartitionField key : keys) {
            coveredShare *= coveredShare(key, statistics.apply(key.sourceId()));
        }
        return 1 - coveredShare;
    }

    private double coveredShare(PartitionField key, ColumnStatistics values)
    {
        DataType type = query.rollup().source(key).type();
        Optional<Scalar> min = values.min().boundValue();
        Optional<Scalar> max = values.max().boundValue();
        if (min.isEmpty() || max.isEmpty()) {
            return 1;
        }
        long first = ticks(type, min.orElseThrow());
        long last = ticks(type, max.orElseThrow());
        int zone = Zones.isZoned(type) ? ZonedTimes.zone(raw(type, max.orElseThrow())) : ZonedTimes.UTC;
        int coveredSamples = 0;
        Bucket bucket = bucketOf(key, type, first, zone);
        for (int sample = 0; sample < SAMPLES; sample++) {
            long tick = (long) (first + ((double) last - first) * sample / (SAMPLES - 1));
            if (tick > bucket.last()) {
                bucket = bucketOf(key, type, tick, zone);
            }
            coveredSamples += covered.computeIfAbsent(bucket, this::covers) ? 1 : 0;
        }
        return (double) coveredSamples / SAMPLES;
    }

    private boolean covers(Bucket bucket)
    {
        DataType type = query.rollup().source(bucket.key()).type();
        return query.covers(bucket.key(), toScalar(type, bucket.first(), bucket.zone()), toScalar(type, bucket.last(), bucket.zone()));
    }

    private static Bucket bucketOf(PartitionField key, DataType type, long tick, int zone)
    {
        return switch (key.transform()) {
            case TRUNCATE -> evenBucket(key, tick, key.argument(), zone);
            case HOUR -> evenBucket(key, tick, ticksPerDay(type) / 24, zone);
            case DAY -> evenBucket(key, tick, ticksPerDay(type), zone);
            case MONTH -> calendarBucket(key, type, tick, TemporalAdjusters.firstDayOfMonth(), Period.ofMonths(1), zone);
            case YEAR -> calendarBucket(key, type, tick, TemporalAdjusters.firstDayOfYear(), Period.ofYears(1), zone);
            case IDENTITY, BUCKET, VOID -> throw new IllegalArgumentException(key + " forms no ranges");
        };
    }

    private static Bucket evenBucket(PartitionField key, long tick, long width, int zone)
    {
        long first = LongMath.saturatedSubtract(tick, Math.floorMod(tick, width));
        return new Bucket(key, first, LongMath.saturatedAdd(first, width - 1), zone);
    }

    private static Bucket calendarBucket(PartitionField key, DataType type, long tick, TemporalAdjuster start, Period length, int zone)
    {
        long ticksPerDay = ticksPerDay(type);
        LocalDate first = LocalDate.ofEpochDay(Math.floorDiv(tick, ticksPerDay)).with(start);
        return new Bucket(key, LongMath.saturatedMultiply(first.toEpochDay(), ticksPerDay), LongMath.saturatedMultiply(first.plus(length).toEpochDay(), ticksPerDay) - 1, zone);
    }

    private static long ticksPerDay(DataType type)
    {
        if (type instanceof DataType.Timestamp timestamp) {
            return 24 * MILLISECONDS_PER_HOUR * (timestamp.zoned() ? 1 : 1000);
        }
        return 1;
    }

    private static long ticks(DataType type, Scalar value)
    {
        return Zones.isZoned(type) ? ZonedTimes.utcMillis(raw(type, value)) : raw(type, value);
    }

    /// Of a wide value, the half that tells buckets apart. A decimal past the range of a long merely gets a poor estimate.
    private static long raw(DataType type, Scalar value)
    {
        if (value instanceof Scalar.Wide(long high, long low)) {
            return type instanceof DataType.Decimal ? low : high;
        }
        return ((Scalar.Narrow) value).value();
    }

    private static Scalar toScalar(DataType type, long tick, int zone)
    {
        long raw = Zones.isZoned(type) ? ZonedTimes.packTimestamp(Math.clamp(tick, ZonedTimes.MIN_MILLIS, ZonedTimes.MAX_MILLIS), zone) : tick;
        return switch (type.physicalType()) {
            case WIDE -> type instanceof DataType.Decimal ? new Scalar.Wide(raw >> (Long.SIZE - 1), raw) : new Scalar.Wide(raw, 0);
            case BYTE -> Scalar.of(Math.clamp(raw, Byte.MIN_VALUE, Byte.MAX_VALUE));
            case SHORT -> Scalar.of(Math.clamp(raw, Short.MIN_VALUE, Short.MAX_VALUE));
            case INT -> Scalar.of(Ints.saturatedCast(raw));
            default -> Scalar.of(raw);
        };
    }
}
