package io.qfc.plugin.summary;

import io.airlift.slice.Slice;
import io.airlift.slice.Slices;
import io.qfc.format.summary.Summary;
import io.qfc.plugin.type.StateNames;
import io.qfc.plugin.type.StateType;
import io.trino.spi.type.Type;
import org.jspecify.annotations.Nullable;

import java.util.function.Function;

/// Reads the states that one call of a function is given. It keeps the last, since
/// a query often asks many questions of one state. It is not thread-safe.
final class StateReader
{
    private Slice lastBytes = Slices.EMPTY_SLICE;
    private @Nullable Summary last;

    /// Puts a question to `state`, whose class must implement `R`.
    <R, T> T ask(Type type, Slice state, Class<R> readout, Function<R, T> question)
    {
        try {
            if (last == null || !state.equals(lastBytes)) {
                last = ((StateType) type).summaries().read(state, StateNames::sqlName);
                lastBytes = state.copy();
            }
            return question.apply(readout.cast(last));
        }
        catch (RuntimeException e) {
            throw SummaryErrors.translate("read", type, e);
        }
    }
}
