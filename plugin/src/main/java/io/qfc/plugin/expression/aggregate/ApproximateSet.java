package io.qfc.plugin.expression.aggregate;

import io.airlift.slice.Murmur3Hash128;
import io.qfc.format.array.BinaryArray;
import io.qfc.format.array.FlatArray;
import io.qfc.format.array.LongArray;
import io.qfc.format.compute.aggregate.Accumulator;
import io.qfc.format.compute.aggregate.AggregateFunction;
import io.qfc.format.compute.aggregate.ColumnEstimate;
import io.qfc.format.schema.DataType;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;

import static io.qfc.format.schema.DataType.Primitive.FLOAT64;
import static io.qfc.format.schema.DataType.Primitive.INT64;

/// `approx_set(x)`, with the engine's buckets and hashes, so that its sketches merge with the engine's.
record ApproximateSet(DataType type)
        implements AggregateFunction
{
    private static final int BUCKET_COUNT = 4096;

    static Optional<AggregateFunction> bind(List<DataType> argumentTypes)
    {
        if (argumentTypes.size() != 1) {
            return Optional.empty();
        }
        DataType type = argumentTypes.getFirst();
        return type == INT64 || type == FLOAT64 || type instanceof DataType.Utf8 ? Optional.of(new ApproximateSet(type)) : Optional.empty();
    }

    @Override
    public List<DataType> argumentTypes()
    {
        return List.of(type);
    }

    @Override
    public DataType resultType()
    {
        return SketchKind.HYPER_LOG_LOG.type();
    }

    @Override
    public String toSql(List<String> arguments)
    {
        return "approx_set(%s)".formatted(arguments.getFirst());
    }

    @Override
    public List<DataType> stateTypes()
    {
        return List.of(resultType());
    }

    @Override
    public Accumulator newAccumulator()
    {
        return new HyperLogLogAccumulator(BUCKET_COUNT, type, this::hash);
    }

    private long[] hash(FlatArray values)
    {
        long[] hashes = new long[values.length()];
        if (values instanceof BinaryArray texts) {
            Arrays.setAll(hashes, row -> Murmur3Hash128.hash64(texts.get(row)));
            return hashes;
        }
        long[] bits = ((LongArray) values).values();
        // All NaNs are hashed alike.
        Arrays.setAll(hashes, row -> Murmur3Hash128.hash64(type == FLOAT64 ? Double.doubleToLongBits(Double.longBitsToDouble(bits[row])) : bits[row]));
        return hashes;
    }

    @Override
    public double estimatedBytes(double rowCount, double groupCount, List<ColumnEstimate> arguments)
    {
        return SketchKind.HYPER_LOG_LOG.estimatedBytes(rowCount, groupCount);
    }
}
