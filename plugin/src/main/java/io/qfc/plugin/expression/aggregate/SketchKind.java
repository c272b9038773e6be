package io.qfc.plugin.expression.aggregate;

import io.airlift.slice.Slice;
import io.airlift.stats.QuantileDigest;
import io.airlift.stats.TDigest;
import io.airlift.stats.cardinality.HyperLogLog;
import io.qfc.format.schema.DataType;
import io.trino.spi.TrinoException;
import io.trino.spi.type.StandardTypes;

import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.ToIntFunction;

import static io.trino.spi.StandardErrorCode.INVALID_FUNCTION_ARGUMENT;

/// How to work with one of the sketches that the engine has a type for. They come from the library that the engine uses.
///
/// @param type what columns of such sketches are stored as
/// @param merger merges the second sketch into the first
/// @param size in memory
/// @param typicalBytes the size of a sketch of many values, with the engine's default settings
record SketchKind<S>(DataType type, Function<Slice, S> reader, Function<S, Slice> writer, BiConsumer<S, S> merger, ToIntFunction<S> size, int typicalBytes)
{
    static final SketchKind<HyperLogLog> HYPER_LOG_LOG = new SketchKind<>(
            new DataType.Opaque(StandardTypes.HYPER_LOG_LOG),
            HyperLogLog::newInstance,
            HyperLogLog::serialize,
            HyperLogLog::mergeWith,
            HyperLogLog::estimatedInMemorySize,
            2200);

    static final SketchKind<TDigest> T_DIGEST = new SketchKind<>(
            new DataType.Opaque(StandardTypes.TDIGEST),
            TDigest::deserialize,
            TDigest::serialize,
            TDigest::mergeWith,
            TDigest::estimatedInMemorySizeInBytes,
            40_000);

    static final List<SketchKind<?>> ALL = List.of(HYPER_LOG_LOG, T_DIGEST, quantileDigest(StandardTypes.BIGINT), quantileDigest(StandardTypes.REAL), quantileDigest(StandardTypes.DOUBLE));

    /// The engine takes parameters that differ by less than this fraction for the same.
    private static final double PARAMETER_TOLERANCE = 1e-6;

    /// What an empty sketch takes, and what each value adds until it is full.
    private static final int EMPTY_BYTES = 200;
    private static final int BYTES_PER_VALUE = 64;

    static SketchKind<QuantileDigest> quantileDigest(String valueType)
    {
        return new SketchKind<>(
                new DataType.Opaque("%s(%s)".formatted(StandardTypes.QDIGEST, valueType)),
                QuantileDigest::new,
                QuantileDigest::serialize,
                SketchKind::mergeQuantileDigests,
                QuantileDigest::estimatedInMemorySizeInBytes,
                100_000);
    }

    private static void mergeQuantileDigests(QuantileDigest target, QuantileDigest other)
    {
        if (!areAlike(target.getMaxError(), other.getMaxError())) {
            throw new TrinoException(INVALID_FUNCTION_ARGUMENT, "Cannot merge qdigests with different accuracies (%s vs. %s)".formatted(target.getMaxError(), other.getMaxError()));
        }
        if (!areAlike(target.getAlpha(), other.getAlpha())) {
            throw new TrinoException(INVALID_FUNCTION_ARGUMENT, "Cannot merge qdigests with different alpha values (%s vs. %s)".formatted(target.getAlpha(), other.getAlpha()));
        }
        target.merge(other);
    }

    private static boolean areAlike(double parameter, double other)
    {
        return parameter == other || Math.abs(parameter - other) < PARAMETER_TOLERANCE * (parameter + other);
    }

    /// The memory of the sketches of some groups that are built from values.
    double estimatedBytes(double rowCount, double groupCount)
    {
        return groupCount * EMPTY_BYTES + Math.min(groupCount * typicalBytes, rowCount * BYTES_PER_VALUE);
    }
}
