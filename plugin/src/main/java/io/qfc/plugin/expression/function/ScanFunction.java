package io.qfc.plugin.expression.function;

import io.qfc.format.expression.ScalarFunction;
import io.qfc.format.statistics.ColumnStatistics;

import java.util.List;
import java.util.OptionalLong;

/// One of Trino's scalar functions, bound to its argument types and its constant parameters.
///
/// Functions that are bound from equal calls must be equal, so that a scan computes them once. [EngineFunction] is the exception.
/// [UnaryFunction] and [MonotonicFunction] supply the handling of nulls and bounds for functions of one argument.
public interface ScanFunction
        extends ScalarFunction
{
    /// Whether Trino's own function is certain to succeed, and to give what [#apply] gives, for any rows with these statistics.
    ///
    /// The engine offers an expression without the conditions that guard it, and a scan also computes rows that its
    /// filter drops. So a scan never raises a function's error: it takes a call only if this holds for the whole snapshot.
    boolean cannotFail(List<ColumnStatistics> arguments);

    /// Like [#cannotFail], for results that are only compared and never returned.
    default boolean isSafeToCompare(List<ColumnStatistics> arguments)
    {
        return cannotFail(arguments);
    }

    @Override
    default boolean formsBuckets()
    {
        return resultSpacing().isPresent();
    }

    /// About how far apart the results lie, in the raw units of their type, if the function rounds to regular steps.
    /// That limits how many distinct results there are between two bounds.
    default OptionalLong resultSpacing()
    {
        return OptionalLong.empty();
    }
}
