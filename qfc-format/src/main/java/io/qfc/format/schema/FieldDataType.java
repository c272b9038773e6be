package io.qfc.format.schema;

import io.qfc.format.bytes.Limit;

import java.util.Locale;
import java.util.Optional;

import static com.google.common.base.Preconditions.checkArgument;
import static io.qfc.format.schema.Parameters.checkRange;
import static java.util.Objects.requireNonNull;

/// What a field holds. A state type carries its family, algorithm, parameters and grouping,
/// and these are its identity: only states of equal types merge.
public sealed interface FieldDataType
{
    /// Empty for summary state.
    default Optional<DataType> plainType()
    {
        return this instanceof Plain plain ? Optional.of(plain.type()) : Optional.empty();
    }

    /// The type of the field's arrays. State is stored as opaque bytes.
    DataType storageType();

    record Plain(DataType type)
            implements FieldDataType
    {
        public Plain
        {
            checkDepth(type, 0);
        }

        private static void checkDepth(DataType type, int depth)
        {
            Limit.NESTING_DEPTH.check(depth);
            type.children().forEach(child -> checkDepth(child, depth + 1));
        }

        @Override
        public DataType storageType()
        {
            return type;
        }

        @Override
        public String toString()
        {
            return type.toString();
        }
    }

    /// Unfinalised, mergeable state. `toString` is the type's permanent name, which its state bytes carry.
    sealed interface State
            extends FieldDataType
    {
        @Override
        default DataType storageType()
        {
            return new DataType.Opaque(toString());
        }
    }

    /// @param valueType what a sum, minimum or maximum is taken of; always `float64` for the other kinds
    record ExactAggregate(ExactKind kind, DataType valueType)
            implements State
    {
        public ExactAggregate
        {
            checkArgument(kind.accepts(valueType), "an exact %s cannot be taken of %s", kind, valueType);
        }

        public ExactAggregate(ExactKind kind)
        {
            this(kind, DataType.Primitive.FLOAT64);
        }

        @Override
        public String toString()
        {
            String name = "exact_" + kind.toString().toLowerCase(Locale.ROOT);
            return kind.isTyped() ? "%s(%s)".formatted(name, valueType) : name;
        }
    }

    record Sketch(SketchAlgorithm algorithm, Grouping grouping)
            implements State
    {
        public Sketch
        {
            requireNonNull(algorithm, "algorithm is null");
            if (requireNonNull(grouping, "grouping is null") instanceof Grouping.Shared shared) {
                shared.checkFits(algorithm);
            }
        }

        /// One sketch for each group.
        public Sketch(SketchAlgorithm algorithm)
        {
            this(algorithm, new Grouping.PerGroup());
        }

        @Override
        public String toString()
        {
            return grouping instanceof Grouping.Shared shared ? "hydra(%s, %s, %s)".formatted(algorithm, shared.rows(), shared.columns()) : algorithm.toString();
        }
    }

    /// A uniform reservoir sample of at most `size` items.
    record Sample(int size, DataType itemType)
            implements State
    {
        public Sample
        {
            checkRange("reservoir size", size, 2, 1 << 20);
            checkArgument(Parameters.isScalar(itemType), "a reservoir cannot hold %s", itemType);
        }

        @Override
        public String toString()
        {
            return "reservoir(%s, %s)".formatted(size, itemType);
        }
    }

    /// The largest Haar coefficients of a histogram over the integers from 0 to `domain - 1`.
    record Wavelet(int coefficients, int domain)
            implements State
    {
        public Wavelet
        {
            checkRange("haar coefficients", coefficients, 1, 1 << 20);
            checkRange("haar domain", domain, 2, 1 << 30);
            checkArgument(Integer.bitCount(domain) == 1, "haar domain must be a power of two from 2 to %s, but is %s", 1 << 30, domain);
        }

        @Override
        public String toString()
        {
            return "haar(%s, %s)".formatted(coefficients, domain);
        }
    }

    /// A parametric distribution. Any family can be described and stored; the three named here can also be fitted.
    record StatisticalModel(String family)
            implements State
    {
        public static final StatisticalModel NORMAL = new StatisticalModel("normal");
        public static final StatisticalModel LOG_NORMAL = new StatisticalModel("lognormal");
        public static final StatisticalModel EXPONENTIAL = new StatisticalModel("exponential");

        public StatisticalModel
        {
            checkArgument(!family.isEmpty(), "a model needs a family");
        }

        @Override
        public String toString()
        {
            return "model(%s)".formatted(family);
        }
    }
}
