package io.qfc.plugin.plan;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import com.google.common.collect.ImmutableList;
import io.qfc.format.layout.RowRange;

import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import java.util.stream.Stream;

import static com.google.common.base.Preconditions.checkArgument;
import static com.google.common.base.Preconditions.checkState;
import static io.airlift.slice.SizeOf.estimatedSizeOf;
import static io.airlift.slice.SizeOf.instanceSize;
import static java.util.stream.Collectors.joining;

/// What one driver does of a [Plan].
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "kind")
@JsonSubTypes({
        @JsonSubTypes.Type(value = SplitWork.FileRange.class, name = "range"),
        @JsonSubTypes.Type(value = SplitWork.TopNRanges.class, name = "topN"),
        @JsonSubTypes.Type(value = SplitWork.Groups.class, name = "groups"),
})
public sealed interface SplitWork
{
    /// Names the data that the work starts with, so that the same data can be sent to the same nodes. Empty if it reads none.
    Optional<String> cacheKey();

    long retainedBytes();

    /// The work that reads these rows in each of so many [passes][SplitFile#joinPass].
    default List<? extends SplitWork> inJoinPasses(int passCount)
    {
        if (passCount == 1) {
            return List.of(this);
        }
        IntStream passes = IntStream.range(0, passCount);
        return switch (this) {
            case FileRange range -> passes.mapToObj(range::inJoinPass).toList();
            case TopNRanges ranges -> passes.mapToObj(ranges::inJoinPass).toList();
            // All the passes may add to one group, so they stay in one split.
            case Groups groups -> List.of(groups.withInputs(passes.boxed().flatMap(groups::inputsInJoinPass).toList()));
        };
    }

    /// Some rows of one data file.
    ///
    /// @param weight the share that they are of a full-sized split
    /// @param bucket under the scan's [ScanBuckets], if it is read by bucket
    record FileRange(SplitFile file, long firstRow, long endRow, double weight, OptionalInt bucket)
            implements SplitWork
    {
        private static final int INSTANCE_SIZE = instanceSize(FileRange.class);

        private FileRange inJoinPass(int pass)
        {
            return new FileRange(file.inJoinPass(pass), firstRow, endRow, weight, bucket);
        }

        public RowRange rows()
        {
            return new RowRange(firstRow, endRow);
        }

        @Override
        public Optional<String> cacheKey()
        {
            return Optional.of(file.location() + ":" + firstRow);
        }

        @Override
        public long retainedBytes()
        {
            return INSTANCE_SIZE + file.retainedBytes();
        }

        @Override
        public String toString()
        {
            return "%s, rows %s to %s".formatted(file.location(), firstRow, endRow);
        }
    }

    /// Rows of one or more files, among which one driver looks for the first rows of a [Plan.TopN].
    record TopNRanges(List<Part> parts)
            implements SplitWork
    {
        private static final int INSTANCE_SIZE = instanceSize(TopNRanges.class);

        /// @param firstKey the statistics of the first sort key over the range
        public record Part(FileRange range, SerializedStatistics firstKey)
        {
            private static final int INSTANCE_SIZE = instanceSize(Part.class);
        }

        public TopNRanges
        {
            parts = ImmutableList.copyOf(parts);
            checkArgument(!parts.isEmpty(), "a split needs rows");
        }

        private TopNRanges inJoinPass(int pass)
        {
            return new TopNRanges(parts.stream().map(part -> new Part(part.range().inJoinPass(pass), part.firstKey())).toList());
        }

        @Override
        public Optional<String> cacheKey()
        {
            return parts.getFirst().range().cacheKey();
        }

        @Override
        public long retainedBytes()
        {
            return INSTANCE_SIZE + estimatedSizeOf(parts, part -> Part.INSTANCE_SIZE + part.range().retainedBytes() + part.firstKey().retainedBytes());
        }

        @Override
        public String toString()
        {
            return parts.stream().map(part -> part.range().toString()).collect(joining("; "));
        }
    }

    /// All the input of some groups of a [Plan.Aggregate]. No other split has rows of these groups.
    ///
    /// @param memoryBytes what the groups may take up before they are divided among several passes
    /// @param maxThreads how many threads the rows and the memory suffice for, each with a table of groups of its own
    /// @param keyRanges empty, unless other splits read the same files and this one computes the groups of these ranges, one after another
    record Groups(List<AggregationInput> inputs, long memoryBytes, int maxThreads, List<KeyRange> keyRanges)
            implements SplitWork
    {
        private static final int INSTANCE_SIZE = instanceSize(Groups.class);

        public Groups
        {
            inputs = ImmutableList.copyOf(inputs);
            checkArgument(maxThreads > 0, "a split needs a thread");
            keyRanges = ImmutableList.copyOf(keyRanges);
            checkArgument(keyRanges.isEmpty() || inputs.stream().allMatch(AggregationInput.Scan.class::isInstance), "only a scan can keep to a range of keys");
        }

        private Groups withInputs(List<AggregationInput> newInputs)
        {
            return new Groups(newInputs, memoryBytes, maxThreads, keyRanges);
        }

        private Stream<AggregationInput> inputsInJoinPass(int pass)
        {
            checkState(files().size() == inputs.size(), "statistics cannot stand for rows that a join repeats");
            return files().stream().map(file -> file.inJoinPass(pass));
        }

        /// The files that have to be read.
        public List<AggregationInput.FromFile> files()
        {
            return inputs.stream().filter(AggregationInput.FromFile.class::isInstance).map(AggregationInput.FromFile.class::cast).toList();
        }

        @Override
        public Optional<String> cacheKey()
        {
            return files().stream().findFirst().map(input -> input.file().location() + keyRanges);
        }

        @Override
        public long retainedBytes()
        {
            return INSTANCE_SIZE + estimatedSizeOf(inputs, AggregationInput::retainedBytes);
        }

        @Override
        public String toString()
        {
            int fileCount = files().size();
            return "groups of %s files and %s sets of statistics".formatted(fileCount, inputs.size() - fileCount);
        }
    }
}
