package io.qfc.plugin.planning.statistics;

import io.qfc.format.expression.ValueRange;
import io.qfc.format.expression.ValueSet;
import io.qfc.format.expression.Verdict;
import io.qfc.format.schema.DataType;
import io.qfc.format.statistics.ColumnStatistics;
import io.qfc.format.statistics.Statistic;
import io.trino.spi.statistics.DoubleRange;

import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;

/// A model of some rows' values: `distinct` of them, equally frequent and evenly spread between the bounds.
///
/// @param distinct NaN if unknown
record ValueDistribution(DataType type, ColumnStatistics statistics, double distinct)
{
    /// Guesses for where there is nothing to go by.
    private static final double SINGLE_VALUE_SHARE = 0.1;
    private static final double RANGE_SHARE = 1.0 / 3;
    /// Longer lists are judged by an even sample of their values.
    private static final int MAX_RANGES = 64;

    /// The distribution in a part of the rows. Where its bounds are closer, it has fewer of the values.
    ValueDistribution narrowTo(ColumnStatistics part)
    {
        double share = range().flatMap(whole -> NumberLine.range(type, part).map(range -> NumberLine.share(range, whole))).orElse(Double.NaN);
        return new ValueDistribution(type, part, Double.isNaN(share) ? distinct : 1 + (distinct - 1) * Math.min(1, share));
    }

    ValueDistribution withMaxDistinct(double limit)
    {
        return new ValueDistribution(type, statistics, Double.isNaN(distinct) ? limit : Math.min(distinct, limit));
    }

    /// The same values among more or fewer nulls.
    ValueDistribution withNullFraction(double fraction)
    {
        double valueCount = statistics.rowCount() * nonNullFraction();
        if (valueCount == 0 || fraction >= 1) {
            return new ValueDistribution(type, ColumnStatistics.allNull(Math.max(1, statistics.rowCount())), 0);
        }
        long rowCount = Math.round(valueCount / (1 - fraction));
        Statistic<Long> nullCount = Statistic.bound(rowCount - Math.round(valueCount));
        return new ValueDistribution(type, new ColumnStatistics(rowCount, nullCount, statistics.nanCount(), statistics.min(), statistics.max(), statistics.sum(), statistics.valueBytes()), distinct);
    }

    Optional<DoubleRange> range()
    {
        return NumberLine.range(type, statistics);
    }

    /// NaN if unknown. A bound on the count, as deletions leave, is taken for the count.
    double nullFraction()
    {
        return statistics.nullCount().boundValue().map(count -> Math.min(1, (double) count / Math.max(1, statistics.rowCount()))).orElse(Double.NaN);
    }

    double nonNullFraction()
    {
        return Double.isNaN(nullFraction()) ? 1 : 1 - nullFraction();
    }

    double singleValueShare()
    {
        return Double.isNaN(distinct) ? SINGLE_VALUE_SHARE : 1 / Math.max(1, distinct);
    }

    /// The fraction of all rows that are in `set`.
    double rowFraction(ValueSet set)
    {
        return nonNullFraction() * valueShare(set) + (set.nullAllowed() ? 1 - nonNullFraction() : 0);
    }

    /// The share of the non-null values that are in `set`.
    double valueShare(ValueSet set)
    {
        List<ValueRange> ranges = set.ranges();
        if (isExclusionList(ranges)) {
            return Math.max(1 - (ranges.size() - 1) * singleValueShare(), singleValueShare());
        }
        int step = Math.max(1, ranges.size() / MAX_RANGES);
        double share = 0;
        for (int index = 0; index < ranges.size(); index += step) {
            share += step * share(ranges.get(index));
        }
        return Math.min(1, share);
    }

    /// Whether the ranges are all values but a few, as NOT IN gives.
    private static boolean isExclusionList(List<ValueRange> ranges)
    {
        return !ranges.isEmpty()
                && ranges.getFirst().low() == null
                && ranges.getLast().high() == null
                && IntStream.range(1, ranges.size()).allMatch(index -> Objects.equals(ranges.get(index - 1).high(), ranges.get(index).low()));
    }

    private double share(ValueRange range)
    {
        if (ValueSet.of(type, range).judge(statistics) == Verdict.NONE) {
            return 0;
        }
        if (range.low() != null && range.low().equals(range.high())) {
            return singleValueShare();
        }
        double share = range().flatMap(whole -> NumberLine.intersect(type, whole, range).map(part -> NumberLine.share(part, whole))).orElse(Double.NaN);
        if (Double.isNaN(share)) {
            return range.low() != null && range.high() != null ? Math.max(singleValueShare(), RANGE_SHARE * RANGE_SHARE) : RANGE_SHARE;
        }
        return Double.isNaN(distinct) ? share : Math.max(share, singleValueShare());
    }
}
