package io.qfc.format.compute.aggregate;

/// What a planner expects of the values of a column. An answer may cost a read of metadata, so ask only for what is needed.
public interface ColumnEstimate
{
    /// The most distinct values that the column is expected to have.
    double distinctValues();

    /// The mean length of a value in bytes, for a column of byte strings.
    double averageBytes();
}
