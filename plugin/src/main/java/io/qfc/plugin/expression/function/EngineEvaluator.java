package io.qfc.plugin.expression.function;

import io.qfc.format.array.FlatArray;
import io.qfc.plugin.plan.ScanExpression;
import io.qfc.plugin.type.BlockArrays;
import io.qfc.plugin.type.BlockConverter;
import io.trino.spi.block.Block;
import io.trino.spi.connector.ConnectorExpressionEvaluator;
import io.trino.spi.connector.ConnectorSession;
import io.trino.spi.expression.Call;
import io.trino.spi.expression.ConnectorExpression;
import io.trino.spi.expression.Constant;
import io.trino.spi.expression.FunctionName;
import io.trino.spi.expression.Lambda;
import io.trino.spi.expression.Variable;
import io.trino.spi.predicate.NullableValue;
import io.trino.spi.type.ArrayType;
import io.trino.spi.type.FunctionType;
import io.trino.spi.type.Type;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/// The engine's own interpreter, in the session of one query. It takes about a microsecond for each value. Thread-safe.
public final class EngineEvaluator
{
    /// For work that only judges expressions by statistics, or that has no session and so no functions of the engine's.
    public static final EngineEvaluator NONE = new EngineEvaluator(_ -> _ -> new ConnectorExpressionEvaluator.EvaluationResult.NoResult());

    private static final String VALUES = "values";

    private final Function<ConnectorExpression, ConnectorExpressionEvaluator.Prepared> preparer;

    private EngineEvaluator(Function<ConnectorExpression, ConnectorExpressionEvaluator.Prepared> preparer)
    {
        this.preparer = preparer;
    }

    /// @param session the very object that the engine has passed
    public static EngineEvaluator of(ConnectorExpressionEvaluator evaluator, ConnectorSession session)
    {
        return new EngineEvaluator(expression -> evaluator.prepare(session, expression));
    }

    /// Computes a call for each of `values`, which take the place of its one argument that is not constant.
    /// Empty if it fails for any of them. The engine does not tell why.
    Optional<FlatArray> evaluate(ScanExpression.Call call, int varyingArgument, FlatArray values)
    {
        Type type = call.arguments().get(varyingArgument).type();
        Variable value = new Variable("value", type);
        List<ConnectorExpression> arguments = new ArrayList<>();
        for (ScanExpression argument : call.arguments()) {
            arguments.add(arguments.size() != varyingArgument && argument instanceof ScanExpression.Constant(NullableValue constant) ? new Constant(constant.getValue(), constant.getType()) : value);
        }

        // Within one call of transform the engine folds constants once, and so compiles a pattern once and not for each value.
        Lambda function = new Lambda(new FunctionType(List.of(type), call.type()), List.of(value), new Call(call.type(), new FunctionName(call.function()), arguments));
        ArrayType inputType = new ArrayType(type);
        Call transform = new Call(new ArrayType(call.type()), new FunctionName("transform"), List.of(new Variable(VALUES, inputType), function));
        NullableValue input = NullableValue.of(inputType, new BlockConverter(type).toValueBlock(values));
        if (preparer.apply(transform).tryEvaluate(Map.of(VALUES, input)) instanceof ConnectorExpressionEvaluator.EvaluationResult.Value(Block results)) {
            return Optional.of(BlockArrays.toArray(results).flatten());
        }
        return Optional.empty();
    }
}
