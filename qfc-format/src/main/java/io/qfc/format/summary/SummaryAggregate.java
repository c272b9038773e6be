package io.qfc.format.summary;

import com.google.common.collect.ImmutableList;
import io.qfc.format.array.RecordBatch;
import io.qfc.format.compute.aggregate.Accumulator;
import io.qfc.format.compute.aggregate.AggregateFunction;
import io.qfc.format.compute.aggregate.ColumnEstimate;
import io.qfc.format.schema.DataType;
import io.qfc.format.schema.FieldDataType;

import java.util.List;
import java.util.Optional;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.Objects.requireNonNull;

/// `summary_agg`: builds a summary of each group's rows. The result is the summary's stored bytes.
public record SummaryAggregate(FieldDataType.State type, List<DataType> argumentTypes, ItemLabels labels)
        implements AggregateFunction
{
    public SummaryAggregate
    {
        argumentTypes = ImmutableList.copyOf(argumentTypes);
        requireNonNull(labels, "labels is null");
        checkArgument(SummaryArguments.accepts(type, argumentTypes), "cannot build %s from %s", type, argumentTypes);
    }

    /// The best function that builds such a summary, which for a count, sum, minimum or maximum is derived from
    /// the plain aggregate. It is empty if the summary does not take such arguments.
    ///
    /// @param argumentTypes those of the values, without the argument by which SQL names the summary's type
    public static Optional<AggregateFunction> bind(FieldDataType.State type, List<DataType> argumentTypes, ItemLabels labels)
    {
        if (!SummaryArguments.accepts(type, argumentTypes)) {
            return Optional.empty();
        }
        Optional<AggregateFunction> exact = ExactSummaryAggregate.bind(type, argumentTypes);
        return exact.isPresent() ? exact : Optional.of(new SummaryAggregate(type, argumentTypes, labels));
    }

    @Override
    public DataType resultType()
    {
        return type.storageType();
    }

    @Override
    public String toSql(List<String> arguments)
    {
        return toSql(type, arguments);
    }

    static String toSql(FieldDataType.State type, List<String> arguments)
    {
        return "summary_agg(%s, CAST(NULL AS %s))".formatted(String.join(", ", arguments), type);
    }

    @Override
    public List<DataType> stateTypes()
    {
        return List.of(type.storageType());
    }

    @Override
    public Accumulator newAccumulator()
    {
        SummaryFactory factory = new SummaryFactory(type);
        Summary example = factory.create();
        return new SummaryAccumulator(factory)
        {
            @Override
            public void add(int[] groups, RecordBatch arguments)
            {
                addRows(groups, SummaryArguments.rowAdder(example, argumentTypes, arguments, labels));
            }
        };
    }

    @Override
    public double estimatedBytes(double rowCount, double groupCount, List<ColumnEstimate> arguments)
    {
        return groupCount * SummarySizes.ofRows(type, rowCount / Math.max(1, groupCount));
    }
}
