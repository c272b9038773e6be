package io.qfc.plugin.function;

import io.qfc.format.statistics.ColumnStatistics;
import io.qfc.plugin.handle.Term;
import io.qfc.plugin.type.TypeMapping;
import io.trino.spi.type.DecimalType;
import io.trino.spi.type.Type;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;

import static java.util.Objects.requireNonNull;

/// Admits the calls that cannot fail. The engine offers expressions without the conditions that
/// guard them, so a scan may compute only what succeeds for every row of its snapshot.
public final class SafeCalls
{
    private final Function<Term, ColumnStatistics> statistics;

    /// @param statistics of a term over all rows of the snapshot
    public SafeCalls(Function<Term, ColumnStatistics> statistics)
    {
        this.statistics = requireNonNull(statistics, "statistics is null");
    }

    /// A term that equals the call, whose arguments have been admitted already.
    /// Arithmetic on long decimals becomes arithmetic on short ones, which is then widened.
    public Optional<Term> admit(Term.Call call)
    {
        Optional<BoundFunction> bound = FunctionLibrary.bind(call);
        if (bound.isPresent() && !(bound.orElseThrow().function() instanceof ExactArithmetic)) {
            return Optional.of(call);
        }
        Type narrowType = call.type() instanceof DecimalType decimal && !decimal.isShort() && decimal.getScale() <= ExactArithmetic.MAX_PRECISION
                ? DecimalType.createDecimalType(ExactArithmetic.MAX_PRECISION, decimal.getScale())
                : call.type();
        Term.Call narrow = new Term.Call(call.function(), narrowType, call.arguments().stream().map(SafeCalls::withoutExactWidening).toList());
        if (ExactArithmetic.bind(narrow).isEmpty()) {
            return Optional.empty();
        }
        ColumnStatistics results = statistics.apply(narrow);
        if (!results.isAllNull() && results.min().boundValue().isEmpty()) {
            return Optional.empty();
        }
        return Optional.of(narrowType.equals(call.type()) ? narrow : new Term.Call(Term.Call.CAST, call.type(), List.of(narrow)));
    }

    /// The term beneath any casts that only widen an integer or a decimal.
    public static Term withoutExactWidening(Term term)
    {
        if (term instanceof Term.Call call && ExactArithmetic.isExact(TypeMapping.toStorageType(call.type())) && WideningCast.bind(call).isPresent()) {
            return withoutExactWidening(call.arguments().getFirst());
        }
        return term;
    }
}
