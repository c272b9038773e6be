package io.qfc.plugin.expression.function;

import io.qfc.format.array.ValueOrder;
import io.qfc.plugin.plan.ScanExpression;
import io.qfc.plugin.type.TypeMapping;
import io.trino.spi.type.ArrayType;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/// The scalar functions that a scan computes.
public final class FunctionLibrary
{
    /// Each binds the calls that it knows and gives nothing for the others. The first to bind a call wins.
    private static final List<Function<ScanExpression.Call, Optional<BoundFunction>>> BINDERS = List.of(
            Connective::bind,
            Comparison::bind,
            DomainTest::bind,
            Like::bind,
            WideningCast::bind,
            Choice::bind,
            NullIf::bind,
            ConditionBits::bind,
            ExactArithmetic::bind,
            ExactRounding::bind,
            DoubleArithmetic::bind,
            DoubleFunction::bind,
            Exponentiation::bind,
            WidthBucket::bind,
            BinSearch::bind,
            CastToInteger::bind,
            CastToDouble::bind,
            CastToDate::bind,
            CastZonedToDate::bind,
            TimeCast::bind,
            AtTimeZone::bind,
            TimeTruncation::bind,
            ZonedTimeTruncation::bind,
            TimeExtraction::bind,
            TimeAddition::bind,
            TimeDifference::bind,
            ToUnixTime::bind,
            FromUnixTime::bind,
            Lower::bind,
            TextRoutine::bind,
            TextLength::bind,
            SplitPart::bind,
            Concatenation::bind);

    private FunctionLibrary() {}

    /// Empty unless a scan can compute the call exactly as Trino does, on the rows for which it [cannot fail][ScanFunction#cannotFail].
    public static Optional<BoundFunction> bind(ScanExpression.Call call)
    {
        // No other function takes values that have no order.
        return EqualityKey.bind(call).or(() -> bindOrdered(call));
    }

    private static Optional<BoundFunction> bindOrdered(ScanExpression.Call call)
    {
        if (call.arguments().isEmpty() || !call.arguments().stream().allMatch(FunctionLibrary::isOrderedOrList)) {
            return Optional.empty();
        }
        return BINDERS.stream().flatMap(binder -> binder.apply(call).stream()).findFirst();
    }

    /// Like [#bind(ScanExpression.Call)], but also with the functions that are left to the engine's interpreter.
    public static Optional<BoundFunction> bind(ScanExpression.Call call, EngineEvaluator evaluator)
    {
        return bind(call).or(() -> EngineFunction.bind(call, evaluator));
    }

    private static boolean isOrderedOrList(ScanExpression argument)
    {
        return argument.type() instanceof ArrayType || ValueOrder.of(TypeMapping.toStorageType(argument.type())).isPresent();
    }
}
