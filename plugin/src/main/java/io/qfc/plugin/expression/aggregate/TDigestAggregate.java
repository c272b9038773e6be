package io.qfc.plugin.expression.aggregate;

import io.airlift.stats.TDigest;
import io.qfc.format.array.LongArray;
import io.qfc.format.array.RecordBatch;
import io.qfc.format.compute.aggregate.Accumulator;
import io.qfc.format.compute.aggregate.AggregateFunction;
import io.qfc.format.compute.aggregate.ColumnEstimate;
import io.qfc.format.schema.DataType;
import io.trino.spi.TrinoException;

import java.util.List;
import java.util.Optional;

import static io.qfc.format.schema.DataType.Primitive.FLOAT64;
import static io.trino.spi.StandardErrorCode.INVALID_FUNCTION_ARGUMENT;

/// `tdigest_agg(x)`. As in the engine, the digest depends a little on the order of rows.
record TDigestAggregate()
        implements AggregateFunction
{
    static Optional<AggregateFunction> bind(List<DataType> argumentTypes)
    {
        return argumentTypes.equals(List.of(FLOAT64)) ? Optional.of(new TDigestAggregate()) : Optional.empty();
    }

    @Override
    public List<DataType> argumentTypes()
    {
        return List.of(FLOAT64);
    }

    @Override
    public DataType resultType()
    {
        return SketchKind.T_DIGEST.type();
    }

    @Override
    public String toSql(List<String> arguments)
    {
        return "tdigest_agg(%s)".formatted(arguments.getFirst());
    }

    @Override
    public List<DataType> stateTypes()
    {
        return List.of(resultType());
    }

    @Override
    public Accumulator newAccumulator()
    {
        return new SketchAccumulator<>(SketchKind.T_DIGEST)
        {
            @Override
            public void add(int[] groups, RecordBatch arguments)
            {
                long[] bits = ((LongArray) arguments.column(0).flatten()).values();
                for (int row = 0; row < groups.length; row++) {
                    double value = Double.longBitsToDouble(bits[row]);
                    if (!Double.isFinite(value)) {
                        throw new TrinoException(INVALID_FUNCTION_ARGUMENT, "tdigest_agg cannot take %s: the value must be finite".formatted(value));
                    }
                    sketch(groups[row], TDigest::new).add(value);
                }
                measure(groups);
            }
        };
    }

    @Override
    public double estimatedBytes(double rowCount, double groupCount, List<ColumnEstimate> arguments)
    {
        return SketchKind.T_DIGEST.estimatedBytes(rowCount, groupCount);
    }
}
