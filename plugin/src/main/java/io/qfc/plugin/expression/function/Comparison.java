package io.qfc.plugin.expression.function;

import io.qfc.format.expression.RowPredicate;
import io.qfc.format.expression.SqlComparison;
import io.qfc.plugin.plan.ScanExpression;
import io.trino.spi.predicate.NullableValue;
import io.trino.spi.predicate.Range;
import io.trino.spi.predicate.ValueSet;
import io.trino.spi.type.Type;

import java.util.List;
import java.util.Map;
import java.util.Optional;

/// A comparison of two values of one type. The engine has turned `>` and `>=` around before it offers them.
record Comparison(SqlComparison operator, boolean negated)
        implements Condition
{
    private static final Map<String, Comparison> BY_NAME = Map.of(
            "$equal", new Comparison(SqlComparison.EQUAL, false),
            "$not_equal", new Comparison(SqlComparison.EQUAL, true),
            "$less_than", new Comparison(SqlComparison.LESS_THAN, false),
            "$less_than_or_equal", new Comparison(SqlComparison.LESS_THAN_OR_EQUAL, false),
            "$identical", new Comparison(SqlComparison.IDENTICAL, false));

    /// A comparison with a constant becomes a [DomainTest], which runs on encoded data.
    static Optional<BoundFunction> bind(ScanExpression.Call call)
    {
        Comparison comparison = BY_NAME.get(call.function());
        ScanExpression left = call.arguments().getFirst();
        ScanExpression right = call.arguments().getLast();
        if (comparison == null || !left.type().equals(right.type())) {
            return Optional.empty();
        }
        if (right instanceof ScanExpression.Constant(NullableValue constant) && DomainTest.isOrdered(constant)) {
            return ConditionFunction.bind(comparison.against(constant, true), List.of(left));
        }
        if (left instanceof ScanExpression.Constant(NullableValue constant) && DomainTest.isOrdered(constant)) {
            return ConditionFunction.bind(comparison.against(constant, false), List.of(right));
        }
        return ConditionFunction.bind(comparison, call.arguments());
    }

    private DomainTest against(NullableValue constant, boolean constantOnRight)
    {
        Type type = constant.getType();
        Object value = constant.getValue();
        Range holds = switch (operator) {
            case EQUAL, IDENTICAL -> Range.equal(type, value);
            case LESS_THAN -> constantOnRight ? Range.lessThan(type, value) : Range.greaterThan(type, value);
            case LESS_THAN_OR_EQUAL -> constantOnRight ? Range.lessThanOrEqual(type, value) : Range.greaterThanOrEqual(type, value);
        };
        // Every comparison is false of NaN, and IDENTICAL is false of null too.
        DomainTest test = DomainTest.of(ValueSet.ofRanges(holds), operator == SqlComparison.IDENTICAL);
        return negated ? test.negate() : test;
    }

    @Override
    public RowPredicate where(boolean outcome, Operands operands)
    {
        return new RowPredicate.Compare(operator, operands.value(0), operands.value(1), outcome != negated);
    }
}
