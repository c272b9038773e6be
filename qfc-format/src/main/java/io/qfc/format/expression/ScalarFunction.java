package io.qfc.format.expression;

import io.qfc.format.array.ColumnArray;
import io.qfc.format.array.Scalar;
import io.qfc.format.schema.DataType;
import io.qfc.format.statistics.ColumnStatistics;

import java.util.List;

/// A function supplied by the caller, who alone knows rules such as time zones and decimal rounding.
/// It is immutable and thread-safe, and must not fail on any value of its argument types: it also
/// sees the slots of null rows, unselected rows and unused dictionary entries.
public interface ScalarFunction
{
    DataType resultType();

    /// Computes one result for each row of the arguments, which have equal lengths.
    ColumnArray apply(List<ColumnArray> arguments);

    /// What follows for the results from the statistics of the arguments over the same rows.
    default ColumnStatistics statistics(List<ColumnStatistics> arguments)
    {
        return ColumnStatistics.unknown(arguments.getFirst().rowCount());
    }

    /// Whether the function gives one result for a whole stretch of neighbouring values, as truncating a time to its day
    /// does. On rows that are in order, it is then computed once for each run of equal results.
    default boolean formsBuckets()
    {
        return false;
    }

    /// Whether the result never falls while the arguments rise from `least` to `greatest`. The two lists differ in at most
    /// one argument. If that has a time zone, all the values in question have the same one, and so must their results.
    default boolean keepsOrder(List<Scalar> least, List<Scalar> greatest)
    {
        return false;
    }
}
