package io.qfc.plugin.aggregate;

import io.qfc.format.compute.aggregate.Aggregate;
import io.qfc.format.compute.aggregate.Aggregation;
import io.qfc.format.expression.Expression;
import io.qfc.format.schema.DataType;
import io.qfc.format.schema.FieldPath;
import io.qfc.format.statistics.ColumnStatistics;
import io.qfc.format.statistics.Statistic;
import io.qfc.plugin.expression.TableExpressions;
import io.qfc.plugin.function.aggregate.AggregateLibrary;
import io.qfc.plugin.handle.Grouping;
import io.qfc.plugin.handle.QfcColumnHandle;

import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/// A [Grouping] in the format's terms.
///
/// @param inputs the aggregation's columns, over the table's fields; the keys come first
record CompiledGrouping(List<Expression> inputs, Aggregation aggregation)
{
    static CompiledGrouping of(Grouping grouping, TableExpressions expressions)
    {
        List<QfcColumnHandle> columns = Stream.concat(grouping.keys().stream(), grouping.measures().stream().flatMap(measure -> measure.arguments().stream())).distinct().toList();
        List<Expression> inputs = columns.stream().map(expressions::compile).toList();
        return new CompiledGrouping(inputs, new Aggregation(
                inputs.stream().map(Expression::type).toList(),
                IntStream.range(0, grouping.keys().size()).boxed().toList(),
                grouping.measures().stream().map(measure -> aggregate(measure, columns, inputs)).toList()));
    }

    /// The function is bound to the stored types, which can say more than Trino's do, such as that a member is never null.
    private static Aggregate aggregate(Grouping.Measure measure, List<QfcColumnHandle> columns, List<Expression> inputs)
    {
        List<Integer> arguments = measure.arguments().stream().map(columns::indexOf).toList();
        List<DataType> types = arguments.stream().map(argument -> inputs.get(argument).type()).toList();
        return new Aggregate(AggregateLibrary.bind(measure.name(), measure.distinct(), types).orElseThrow(), arguments);
    }

    List<Expression> keys()
    {
        return inputs.subList(0, aggregation.keys().size());
    }

    /// The statistics of the inputs over some rows, from those of the table's fields.
    InputStatistics inputStatistics(Function<FieldPath, ColumnStatistics> fields, long rowCount)
    {
        return new InputStatistics(rowCount, inputs.stream().map(input -> withWholeBounds(input.statistics(fields, rowCount))).toList());
    }

    /// A lone bound would be lost on the way to the worker, so it must not be relied on here.
    private static ColumnStatistics withWholeBounds(ColumnStatistics statistics)
    {
        boolean whole = statistics.min().boundValue().isPresent() && statistics.max().boundValue().isPresent();
        return whole ? statistics : statistics.withBounds(Statistic.unknown(), Statistic.unknown());
    }

    boolean isAnsweredBy(InputStatistics statistics)
    {
        return aggregation.isAnsweredBy(statistics.columns()::get);
    }
}
