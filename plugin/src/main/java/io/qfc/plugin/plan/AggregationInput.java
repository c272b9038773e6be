package io.qfc.plugin.plan;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import com.google.common.collect.ImmutableList;

import java.util.List;

import static io.airlift.slice.SizeOf.estimatedSizeOf;
import static io.airlift.slice.SizeOf.instanceSize;

/// How some of a table's rows get into an aggregation.
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "kind")
@JsonSubTypes({
        @JsonSubTypes.Type(value = AggregationInput.Scan.class, name = "scan"),
        @JsonSubTypes.Type(value = AggregationInput.Statistics.class, name = "statistics"),
})
public sealed interface AggregationInput
{
    long retainedBytes();

    /// The rows of a file are read and filtered.
    record Scan(SplitFile file)
            implements AggregationInput
    {
        private static final int INSTANCE_SIZE = instanceSize(Scan.class);

        @Override
        public long retainedBytes()
        {
            return INSTANCE_SIZE + file.retainedBytes();
        }
    }

    /// The rows all pass the filter and are all of one group, and their statistics say all that the aggregates need of them.
    ///
    /// @param columns one for each of the aggregation's input columns
    record Statistics(long rowCount, List<SerializedStatistics> columns)
            implements AggregationInput
    {
        private static final int INSTANCE_SIZE = instanceSize(Statistics.class);

        public Statistics
        {
            columns = ImmutableList.copyOf(columns);
        }

        @Override
        public long retainedBytes()
        {
            return INSTANCE_SIZE + estimatedSizeOf(columns, SerializedStatistics::retainedBytes);
        }
    }
}
