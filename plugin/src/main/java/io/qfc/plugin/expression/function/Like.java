package io.qfc.plugin.expression.function;

import io.qfc.format.expression.LikePattern;
import io.qfc.format.expression.RowPredicate;
import io.qfc.plugin.plan.ScanExpression;
import io.trino.spi.type.VarcharType;

import java.util.List;
import java.util.Optional;

/// LIKE with a constant pattern.
record Like(String pattern, Optional<Character> escape)
        implements Condition
{
    /// LIKE on `char` pads the value first, and stays with the engine. So does a bad escape, for the engine to report.
    static Optional<BoundFunction> bind(ScanExpression.Call call)
    {
        ScanExpression value = call.arguments().getFirst();
        if (!call.function().equals("$like") || !(value.type() instanceof VarcharType)) {
            return Optional.empty();
        }
        Optional<String> pattern = call.constantText(1);
        boolean hasEscape = call.arguments().size() > 2;
        Optional<Character> escape = hasEscape ? call.constantText(2).filter(text -> text.length() == 1).map(text -> text.charAt(0)) : Optional.empty();
        if (pattern.isEmpty() || (hasEscape && escape.isEmpty()) || LikePattern.compile(pattern.orElseThrow(), escape, false).isEmpty()) {
            return Optional.empty();
        }
        return ConditionFunction.bind(new Like(pattern.orElseThrow(), escape), List.of(value));
    }

    @Override
    public RowPredicate where(boolean outcome, Operands operands)
    {
        return new RowPredicate.Test(operands.value(0), LikePattern.compile(pattern, escape, !outcome).orElseThrow());
    }
}
