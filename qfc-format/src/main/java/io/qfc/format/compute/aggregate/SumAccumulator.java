package io.qfc.format.compute.aggregate;

import io.qfc.format.array.FlatArray;

/// An accumulator whose results are sums, and which can also divide them into averages.
interface SumAccumulator
        extends ScalarAccumulator
{
    /// The averages of consecutive groups. The parameters are those of [#results].
    FlatArray averages(int firstGroup, long[] rowCounts);
}
