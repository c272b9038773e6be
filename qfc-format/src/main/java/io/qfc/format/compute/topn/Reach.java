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

/// A place in the order of one key that statistics can name. Places of one key compare as its values do.
public final class Reach
        implements Comparable<Reach>
{
    /// In order. The two unknowns stand for a missing bound.
    private enum Band
    {
        LEADING_NULL,
        LEADING_NAN,
        BEFORE_VALUES,
        VALUE,
        AFTER_VALUES,
        TRAILING_NAN,
        TRAILING_NULL,
    }

    private final Band band;
    private final @Nullable Scalar value;
    private final SortKey key;

    /// So many rows are certain not to come after a place.
    public record Guarantee(Reach reach, long rowCount) {}

    private Reach(SortKey key, Band band, @Nullable Scalar value)
    {
        this.key = key;
        this.band = band;
        this.value = value;
    }

    /// A place that none of the rows comes before.
    public static Reach best(SortKey key, ColumnStatistics statistics)
    {
        boolean nans = hasNaN(key) && statistics.mayHaveNaN();
        if (key.nullsFirst() && statistics.mayHaveNulls()) {
            return new Reach(key, Band.LEADING_NULL, null);
        }
        if (key.nanFirst() && nans) {
            return new Reach(key, Band.LEADING_NAN, null);
        }
        if (statistics.mayHaveOrderedValues()) {
            return at(key, key.ascending() ? statistics.min() : statistics.max(), Band.BEFORE_VALUES);
        }
        return new Reach(key, nans ? Band.TRAILING_NAN : Band.TRAILING_NULL, null);
    }

    /// What the statistics promise of disjoint sets of the rows.
    public static List<Guarantee> guarantees(SortKey key, ColumnStatistics statistics)
    {
        long rows = statistics.rowCount();
        long leadingNulls = key.nullsFirst() ? statistics.nullCount().exactValue().orElse(0L) : 0;
        long trailingNulls = key.nullsFirst() ? 0 : statistics.nullCount().boundValue().orElse(rows);
        long trailingNans = key.nanFirst() || !hasNaN(key) ? 0 : statistics.nanCount().boundValue().orElse(rows);
        return List.of(
                new Guarantee(new Reach(key, Band.LEADING_NULL, null), leadingNulls),
                new Guarantee(at(key, key.ascending() ? statistics.max() : statistics.min(), Band.AFTER_VALUES), Math.max(0, rows - leadingNulls - trailingNulls - trailingNans)));
    }

    /// The earliest place that `limit` rows are certain not to come after. Rows past it cannot be among the first `limit`.
    public static Optional<Reach> cutoff(List<Guarantee> guarantees, long limit)
    {
        long rows = 0;
        for (Guarantee guarantee : ImmutableList.sortedCopyOf(Comparator.comparing(Guarantee::reach), guarantees)) {
            rows += guarantee.rowCount();
            if (rows >= limit) {
                return Optional.of(guarantee.reach());
            }
        }
        return Optional.empty();
    }

    private static Reach at(SortKey key, Statistic<Scalar> bound, Band ifUnknown)
    {
        return bound.boundValue()
                .filter(_ -> ValueOrder.of(key.type()).isPresent())
                .map(value -> new Reach(key, Band.VALUE, value))
                .orElseGet(() -> new Reach(key, ifUnknown, null));
    }

    private static boolean hasNaN(SortKey key)
    {
        return ValueOrder.of(key.type()).map(ValueOrder::hasNaN).orElse(false);
    }

    @Override
    public int compareTo(Reach other)
    {
        if (value == null || other.value == null) {
            return band.compareTo(other.band);
        }
        ValueOrder order = ValueOrder.of(key.type()).orElseThrow();
        return key.ascending() ? order.compare(value, other.value) : order.compare(other.value, value);
    }
}
