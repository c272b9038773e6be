package io.qfc.plugin.expression.function;

import io.qfc.format.expression.RowPredicate;
import io.qfc.plugin.plan.ScanExpression;

import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/// AND, OR and NOT.
enum Connective
        implements Condition
{
    AND,
    OR,
    NOT;

    static Optional<BoundFunction> bind(ScanExpression.Call call)
    {
        return switch (call.function()) {
            case "$and" -> ConditionFunction.bind(AND, call.arguments());
            case "$or" -> ConditionFunction.bind(OR, call.arguments());
            case "$not" -> ConditionFunction.bind(NOT, call.arguments());
            default -> Optional.empty();
        };
    }

    @Override
    public RowPredicate where(boolean outcome, Operands operands)
    {
        if (this == NOT) {
            return operands.where(0, !outcome);
        }
        List<RowPredicate> terms = IntStream.range(0, operands.count()).mapToObj(position -> operands.where(position, outcome)).toList();
        // AND is true if all its operands are and false if any is. OR is the other way round.
        return (this == AND) == outcome ? RowPredicate.and(terms) : new RowPredicate.Or(terms);
    }
}
