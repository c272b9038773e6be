package io.qfc.plugin.summary;

import io.qfc.plugin.error.Failures;
import io.qfc.plugin.type.StateType;
import io.trino.spi.TrinoException;
import io.trino.spi.type.Type;

import static io.trino.spi.StandardErrorCode.INVALID_FUNCTION_ARGUMENT;
import static io.trino.spi.StandardErrorCode.NUMERIC_VALUE_OUT_OF_RANGE;

/// Turns what the summary library refuses into Trino's errors.
public final class SummaryErrors
{
    private SummaryErrors() {}

    /// @param verb completes "Cannot ... kll(200) state"
    public static RuntimeException translate(String verb, Type type, RuntimeException failure)
    {
        String activity = "%s %s state".formatted(verb, type.getDisplayName());
        // The library calls the type by its stored name
        String reason = String.valueOf(failure.getMessage()).replace(((StateType) type).state().toString(), type.getDisplayName());
        String message = "Cannot %s: %s".formatted(activity, reason);
        return switch (failure) {
            case IllegalArgumentException _ -> new TrinoException(INVALID_FUNCTION_ARGUMENT, message, failure);
            case ArithmeticException _ -> new TrinoException(NUMERIC_VALUE_OUT_OF_RANGE, message, failure);
            default -> Failures.translate(activity, failure);
        };
    }
}
