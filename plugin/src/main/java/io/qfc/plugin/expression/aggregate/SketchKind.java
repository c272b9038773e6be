package io.qfc.plugin.expression.aggregate;

import io.airlift.slice.Slice;
import io.airlift.stats.TDigest;
import io.airlift.stats.cardinality.HyperLogLog;
import io.qfc.format.schema.DataType;
import io.trino.spi.type.StandardTypes;

import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.ToIntFunction;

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

    /// What an empty sketch takes, and what each value adds until it is full.
    private static final int EMPTY_BYTES = 200;
    private static final int BYTES_PER_VALUE = 64;

    /// The memory of the sketches of some groups that are built from values.
    double estimatedBytes(double rowCount, double groupCount)
    {
        return groupCount * EMPTY_BYTES + Math.min(groupCount * typicalBytes, rowCount * BYTES_PER_VALUE);
    }
}
