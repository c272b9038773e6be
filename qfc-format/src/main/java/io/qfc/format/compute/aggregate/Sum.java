package io.qfc.format.compute.aggregate;

import io.qfc.format.schema.DataType;
import io.qfc.format.statistics.ColumnStatistics;

import java.util.Collections;
import java.util.List;
import java.util.Optional;

import static com.google.common.base.Preconditions.checkArgument;
import static io.qfc.format.schema.DataType.Primitive.FLOAT32;
import static io.qfc.format.schema.DataType.Primitive.FLOAT64;
import static io.qfc.format.schema.DataType.Primitive.INT16;
import static io.qfc.format.schema.DataType.Primitive.INT32;
import static io.qfc.format.schema.DataType.Primitive.INT64;
import static io.qfc.format.schema.DataType.Primitive.INT8;

/// `sum(x)`. A sum of integers or decimals is exact, and fails with a [SumOverflowException] only if the final total
/// does not fit its type, so the order of the rows never matters.
public record Sum(DataType type)
        implements AggregateFunction
{
    static final int MAX_DECIMAL_PRECISION = 38;

    public Sum
    {
        checkArgument(isSummable(type), "cannot sum %s", type);
    }

    /// Empty if the function does not take such arguments.
    public static Optional<AggregateFunction> bind(List<DataType> argumentTypes)
    {
        if (argumentTypes.size() != 1 || !isSummable(argumentTypes.getFirst())) {
            return Optional.empty();
        }
        return Optional.of(new Sum(argumentTypes.getFirst()));
    }

    private static boolean isSummable(DataType type)
    {
        return isInteger(type) || isFloat(type) || type instanceof DataType.Decimal;
    }

    static boolean isInteger(DataType type)
    {
        return type == INT8 || type == INT16 || type == INT32 || type == INT64;
    }

    private static boolean isFloat(DataType type)
    {
        return type == FLOAT32 || type == FLOAT64;
    }

    @Override
    public List<DataType> argumentTypes()
    {
        return List.of(type);
    }

    @Override
    public DataType resultType()
    {
        if (type instanceof DataType.Decimal decimal) {
            return new DataType.Decimal(MAX_DECIMAL_PRECISION, decimal.scale());
        }
        return isInteger(type) ? INT64 : type;
    }

    @Override
    public String toSql(List<String> arguments)
    {
        return "sum(%s)".formatted(arguments.getFirst());
    }

    @Override
    public boolean ignoresWidening()
    {
        return true;
    }

    @Override
    public List<DataType> stateTypes()
    {
        return isFloat(type) ? List.of(FLOAT64) : Collections.nCopies(ExactSumAccumulator.STATE_LIMBS, INT64);
    }

    @Override
    public ScalarAccumulator newAccumulator()
    {
        return isFloat(type) ? new FloatSumAccumulator(type) : new ExactSumAccumulator(type);
    }

    @Override
    public boolean isAnsweredBy(List<ColumnStatistics> arguments)
    {
        return !isFloat(type) && arguments.getFirst().sum().exactValue().isPresent();
    }

    @Override
    public double estimatedBytes(double rowCount, double groupCount, List<ColumnEstimate> arguments)
    {
        return groupCount * MemoryEstimates.LONG_STATE_BYTES;
    }
}
