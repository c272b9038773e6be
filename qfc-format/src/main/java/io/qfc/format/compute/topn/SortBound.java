package io.qfc.format.compute.topn;

import com.google.common.collect.ImmutableList;
import io.qfc.format.array.Scalar;
import io.qfc.format.array.ValueOrder;
import io.qfc.format.compute.sort.SortKey;
import io.qfc.format.statistics.ColumnStatistics;
import io.qfc.format.statistics.Statistic;
import org.jspecify.annotations.Nullable;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/// A position in the order of one sort key that is derived from statistics: a value, or the place of the nulls or the NaNs.
/// Bounds of the same key compare in the order in which its rows are sorted.
public final class SortBound
        implements Comparable<SortBound>
{
    /// The parts of a sorted column, in order. `BEFORE_VALUES` and `AFTER_VALUES` stand in for a minimum or maximum that is unknown.
    private enum Region
    {
        LEADING_NULL,
        LEADING_NAN,
        BEFORE_VALUES,
        VALUE,
        AFTER_VALUES,
        TRAILING_NAN,
        TRAILING_NULL,
    }

    private final Region region;
    private final @Nullable Scalar value;
    private final SortKey key;

    /// At least `rowCount` rows sort at or before `bound`.
    public record UpperBound(SortBound bound, long rowCount) {}

    private SortBound(SortKey key, Region region, @Nullable Scalar value)
    {
        this.key = key;
        this.region = region;
        this.value = value;
    }

    /// A lower bound: none of the rows that the statistics describe sorts before it.
    public static SortBound earliest(SortKey key, ColumnStatistics statistics)
    {
        boolean nans = hasNaN(key) && statistics.mayHaveNaN();
        if (key.nullsFirst() && statistics.mayHaveNulls()) {
            return new SortBound(key, Region.LEADING_NULL, null);
        }
        if (key.nanFirst() && nans) {
            return new SortBound(key, Region.LEADING_NAN, null);
        }
        if (statistics.mayHaveOrderedValues()) {
            return at(key, key.ascending() ? statistics.min() : statistics.max(), Region.BEFORE_VALUES);
        }
        return new SortBound(key, nans ? Region.TRAILING_NAN : Region.TRAILING_NULL, null);
    }

    /// The upper bounds that the statistics prove. No row is counted in two of them, so their row counts can be added up.
    public static List<UpperBound> upperBounds(SortKey key, ColumnStatistics statistics)
    {
        long rows = statistics.rowCount();
        long leadingNulls = key.nullsFirst() ? statistics.nullCount().exactValue().orElse(0L) : 0;
        long trailingNulls = key.nullsFirst() ? 0 : statistics.nullCount().boundValue().orElse(rows);
        long trailingNans = key.nanFirst() || !hasNaN(key) ? 0 : statistics.nanCount().boundValue().orElse(rows);
        return List.of(
                new UpperBound(new SortBound(key, Region.LEADING_NULL, null), leadingNulls),
                new UpperBound(at(key, key.ascending() ? statistics.max() : statistics.min(), Region.AFTER_VALUES), Math.max(0, rows - leadingNulls - trailingNulls - trailingNans)));
    }

    /// The earliest bound that at least `limit` rows sort at or before, so a file that starts after it cannot be in the top N.
    /// It is empty if the upper bounds account for fewer rows than that.
    public static Optional<SortBound> cutoff(List<UpperBound> upperBounds, long limit)
    {
        long rows = 0;
        for (UpperBound upperBound : ImmutableList.sortedCopyOf(Comparator.comparing(UpperBound::bound), upperBounds)) {
            rows += upperBound.rowCount();
            if (rows >= limit) {
                return Optional.of(upperBound.bound());
            }
        }
        return Optional.empty();
    }

    private static SortBound at(SortKey key, Statistic<Scalar> bound, Region ifUnknown)
    {
        return bound.boundValue()
                .filter(_ -> ValueOrder.of(key.type()).isPresent())
                .map(value -> new SortBound(key, Region.VALUE, value))
                .orElseGet(() -> new SortBound(key, ifUnknown, null));
    }

    private static boolean hasNaN(SortKey key)
    {
        return ValueOrder.of(key.type()).map(ValueOrder::hasNaN).orElse(false);
    }

    @Override
    public int compareTo(SortBound other)
    {
        if (value == null || other.value == null) {
            return region.compareTo(other.region);
        }
        ValueOrder order = ValueOrder.of(key.type()).orElseThrow();
        return key.ascending() ? order.compare(value, other.value) : order.compare(other.value, value);
    }
}
