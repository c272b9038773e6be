package io.qfc.format.compute.aggregate;

import io.qfc.format.array.RecordBatch;
import io.qfc.format.array.RowMask;
import io.qfc.format.statistics.ColumnStatistics;

import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.function.IntFunction;

/// The columns that an aggregate reads, and the rule by which it skips rows. Aggregates that agree in both see the
/// same rows, so they can share the work of decoding the columns and of counting and removing the nulls.
///
/// @param positions the position of each argument among the input's columns
/// @param nullSkipping the indexes of the arguments in which a null makes the row be skipped
record ArgumentColumns(List<Integer> positions, List<Integer> nullSkipping)
{
    /// Picks out each argument's array, statistics or type from those of the input's columns.
    <T> List<T> select(IntFunction<T> columns)
    {
        List<T> selected = new ArrayList<>(positions.size());
        for (int position : positions) {
            selected.add(columns.apply(position));
        }
        return selected;
    }

    /// The rows that are not skipped.
    RowMask keptRows(RecordBatch arguments)
    {
        RowMask kept = RowMask.all(arguments.rowCount());
        for (int argument : nullSkipping) {
            IdArrays.removeNullRows(arguments.column(argument), kept);
        }
        return kept;
    }

    /// If false, the arrays prove that no row is skipped.
    boolean maySkipRows(RecordBatch arguments)
    {
        for (int argument : nullSkipping) {
            if (arguments.column(argument).mayHaveNulls()) {
                return true;
            }
        }
        return false;
    }

    /// If false, the statistics prove that no row is skipped.
    boolean maySkipRows(List<ColumnStatistics> arguments)
    {
        for (int argument : nullSkipping) {
            if (arguments.get(argument).mayHaveNulls()) {
                return true;
            }
        }
        return false;
    }

    /// Whether the statistics prove that every row is skipped.
    boolean skipsAllRows(List<ColumnStatistics> arguments)
    {
        for (int argument : nullSkipping) {
            if (arguments.get(argument).isAllNull()) {
                return true;
            }
        }
        return false;
    }

    /// The number of rows that are skipped, if the statistics give it and also describe just the values that are left.
    /// With several arguments they do not: one argument's statistics include the rows that another's nulls remove.
    OptionalLong skippedRowCount(List<ColumnStatistics> arguments)
    {
        if (!maySkipRows(arguments)) {
            return OptionalLong.of(0);
        }
        if (arguments.size() > 1) {
            return OptionalLong.empty();
        }
        return arguments.getFirst().nullCount().exactValue().map(OptionalLong::of).orElseGet(OptionalLong::empty);
    }

    /// Whether the statistics of the arguments can stand in for their rows in a function that reads these columns.
    boolean isAnsweredBy(AggregateFunction function, List<ColumnStatistics> arguments)
    {
        return skipsAllRows(arguments) || (skippedRowCount(arguments).isPresent() && function.isAnsweredBy(arguments));
    }
}
