package io.qfc.plugin.split.aggregate;

import io.qfc.format.compute.aggregate.Aggregation;
import io.qfc.format.schema.DataType;
import io.qfc.format.schema.FieldPath;
import io.qfc.format.statistics.ColumnStatistics;
import io.qfc.format.statistics.Statistic;
import io.qfc.plugin.expression.CompiledAggregation;
import io.qfc.plugin.plan.AggregationInput;
import io.qfc.plugin.plan.SerializedStatistics;

import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;

/// The statistics of an aggregation's input columns over some rows.
record InputStatistics(long rowCount, List<ColumnStatistics> columns)
{
    /// @param fields the statistics of the table's fields over the rows
    static InputStatistics of(CompiledAggregation compiled, Function<FieldPath, ColumnStatistics> fields, long rowCount)
    {
        return new InputStatistics(rowCount, compiled.inputs().stream().map(input -> withBothBoundsOrNone(input.statistics(fields, rowCount))).toList());
    }

    /// A lone bound would be lost on the way to the worker, so it must not be relied on here.
    private static ColumnStatistics withBothBoundsOrNone(ColumnStatistics statistics)
    {
        boolean both = statistics.min().boundValue().isPresent() && statistics.max().boundValue().isPresent();
        return both ? statistics : statistics.withBounds(Statistic.unknown(), Statistic.unknown());
    }

    /// Whether these statistics can take the place of their rows.
    boolean answer(Aggregation aggregation)
    {
        return aggregation.isAnsweredBy(columns::get);
    }

    InputStatistics merge(List<DataType> types, InputStatistics other)
    {
        List<ColumnStatistics> merged = IntStream.range(0, columns.size())
                .mapToObj(column -> columns.get(column).merge(types.get(column), other.columns.get(column)))
                .toList();
        return new InputStatistics(rowCount + other.rowCount, merged);
    }

    AggregationInput toInput()
    {
        return new AggregationInput.Statistics(rowCount, columns.stream().map(SerializedStatistics::of).toList());
    }
}
