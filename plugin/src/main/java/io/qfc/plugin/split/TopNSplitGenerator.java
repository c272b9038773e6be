package io.qfc.plugin.split;

import com.google.common.base.Suppliers;
import com.google.common.util.concurrent.Futures;
import io.airlift.concurrent.MoreFutures;
import io.qfc.format.expression.RowPredicate;
import io.qfc.metastore.manifest.DataFile;
import io.qfc.plugin.plan.Plan;
import io.qfc.plugin.plan.SerializedStatistics;
import io.qfc.plugin.plan.SplitWork;
import io.qfc.plugin.read.SnapshotScan;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.concurrent.Future;
import java.util.function.Supplier;

/// Generates the splits of a top-N, best first, so that later ones find a tight threshold on their node.
final class TopNSplitGenerator
        implements SplitGenerator
{
    /// The files that one batch takes. It reads the footers of the large ones all at once.
    private static final int FILES_PER_BATCH = 32;
    /// A split opens its files one after another.
    private static final int MAX_FILES_PER_SPLIT = 8;

    private final FileSplitter splitter;
    private final Executor executor;
    private final Supplier<TopNCandidates> candidates;

    /// @param files those that the pushed filter does not rule out
    TopNSplitGenerator(SnapshotScan scan, Plan.TopN plan, Iterator<DataFile> files, FileSplitter splitter, Executor executor)
    {
        this.splitter = splitter;
        this.executor = executor;
        this.candidates = Suppliers.memoize(() -> new TopNCandidates(scan, plan, files, splitter));
    }

    @Override
    public void generate(SplitQueue queue, int wantedSplits, RowPredicate dynamicFilter)
    {
        TopNCandidates source = candidates.get();
        List<Future<List<TopNCandidates.Candidate>>> divisions = new ArrayList<>();
        long splits = 0;
        long rows = 0;
        while (source.hasNextFile() && divisions.size() < FILES_PER_BATCH) {
            TopNCandidates.Candidate file = source.nextFile();
            boolean large = file.rows().length() > file.splitRows();
            divisions.add(large ? Futures.submit(() -> source.divide(file), executor) : Futures.immediateFuture(List.of(file)));
            splits += Math.ceilDiv(file.rows().length(), file.splitRows());
            rows += file.rows().length();
        }

        List<TopNCandidates.Candidate> kept = source.narrow(divisions.stream().flatMap(division -> MoreFutures.getFutureValue(division).stream()).toList());
        bundle(kept, queue);
        queue.countTakenFiles(kept.stream().map(candidate -> candidate.file().name()).distinct().count());
        queue.countSkipped(splits - kept.size(), rows - kept.stream().mapToLong(candidate -> candidate.rows().length()).sum());
        if (!source.hasNextFile()) {
            queue.endListing();
        }
    }

    /// Joins neighbours in the order into splits of about a driver's worth.
    private void bundle(List<TopNCandidates.Candidate> ordered, SplitQueue queue)
    {
        List<SplitWork.TopNRanges.Part> parts = new ArrayList<>();
        double load = 0;
        for (TopNCandidates.Candidate candidate : ordered) {
            double share = (double) candidate.rows().length() / candidate.splitRows();
            if (!parts.isEmpty() && (load + share > 1 || parts.size() == MAX_FILES_PER_SPLIT)) {
                queue.add(new SplitWork.TopNRanges(parts));
                parts.clear();
                load = 0;
            }
            parts.add(new SplitWork.TopNRanges.Part(splitter.range(candidate.file(), candidate.rows()), SerializedStatistics.of(candidate.statistics())));
            load += share;
        }
        if (!parts.isEmpty()) {
            queue.add(new SplitWork.TopNRanges(parts));
        }
    }
}
