package io.qfc.plugin.expression.aggregate;

import com.google.common.base.Throwables;
import io.airlift.slice.XxHash64;
import io.qfc.format.array.FlatArray;
import io.qfc.format.array.LongArray;
import io.qfc.format.compute.aggregate.Accumulator;
import io.qfc.format.compute.aggregate.AggregateFunction;
import io.qfc.format.compute.aggregate.ColumnEstimate;
import io.qfc.format.schema.DataType;
import io.qfc.plugin.type.BlockConverter;
import io.qfc.plugin.type.TypeMapping;
import io.trino.spi.block.ValueBlock;
import io.trino.spi.type.Type;
import io.trino.spi.type.TypeOperators;

import java.lang.invoke.MethodHandle;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

import static io.trino.spi.function.InvocationConvention.InvocationArgumentConvention.VALUE_BLOCK_POSITION_NOT_NULL;
import static io.trino.spi.function.InvocationConvention.InvocationReturnConvention.FAIL_ON_NULL;
import static io.trino.spi.function.InvocationConvention.simpleConvention;
import static java.lang.invoke.MethodType.methodType;

/// `approx_distinct(x)`. It fills the engine's sketch with the engine's hashes, and so gets the engine's number.
record ApproximateDistinct(DataType type)
        implements AggregateFunction
{
    /// What the engine's default standard error of 2.3% takes.
    private static final int BUCKET_COUNT = 2048;
    private static final TypeOperators OPERATORS = new TypeOperators();

    static Optional<AggregateFunction> bind(List<DataType> argumentTypes)
    {
        boolean accepted = argumentTypes.size() == 1 && TypeMapping.toSpiType(argumentTypes.getFirst()).isPresent();
        return accepted ? Optional.of(new ApproximateDistinct(argumentTypes.getFirst())) : Optional.empty();
    }

    @Override
    public List<DataType> argumentTypes()
    {
        return List.of(type);
    }

    @Override
    public DataType resultType()
    {
        return DataType.Primitive.INT64;
    }

    @Override
    public String toSql(List<String> arguments)
    {
        return "approx_distinct(%s)".formatted(arguments.getFirst());
    }

    @Override
    public boolean isNullWhenEmpty()
    {
        return false;
    }

    @Override
    public List<DataType> stateTypes()
    {
        return List.of(SketchKind.HYPER_LOG_LOG.type());
    }

    @Override
    public Accumulator newAccumulator()
    {
        return new HyperLogLogAccumulator(BUCKET_COUNT, type, newHasher())
        {
            @Override
            public FlatArray results(int firstGroup, long[] rowCounts)
            {
                long[] estimates = new long[rowCounts.length];
                Arrays.setAll(estimates, i -> rowCounts[i] == 0 ? 0 : sketch(firstGroup + i).cardinality());
                return new LongArray(estimates, null);
            }
        };
    }

    private Function<FlatArray, long[]> newHasher()
    {
        // Ids are what is counted most, and calling the engine's operator costs several times what it computes for them.
        if (type == DataType.Primitive.INT64) {
            return values -> hashLongs(((LongArray) values).values());
        }
        Type engineType = TypeMapping.toSpiType(type).orElseThrow();
        BlockConverter converter = new BlockConverter(engineType);
        MethodHandle operator = OPERATORS.getXxHash64Operator(engineType, simpleConvention(FAIL_ON_NULL, VALUE_BLOCK_POSITION_NOT_NULL))
                .asType(methodType(long.class, ValueBlock.class, int.class));
        return values -> hash(operator, converter.toValueBlock(values));
    }

    private static long[] hashLongs(long[] values)
    {
        long[] hashes = new long[values.length];
        for (int row = 0; row < hashes.length; row++) {
            hashes[row] = XxHash64.hash(values[row]);
        }
        return hashes;
    }

    private static long[] hash(MethodHandle operator, ValueBlock values)
    {
        long[] hashes = new long[values.getPositionCount()];
        try {
            for (int row = 0; row < hashes.length; row++) {
                hashes[row] = values.isNull(row) ? 0 : (long) operator.invokeExact(values, row);
            }
        }
        catch (Throwable e) {
            Throwables.throwIfUnchecked(e);
            throw new IllegalStateException(e);
        }
        return hashes;
    }

    @Override
    public double estimatedBytes(double rowCount, double groupCount, List<ColumnEstimate> arguments)
    {
        return SketchKind.HYPER_LOG_LOG.estimatedBytes(rowCount, groupCount);
    }
}
