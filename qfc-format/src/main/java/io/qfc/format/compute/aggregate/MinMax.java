package io.qfc.format.compute.aggregate;

import io.qfc.format.array.NarrowOrder;
import io.qfc.format.array.Scalar;
import io.qfc.format.array.ValueOrder;
import io.qfc.format.schema.DataType;
import io.qfc.format.schema.PhysicalType;
import io.qfc.format.statistics.ColumnStatistics;

import java.util.List;
import java.util.Optional;

import static com.google.common.base.Preconditions.checkArgument;

/// `min(x)` or `max(x)`. As in SQL, the result is NaN only if every value is.
public record MinMax(DataType type, boolean maximum)
        implements AggregateFunction
{
    public MinMax
    {
        checkArgument(ValueOrder.of(type).isPresent(), "%s has no order", type);
    }

    public static MinMax min(DataType type)
    {
        return new MinMax(type, false);
    }

    public static MinMax max(DataType type)
    {
        return new MinMax(type, true);
    }

    /// Empty if `min` does not take such arguments.
    public static Optional<AggregateFunction> bindMin(List<DataType> argumentTypes)
    {
        return accepts(argumentTypes) ? Optional.of(min(argumentTypes.getFirst())) : Optional.empty();
    }

    /// Empty if `max` does not take such arguments.
    public static Optional<AggregateFunction> bindMax(List<DataType> argumentTypes)
    {
        return accepts(argumentTypes) ? Optional.of(max(argumentTypes.getFirst())) : Optional.empty();
    }

    private static boolean accepts(List<DataType> argumentTypes)
    {
        return argumentTypes.size() == 1 && ValueOrder.of(argumentTypes.getFirst()).isPresent();
    }

    @Override
    public List<DataType> argumentTypes()
    {
        return List.of(type);
    }

    @Override
    public DataType resultType()
    {
        return type;
    }

    @Override
    public String toSql(List<String> arguments)
    {
        return "%s(%s)".formatted(maximum ? "max" : "min", arguments.getFirst());
    }

    @Override
    public List<DataType> stateTypes()
    {
        return List.of(type);
    }

    @Override
    public ScalarAccumulator newAccumulator()
    {
        if (type.physicalType() == PhysicalType.WIDE) {
            return new WideMinMaxAccumulator(this);
        }
        return hasNarrowState() ? new NarrowMinMaxAccumulator(this) : new GenericMinMaxAccumulator(this);
    }

    @Override
    public boolean isAnsweredBy(List<ColumnStatistics> arguments)
    {
        return exactBound(arguments.getFirst()).isPresent();
    }

    @Override
    public double estimatedBytes(double rowCount, double groupCount, List<ColumnEstimate> arguments)
    {
        double valueBytes = hasNarrowState() ? 0 : MemoryEstimates.entryBytes(type, arguments.getFirst());
        return groupCount * (MemoryEstimates.LONG_STATE_BYTES + valueBytes);
    }

    /// The minimum or maximum, if the statistics have its exact value and not just a bound on it.
    Optional<Scalar> exactBound(ColumnStatistics statistics)
    {
        return (maximum ? statistics.max() : statistics.min()).exactValue();
    }

    /// A time with a zone fits a long, but its bits are not in the order of its values.
    private boolean hasNarrowState()
    {
        return ValueOrder.of(type).orElseThrow() instanceof NarrowOrder order && order != NarrowOrder.ZONED_TIME;
    }
}
