package io.qfc.plugin.split.aggregate;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.function.IntToDoubleFunction;

import static java.lang.Math.toIntExact;

/// Packs sets of files that share no group into splits, gives each split memory and threads, and judges whether the result
/// beats leaving the aggregation to the engine. The engine cannot finish a partial aggregation of ours, so a split has all the
/// rows of its groups, and runs on one node.
///
/// @param nodeMemoryBytes what the groups may take on one node
/// @param maxSingleNodeRows what one node may aggregate alone although others could share the work
/// @param minSplitRows sets are packed into one split until it has this many rows, if its groups still fit
/// @param minThreadRows the least work that is worth a thread
record AggregationCostModel(long nodeMemoryBytes, long maxSingleNodeRows, long minSplitRows, long minThreadRows, int nodeCount, int coresPerNode)
{
    /// The engine takes longer to group a row that has few others in its group than we take to test its key against so many ranges.
    /// It was set on the groups of TPC-H's query 17 at scale 10, where 64 ranges still beat the engine.
    static final int MAX_KEY_RANGES = 32;

    /// Trino runs about this many splits on each core at a time.
    private static final int DRIVERS_PER_CORE = 4;
    private static final long MIN_SPLIT_MEMORY_BYTES = 8 << 20;
    /// A further thread is used only if every thread's table of groups could be this many times its expected size.
    private static final int MEMORY_HEADROOM = 2;
    /// A node aggregates all of `maxSingleNodeRows` alone only if it can put this many threads on them.
    private static final int FULL_ALLOWANCE_THREADS = 8;
    /// How much more than an even share of the rows a thread may get. Ours spend less on each row than the engine's do.
    private static final double MAX_IMBALANCE = 1.5;

    /// The expected size of one table of groups.
    @FunctionalInterface
    interface GroupBytes
    {
        /// @param share the fraction of all groups that are among the `rows`
        double estimate(long rows, double share);
    }

    /// @param firstFileGroup the position of the first of the sets that the split takes
    /// @param endFileGroup the position after the last
    /// @param maxThreads what the rows and the memory suffice for, however many cores a worker has
    record PlannedSplit(int firstFileGroup, int endFileGroup, InputSize size, double expectedBytes, long memoryBytes, int maxThreads)
    {
        boolean fitsMemory()
        {
            return expectedBytes <= memoryBytes;
        }
    }

    /// Ranges of a key, and the splits that each compute some of them, one after another.
    ///
    /// @param memoryBytes of each split
    /// @param worthwhile whether the groups of a range fit in that, and every core has a split
    record PlannedRanges(int rangeCount, int splitCount, long memoryBytes, long expectedNodeBytes, boolean worthwhile) {}

    /// At least one split, since an aggregation without keys has a row even for no input.
    List<PlannedSplit> planSplits(List<InputSize> sets, GroupBytes groupBytes)
    {
        long totalRows = sets.stream().mapToLong(InputSize::rows).sum();
        List<Integer> ends = pack(sets, targetSplitRows(totalRows, groupBytes));
        long memoryBytes = Math.max(minSplitMemoryBytes(), nodeMemoryBytes / Math.min(ends.size(), concurrentSplitsPerNode()));

        List<PlannedSplit> splits = new ArrayList<>();
        int first = 0;
        for (int end : ends) {
            InputSize size = sets.subList(first, end).stream().reduce(InputSize.ZERO, InputSize::plus);
            double expectedBytes = groupBytes.estimate(size.rows(), (double) size.rows() / Math.max(1, totalRows));
            splits.add(new PlannedSplit(first, end, size, expectedBytes, memoryBytes, maxThreads(size, expectedBytes, memoryBytes)));
            first = end;
        }
        return splits;
    }

    /// Enough splits to keep the cluster busy, but none so large that its groups would outgrow the least memory that a split gets.
    private long targetSplitRows(long totalRows, GroupBytes groupBytes)
    {
        long balancedRows = Math.max(minSplitRows, totalRows / ((long) concurrentSplitsPerNode() * nodeCount));
        double shareThatFits = Math.min(1, minSplitMemoryBytes() / (1 + groupBytes.estimate(totalRows, 1)));
        return Math.min(balancedRows, (long) (totalRows * shareThatFits));
    }

    /// Cuts the sets into runs of at most `targetRows`, or of one set that is larger, and returns where each run ends.
    private static List<Integer> pack(List<InputSize> sets, long targetRows)
    {
        List<Integer> ends = new ArrayList<>();
        long rows = 0;
        for (int set = 0; set < sets.size(); set++) {
            if (rows > 0 && rows + sets.get(set).rows() > targetRows) {
                ends.add(set);
                rows = 0;
            }
            rows += sets.get(set).rows();
        }
        ends.add(sets.size());
        return ends;
    }

    private int maxThreads(InputSize size, double expectedBytes, long memoryBytes)
    {
        long tablesThatFit = (long) (memoryBytes / (MEMORY_HEADROOM * expectedBytes + 1));
        return Math.clamp(Math.min(tablesThatFit, (size.work() + size.rollupOpeningWork()) / minThreadRows), 1, Integer.MAX_VALUE);
    }

    /// Whether every split's groups fit in its memory, and none has so much of the work that the cluster would wait for it.
    boolean isWorthwhile(List<PlannedSplit> splits)
    {
        long totalWork = splits.stream().mapToLong(split -> split.size().work()).sum();
        double evenWorkPerCore = (double) totalWork / coresPerNode / nodeCount;
        return splits.stream().allMatch(split -> split.fitsMemory() && split.size().work() <= maxWork(split, evenWorkPerCore));
    }

    /// Whether the splits do not pay, and one has so many groups that they overflow its memory or leave the node none for a second thread.
    boolean hasTooManyGroups(List<PlannedSplit> splits)
    {
        return !isWorthwhile(splits) && splits.stream().anyMatch(split -> !split.fitsMemory() || 2 * MEMORY_HEADROOM * split.expectedBytes() > nodeMemoryBytes);
    }

    private double maxWork(PlannedSplit split, double evenWorkPerCore)
    {
        int threads = expectedThreads(split);
        double allowance = (double) maxSingleNodeRows * Math.min(threads, FULL_ALLOWANCE_THREADS) / FULL_ALLOWANCE_THREADS;
        return Math.max(allowance, MAX_IMBALANCE * evenWorkPerCore * threads);
    }

    /// What the groups are expected to take on a node that runs the largest splits at the same time.
    long expectedNodeBytes(List<PlannedSplit> splits)
    {
        double bytes = splits.stream()
                .map(split -> split.expectedBytes() * expectedThreads(split))
                .sorted(Comparator.reverseOrder())
                .limit(concurrentSplitsPerNode())
                .reduce(0.0, Double::sum);
        return Math.min((long) bytes, nodeMemoryBytes);
    }

    /// A split for each core, with as few ranges as let its groups fit. Each range repeats the work of reading, while the engine
    /// pays only for the rows that pass the filter, so a selective filter leaves time for fewer ranges.
    ///
    /// @param size the rows that pass the filter, and the work of reading all rows once
    /// @return empty if there is no time for two ranges
    Optional<PlannedRanges> planRanges(InputSize size, GroupBytes groupBytes)
    {
        int maxRanges = toIntExact(MAX_KEY_RANGES * size.rows() / Math.max(1, size.work()));
        if (maxRanges < 2) {
            return Optional.empty();
        }
        int cores = nodeCount * coresPerNode;
        int splits = Math.clamp(cores, 2, maxRanges);
        int splitsPerNode = Math.ceilDiv(splits, nodeCount);
        long memoryBytes = nodeMemoryBytes / splitsPerNode;

        IntToDoubleFunction rangeBytes = count -> groupBytes.estimate(size.rows() / count, 1.0 / count);
        IntPredicate fits = count -> MEMORY_HEADROOM * rangeBytes.applyAsDouble(count) <= memoryBytes;
        int ranges = splits;
        while (!fits.test(ranges) && ranges + splits <= maxRanges) {
            ranges += splits;
        }
        long nodeBytes = (long) (splitsPerNode * rangeBytes.applyAsDouble(ranges));
        return Optional.of(new PlannedRanges(ranges, splits, memoryBytes, nodeBytes, fits.test(ranges) && splits >= cores));
    }

    private int expectedThreads(PlannedSplit split)
    {
        return Math.min(split.maxThreads(), coresPerNode);
    }

    private int concurrentSplitsPerNode()
    {
        return DRIVERS_PER_CORE * coresPerNode;
    }

    private long minSplitMemoryBytes()
    {
        return Math.min(nodeMemoryBytes, MIN_SPLIT_MEMORY_BYTES);
    }
}
