package io.qfc.plugin.function;

import io.qfc.plugin.handle.Term;

import java.util.List;
import java.util.Optional;

public final class FunctionLibrary
{
    private static final List<FunctionFamily> FAMILIES = List.of(
            WideningCast::bind,
            ExactArithmetic::bind,
            DoubleArithmetic::bind,
            new TimeTruncation(),
            new TimeExtraction(),
            new TimeCasts());

    private FunctionLibrary() {}

    /// Empty unless a scan can compute the call exactly as Trino would, on rows where that succeeds. See [SafeCalls].
    public static Optional<BoundFunction> bind(Term.Call call)
    {
        return FAMILIES.stream().flatMap(family -> family.bind(call).stream()).findFirst();
    }
}
