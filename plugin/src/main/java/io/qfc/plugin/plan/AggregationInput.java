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
        @JsonSubTypes.Type(value = AggregationInput.Rollup.class, name = "rollup"),
        @JsonSubTypes.Type(value = AggregationInput.Statistics.class, name = "statistics"),
})
public sealed interface AggregationInput
{
    long retainedBytes();

    /// A file that has to be opened, unless the worker has its result in its cache.
    sealed interface FromFile
            extends AggregationInput
    {
        SplitFile file();

        /// What the file's statistics prove of the filter. The rest is all that a cached result has to match.
        ProvenTerms proven();

        /// An estimate.
        long rowsToScan();

        FromFile inJoinPass(int pass);
    }

    /// The rows of a file are read and filtered.
    record Scan(SplitFile file, ProvenTerms proven)
            implements FromFile
    {
        private static final int INSTANCE_SIZE = instanceSize(Scan.class) + instanceSize(ProvenTerms.class);

        @Override
        public long rowsToScan()
        {
            return file.rowCount();
        }

        @Override
        public Scan inJoinPass(int pass)
        {
            return new Scan(file.inJoinPass(pass), proven);
        }

        @Override
        public long retainedBytes()
        {
            return INSTANCE_SIZE + file.retainedBytes();
        }
    }

    /// One of a file's rollups stands for its rows, apart from those in buckets that the query cuts.
    record Rollup(SplitFile file, ProvenTerms proven, long rollupId, long rowsToScan)
            implements FromFile
    {
        private static final int INSTANCE_SIZE = instanceSize(Rollup.class) + instanceSize(ProvenTerms.class);

        @Override
        public Rollup inJoinPass(int pass)
        {
            return new Rollup(file.inJoinPass(pass), proven, rollupId, rowsToScan);
        }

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
