package io.qfc.format.compute.aggregate;

/// An accumulator that remembers the distinct values of each group, so that its memory follows the number of values
/// and not only the number of groups.
///
/// If the values do not fit in memory, [MultiPassAggregation] reads the input once for each hash partition of them.
/// The result must therefore be one that can be built up from disjoint sets of values, as a count or a sum can.
public interface DistinctAccumulator
        extends Accumulator
{
    /// The number of values that are remembered, counting a value once for each group that has it.
    long valueCount();

    /// Forgets the values seen so far but keeps their contribution to the results. From now on, values outside
    /// `partition` are ignored, whether added or merged. The caller never again supplies a value that was forgotten.
    void startPartition(HashPartition partition);
}
