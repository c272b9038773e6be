package io.qfc.format.summary;

import io.airlift.slice.Slice;
import io.qfc.format.array.Scalar;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;

/// The questions that a [Summary] answers. Asking changes nothing.
public interface Readout
{
    interface Value
    {
        /// Sums, minima and maxima are of their value type, a count is `int64`, and increases and rates are `float64`.
        /// Empty for the extreme of no values, and for a rate without two points in time.
        Optional<Scalar> value();
    }

    interface Quantiles
    {
        /// The value below which lies `fraction` of the input; empty if there was none.
        OptionalDouble quantile(double fraction);
    }

    interface Ranks
            extends Quantiles
    {
        /// The fraction of the input that is at most `value`; empty if there was none.
        OptionalDouble rank(double value);
    }

    interface Cardinality
    {
        double cardinality();
    }

    /// Operations with a summary of the same type, which give a new one.
    interface Sets
            extends Cardinality
    {
        Summary intersection(Summary other);

        Summary difference(Summary other);
    }

    interface Frequencies
    {
        long frequency(Item item);
    }

    interface TopItems
            extends Frequencies
    {
        /// As many items as the heap holds, most frequent first.
        List<Entry> topItems();

        record Entry(Slice label, long frequency) {}
    }

    interface Moments
    {
        /// The square root of the sum of the squared frequencies.
        double l2();

        /// Shannon entropy in bits.
        double entropy();
    }

    interface GroupFrequencies
    {
        long frequency(Item group, Item item);
    }

    interface GroupRanks
    {
        /// A view of the numbers of `group`, mixed with those of any group that shares its bucket.
        Ranks of(Item group);
    }

    interface Sample
    {
        List<Scalar> sample();
    }

    interface RangeCounts
    {
        /// The number of values from `low` to `high`, inclusive.
        double rangeCount(long low, long high);

        /// The most by which [#rangeCount] can be wrong.
        double rangeCountError(long low, long high);
    }

    interface Parameters
    {
        /// The fitted parameters by name, and the `count` of values; empty if there were none.
        Map<String, Double> parameters();
    }
}
