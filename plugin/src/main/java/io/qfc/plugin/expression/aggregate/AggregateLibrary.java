package io.qfc.plugin.expression.aggregate;

import com.google.common.annotations.VisibleForTesting;
import com.google.common.collect.ImmutableMap;
import io.qfc.format.compute.aggregate.AggregateFunction;
import io.qfc.format.compute.aggregate.Average;
import io.qfc.format.compute.aggregate.Count;
import io.qfc.format.compute.aggregate.CountDistinct;
import io.qfc.format.compute.aggregate.DistinctValues;
import io.qfc.format.compute.aggregate.MinMax;
import io.qfc.format.compute.aggregate.Sum;
import io.qfc.format.schema.DataType;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/// Finds the [AggregateFunction] that computes one of Trino's aggregates. Whatever is not registered here stays with the engine.
public final class AggregateLibrary
{
    private static final Map<Name, Binder> BINDERS = new Registry()
            .plain("count", Count::bind)
            .distinct("count", CountDistinct::bind)
            .plain("count_if", CountIf::bind)
            .plainAndOfDistinctValues("sum", Sum::bind)
            .plainAndOfDistinctValues("avg", Average::bind)
            .plainOrDistinct("min", MinMax::bindMin)
            .plainOrDistinct("max", MinMax::bindMax)
            .plainOrDistinct("bool_or", BoolOr::bind)
            .plainOrDistinct("bool_and", BoolAnd::bind)
            .plainOrDistinct("any_value", AnyValue::bind)
            .plainOrDistinct("min_by", MinMaxBy::bindMin)
            .plainOrDistinct("max_by", MinMaxBy::bindMax)
            .plain("var_pop", PopulationVariance::bind)
            .plain("variance", Dispersion.Kind.VAR_SAMP::bind)
            .plain("stddev", Dispersion.Kind.STDDEV_SAMP::bind)
            .plain("stddev_pop", Dispersion.Kind.STDDEV_POP::bind)
            .plainOrDistinct("approx_distinct", ApproximateDistinct::bind)
            .plain("approx_set", ApproximateSet::bind)
            .plain("tdigest_agg", TDigestAggregate::bind)
            .plain("merge", SketchMerge::bind)
            .build();

    private AggregateLibrary() {}

    /// Empty unless a scan can compute the aggregate of such arguments.
    ///
    /// @param name Trino's name for the function; it has replaced an alias such as `every` by then
    /// @param distinct whether the call has DISTINCT before its arguments
    public static Optional<AggregateFunction> bind(String name, boolean distinct, List<DataType> argumentTypes)
    {
        Binder binder = BINDERS.get(new Name(name, distinct));
        return binder == null ? Optional.empty() : binder.bind(argumentTypes);
    }

    @VisibleForTesting
    static Set<Name> names()
    {
        return BINDERS.keySet();
    }

    record Name(String function, boolean distinct) {}

    @FunctionalInterface
    private interface Binder
    {
        /// Empty if the function does not take such arguments.
        Optional<AggregateFunction> bind(List<DataType> argumentTypes);
    }

    private static final class Registry
    {
        private final ImmutableMap.Builder<Name, Binder> binders = ImmutableMap.builder();

        /// Registers `name(x)`.
        Registry plain(String name, Binder binder)
        {
            binders.put(new Name(name, false), binder);
            return this;
        }

        /// Registers `name(DISTINCT x)`.
        Registry distinct(String name, Binder binder)
        {
            binders.put(new Name(name, true), binder);
            return this;
        }

        /// Registers both forms of a function whose result does not change when a value is repeated.
        Registry plainOrDistinct(String name, Binder binder)
        {
            return plain(name, binder).distinct(name, binder);
        }

        /// Registers `name(x)`, and `name(DISTINCT x)` as the same function of each group's distinct values.
        Registry plainAndOfDistinctValues(String name, Binder binder)
        {
            return plain(name, binder).distinct(name, argumentTypes -> binder.bind(argumentTypes).map(DistinctValues::new));
        }

        Map<Name, Binder> build()
        {
            return binders.buildOrThrow();
        }
    }
}
