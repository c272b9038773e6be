package io.qfc.format.summary;

import io.qfc.format.array.RecordBatch;
import io.qfc.format.compute.aggregate.Accumulator;
import io.qfc.format.compute.aggregate.AggregateFunction;
import io.qfc.format.compute.aggregate.ColumnEstimate;
import io.qfc.format.schema.DataType;
import io.qfc.format.schema.FieldDataType;

import java.util.List;

import static java.util.Objects.requireNonNull;

/// `summary_merge`: merges the stored summaries of each group into one of the same type.
public record SummaryMerge(FieldDataType.State type)
        implements AggregateFunction
{
    public SummaryMerge
    {
        requireNonNull(type, "type is null");
    }

    @Override
    public List<DataType> argumentTypes()
    {
        return List.of(type.storageType());
    }

    @Override
    public DataType resultType()
    {
        return type.storageType();
    }

    @Override
    public String toSql(List<String> arguments)
    {
        return "summary_merge(%s)".formatted(arguments.getFirst());
    }

    @Override
    public List<DataType> stateTypes()
    {
        return List.of(type.storageType());
    }

    @Override
    public Accumulator newAccumulator()
    {
        return new SummaryAccumulator(new SummaryFactory(type))
        {
            /// Stored bytes and partial bytes are read alike, so an argument is merged just as partial state is.
            @Override
            public void add(int[] groups, RecordBatch arguments)
            {
                mergeState(groups, arguments);
            }

            @Override
            RuntimeException mergeFailure(RuntimeException failure)
            {
                return new MergeException(type, failure);
            }
        };
    }

    @Override
    public double estimatedBytes(double rowCount, double groupCount, List<ColumnEstimate> arguments)
    {
        return groupCount * SummarySizes.ofStates(type, rowCount / Math.max(1, groupCount));
    }

    /// Says of which type the summaries are that could not be merged, as when they were hashed with different seeds.
    public static final class MergeException
            extends RuntimeException
    {
        private final transient FieldDataType.State type;

        private MergeException(FieldDataType.State type, RuntimeException failure)
        {
            super(failure.getMessage(), failure);
            this.type = type;
        }

        public FieldDataType.State type()
        {
            return type;
        }

        public RuntimeException failure()
        {
            return (RuntimeException) requireNonNull(getCause());
        }
    }
}
