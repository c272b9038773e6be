package io.qfc.plugin.expression.function;

import io.qfc.plugin.plan.ScanExpression;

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
            ExactArithmetic::bind,
            DoubleArithmetic::bind,
            CastToDouble::bind,
            CastToDate::bind,
            CastZonedToDate::bind,
            CastToZoned::bind,
            AtTimeZone::bind,
            TimeTruncation::bind,
            ZonedTimeTruncation::bind,
            Lower::bind,
            TimeExtraction::bind);

    private FunctionLibrary() {}

    /// Empty unless a scan can compute the call exactly as Trino does, on the rows for which it [cannot fail][ScanFunction#cannotFail].
    public static Optional<BoundFunction> bind(ScanExpression.Call call)
    {
        if (call.arguments().isEmpty()) {
            return Optional.empty();
        }
        return BINDERS.stream().flatMap(binder -> binder.apply(call).stream()).findFirst();
    }
}
