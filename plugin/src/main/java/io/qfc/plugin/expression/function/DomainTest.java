package io.qfc.plugin.expression.function;

import io.qfc.format.expression.RowPredicate;
import io.qfc.plugin.plan.ScanExpression;
import io.trino.spi.predicate.Domain;
import io.trino.spi.predicate.NullableValue;
import io.trino.spi.predicate.ValueSet;
import io.trino.spi.type.Type;

import java.util.List;
import java.util.Optional;

import static io.trino.spi.type.RealType.REAL;
import static io.trino.spi.type.TypeUtils.isFloatingPointNaN;

/// A test of one value against constants: IS NULL, IN, or a comparison.
public record DomainTest(Values whenTrue, Values whenFalse)
        implements Condition
{
    /// @param domain decides every value but NaN
    public record Values(Domain domain, boolean nanIncluded) {}

    static Optional<BoundFunction> bind(ScanExpression.Call call)
    {
        ScanExpression value = call.arguments().getFirst();
        if (call.matches("$is_null", 1)) {
            return ConditionFunction.bind(new DomainTest(new Values(Domain.onlyNull(value.type()), false), new Values(Domain.notNull(value.type()), true)), List.of(value));
        }
        if (call.matches("$in", 2) && call.arguments().getLast() instanceof ScanExpression.Constant list) {
            List<NullableValue> members = list.elements().stream().map(ScanExpression.Constant::value).toList();
            return isMatchedByBits(members) ? Optional.empty() : ConditionFunction.bind(in(value.type(), members), List.of(value));
        }
        return Optional.empty();
    }

    /// True of `values`, and false of all other values and of NaN.
    static DomainTest of(ValueSet values, boolean falseOfNull)
    {
        return new DomainTest(new Values(Domain.create(values, false), false), new Values(Domain.create(values.complement(), falseOfNull), true));
    }

    private static DomainTest in(Type type, List<NullableValue> members)
    {
        DomainTest test = of(ValueSet.copyOf(type, members.stream().filter(DomainTest::isOrdered).map(NullableValue::getValue).toList()), false);
        // With a null in the list, a value that matches no member gives null.
        return members.stream().anyMatch(NullableValue::isNull) ? new DomainTest(test.whenTrue, new Values(Domain.none(type), false)) : test;
    }

    /// Whether a domain can hold the constant, which it cannot if that is null or NaN.
    static boolean isOrdered(NullableValue constant)
    {
        return !constant.isNull() && !isFloatingPointNaN(constant.getType(), constant.getValue());
    }

    /// The engine matches a short list of reals by their bits, so there, unlike anywhere else, its zeros
    /// differ and its NaN matches. Such a list stays with the engine, or pushdown would change results.
    public static boolean isMatchedByBits(List<NullableValue> list)
    {
        return list.size() > 1 && list.stream()
                .filter(constant -> constant.getType().equals(REAL) && !constant.isNull())
                .map(constant -> Float.intBitsToFloat(((Long) constant.getValue()).intValue()))
                .anyMatch(value -> value == 0 || value.isNaN());
    }

    /// That is so for a list with a null in it.
    @Override
    public boolean mayBeNullOfValues()
    {
        return whenFalse.domain().isNone() && !whenFalse.nanIncluded();
    }

    DomainTest negate()
    {
        return new DomainTest(whenFalse, whenTrue);
    }

    @Override
    public RowPredicate where(boolean outcome, Operands operands)
    {
        Values values = outcome ? whenTrue : whenFalse;
        return WideningCast.test(operands.value(0), Domains.toPredicate(values.domain(), values.nanIncluded()));
    }
}
