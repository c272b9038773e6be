package io.qfc.plugin.expression;

import io.qfc.format.compute.aggregate.Aggregate;
import io.qfc.format.compute.aggregate.Aggregation;
import io.qfc.format.expression.Expression;
import io.qfc.format.schema.DataType;
import io.qfc.plugin.plan.AggregateCall;
import io.qfc.plugin.plan.Plan;
import io.qfc.plugin.plan.QfcColumnHandle;

import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/// A [Plan.Aggregate] in the format's terms.
///
/// @param columns those that the aggregation reads; the keys come first
/// @param inputs the same, over the table's fields
public record CompiledAggregation(List<QfcColumnHandle.FromFields> columns, List<Expression> inputs, Aggregation aggregation)
{
    public static CompiledAggregation of(Plan.Aggregate plan, ExpressionCompiler compiler)
    {
        List<QfcColumnHandle.FromFields> columns = Stream.concat(plan.keys().stream(), plan.calls().stream().flatMap(call -> call.arguments().stream()))
                .distinct()
                .toList();
        List<Expression> inputs = columns.stream().map(column -> compiler.compile(column.expression())).toList();
        List<Integer> keys = IntStream.range(0, plan.keys().size()).boxed().toList();
        List<Aggregate> aggregates = plan.calls().stream().map(call -> compile(call, columns, inputs)).toList();
        return new CompiledAggregation(columns, inputs, new Aggregation(inputs.stream().map(Expression::type).toList(), keys, aggregates));
    }

    private static Aggregate compile(AggregateCall call, List<QfcColumnHandle.FromFields> columns, List<Expression> inputs)
    {
        List<Integer> arguments = call.arguments().stream().map(columns::indexOf).toList();
        List<DataType> types = arguments.stream().map(argument -> inputs.get(argument).type()).toList();
        return new Aggregate(call.bind(types).orElseThrow(), arguments);
    }

    /// The same aggregation in another pass of its joins.
    public CompiledAggregation recompile(ExpressionCompiler compiler)
    {
        return new CompiledAggregation(columns, columns.stream().map(column -> compiler.compile(column.expression())).toList(), aggregation);
    }

    public List<Expression> keys()
    {
        return inputs.subList(0, aggregation.keys().size());
    }
}
