package io.qfc.format.compute.aggregate;

import io.qfc.format.array.FlatArray;
import io.qfc.format.schema.DataType;
import io.qfc.format.statistics.ColumnStatistics;

import java.util.List;

/// An aggregate function that is bound to the types of its arguments and to any constant parameters.
///
/// Implementations are immutable and have value equality, which a record provides. Equal functions of the same columns
/// share one [Accumulator] and can merge each other's partial state, so everything that affects the state must take
/// part in `equals`. A function that can be computed from the state of another is a [DerivedFunction].
///
/// A [GroupTable] skips the rows in which an argument is [null][#skipsNull], and counts the others for each group.
/// It does so once for all the functions of the same arguments, so a function needs neither null checks nor a counter.
public interface AggregateFunction
{
    List<DataType> argumentTypes();

    DataType resultType();

    /// The call as SQL, such as `count(DISTINCT x)`, given the SQL of each argument.
    String toSql(List<String> arguments);

    /// Whether a row is skipped when the argument at this position is null.
    default boolean skipsNull(int argument)
    {
        return true;
    }

    /// Whether the result is null for a group that has no rows, or only skipped ones. It is false for the counts.
    default boolean isNullWhenEmpty()
    {
        return true;
    }

    /// Whether the result depends only on the arguments' numeric values and on the result type, so that a planner may
    /// drop a cast that merely widens an argument. That is not so for a function that hashes a value's representation.
    default boolean ignoresWidening()
    {
        return false;
    }

    /// The types of the columns of [exported state][Accumulator#exportState]. If there are none, the function needs
    /// only the number of rows: its accumulator is given no values, and an argument without nulls is not even read.
    List<DataType> stateTypes();

    /// A new accumulator that has room for no groups yet.
    Accumulator newAccumulator();

    /// Whether the statistics of some rows say all that the function needs to know of them, so that the accumulator can
    /// [add the statistics][Accumulator#addStatistics] and the rows need not be read. It is asked only if the number of
    /// skipped rows is known exactly and is not all of them, and if there are several arguments, only if it is zero.
    default boolean isAnsweredBy(List<ColumnStatistics> arguments)
    {
        return false;
    }

    /// The memory that an accumulator is expected to retain for all its groups. It should err on the large side.
    double estimatedBytes(double rowCount, double groupCount, List<ColumnEstimate> arguments);

    /// The results of consecutive groups, from an accumulator of this function or of the one that it is derived from.
    /// The parameters are those of [Accumulator#results].
    default FlatArray results(Accumulator accumulator, int firstGroup, long[] rowCounts)
    {
        return accumulator.results(firstGroup, rowCounts);
    }
}
