package io.qfc.format.expression;

import com.google.common.collect.Streams;
import io.qfc.format.array.ColumnArray;
import io.qfc.format.array.ColumnArrays;
import io.qfc.format.array.Scalar;
import io.qfc.format.array.ValueOrder;
import io.qfc.format.schema.FieldPath;
import io.qfc.format.statistics.ColumnStatistics;

import java.util.List;
import java.util.Optional;

/// Proves that an expression or a predicate cannot tell apart the values of one field that lie in an interval, whatever the
/// other fields hold. That is so for the month of any time within a day, and not for its hour.
///
/// The proof follows the interval through functions that [keep order][ScalarFunction#keepsOrder] until its ends meet.
/// For use by one thread.
public final class IntervalAnalysis
{
    private final FieldPath field;
    private final Values input;
    private final ExpressionFold<Values> values = new ExpressionFold<>(this::ofLeaf, IntervalAnalysis::ofCall);

    /// What an expression gives while the field goes through its interval.
    private sealed interface Values {}

    /// Values from `least` to `greatest` that depend on no other field, and that never fall while the field rises.
    private record Interval(Scalar least, Scalar greatest)
            implements Values
    {
        boolean isPoint()
        {
            return least.equals(greatest);
        }
    }

    private enum Unknown
            implements Values
    {
        CONSTANT,
        VARYING,
    }

    /// @param least neither null nor NaN, like `greatest`; if the values have a time zone, they must all have the same
    public IntervalAnalysis(FieldPath field, Scalar least, Scalar greatest)
    {
        this.field = field;
        this.input = new Interval(least, greatest);
    }

    public boolean isConstant(Expression expression)
    {
        return isConstant(values.apply(expression));
    }

    public boolean isConstant(RowPredicate predicate)
    {
        return judge(predicate) != Verdict.SOME || switch (predicate) {
            case RowPredicate.Test test -> isConstant(test.input());
            case RowPredicate.Compare compare -> isConstant(compare.left()) && isConstant(compare.right());
            case RowPredicate.And(List<RowPredicate> terms) -> terms.stream().allMatch(this::isConstant);
            case RowPredicate.Or(List<RowPredicate> terms) -> terms.stream().allMatch(this::isConstant);
        };
    }

    /// The verdict on all the rows whose field lies in the interval.
    public Verdict judge(RowPredicate predicate)
    {
        return switch (predicate) {
            case RowPredicate.Test(Expression tested, ValuePredicate test) -> test.judge(statistics(tested));
            case RowPredicate.Compare(SqlComparison comparison, Expression left, Expression right, boolean outcome) -> comparison.judge(ValueOrder.of(left.type()).orElseThrow(), statistics(left), statistics(right), outcome);
            case RowPredicate.And(List<RowPredicate> terms) -> terms.stream().map(this::judge).reduce(Verdict.ALL, Verdict::and);
            case RowPredicate.Or(List<RowPredicate> terms) -> terms.stream().map(this::judge).reduce(Verdict.NONE, Verdict::or);
        };
    }

    private ColumnStatistics statistics(Expression expression)
    {
        if (values.apply(expression) instanceof Interval(Scalar least, Scalar greatest)) {
            return ColumnStatistics.constant(expression.type(), least, 1).merge(expression.type(), ColumnStatistics.constant(expression.type(), greatest, 1));
        }
        return ColumnStatistics.unknown(2);
    }

    private Values ofLeaf(Expression leaf)
    {
        if (leaf instanceof Expression.Literal literal && literal.value() != null) {
            return new Interval(literal.value(), literal.value());
        }
        return leaf instanceof Expression.Reference reference && reference.path().equals(field) ? input : Unknown.CONSTANT;
    }

    private static Values ofCall(Expression.Call call, List<Values> arguments)
    {
        long varyingCount = arguments.stream().filter(argument -> !isConstant(argument)).count();
        if (varyingCount == 0) {
            return Unknown.CONSTANT;
        }
        if (varyingCount > 1 || !arguments.stream().allMatch(Interval.class::isInstance)) {
            return Unknown.VARYING;
        }
        List<Scalar> least = arguments.stream().map(argument -> ((Interval) argument).least()).toList();
        List<Scalar> greatest = arguments.stream().map(argument -> ((Interval) argument).greatest()).toList();
        if (!call.function().keepsOrder(least, greatest)) {
            return Unknown.VARYING;
        }
        Optional<Scalar> leastResult = compute(call, least);
        Optional<Scalar> greatestResult = compute(call, greatest);
        return leastResult.isPresent() && greatestResult.isPresent() ? new Interval(leastResult.orElseThrow(), greatestResult.orElseThrow()) : Unknown.VARYING;
    }

    /// Empty for null and for NaN, which have no place in the order.
    private static Optional<Scalar> compute(Expression.Call call, List<Scalar> arguments)
    {
        List<ColumnArray> arrays = Streams.<Expression, Scalar, ColumnArray>zip(call.arguments().stream(), arguments.stream(), (argument, value) -> ColumnArrays.constant(argument.type(), value, 1)).toList();
        ColumnArray result = call.function().apply(arrays);
        return Optional.ofNullable(result.scalar(0)).filter(_ -> ColumnStatistics.of(call.type(), result).mayHaveOrderedValues());
    }

    private static boolean isConstant(Values values)
    {
        return values == Unknown.CONSTANT || (values instanceof Interval interval && interval.isPoint());
    }
}
