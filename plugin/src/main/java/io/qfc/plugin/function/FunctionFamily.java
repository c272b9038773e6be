package io.qfc.plugin.function;

import io.airlift.slice.Slice;
import io.qfc.plugin.handle.Term;
import io.trino.spi.predicate.NullableValue;
import io.trino.spi.type.VarcharType;

import java.util.Optional;

/// Some related functions.
interface FunctionFamily
{
    /// Empty unless the call is to one of these functions and can be computed exactly as Trino would.
    Optional<BoundFunction> bind(Term.Call call);

    /// The text of an argument that is a constant varchar.
    static Optional<String> constantText(Term argument)
    {
        if (argument instanceof Term.Constant(NullableValue constant) && constant.getType() instanceof VarcharType && constant.getValue() instanceof Slice text) {
            return Optional.of(text.toStringUtf8());
        }
        return Optional.empty();
    }
}
