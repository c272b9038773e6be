package io.qfc.format.expression;

import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Function;

/// Computes a value for an expression from those of its arguments. A call that occurs in several places, as one
/// object, is visited once: written out as a tree, such an expression can be exponentially larger than it is in memory.
final class ExpressionFold<T>
{
    private final Function<Expression, T> ofLeaf;
    private final BiFunction<Expression.Call, List<T>, T> ofCall;
    private final Map<Expression.Call, T> visited = new IdentityHashMap<>(4);

    /// @param ofLeaf takes references and literals
    ExpressionFold(Function<Expression, T> ofLeaf, BiFunction<Expression.Call, List<T>, T> ofCall)
    {
        this.ofLeaf = ofLeaf;
        this.ofCall = ofCall;
    }

    T apply(Expression expression)
    {
        if (!(expression instanceof Expression.Call call)) {
            return ofLeaf.apply(expression);
        }
        T result = visited.get(call);
        if (result == null) {
            List<T> arguments = new ArrayList<>(call.arguments().size());
            for (Expression argument : call.arguments()) {
                arguments.add(apply(argument));
            }
            result = ofCall.apply(call, arguments);
            visited.put(call, result);
        }
        return result;
    }
}
