package io.qfc.plugin.read.aggregate;

import io.qfc.format.compute.aggregate.GroupTable;
import io.qfc.format.compute.aggregate.MultiPassAggregation;
import io.qfc.plugin.expression.CompiledAggregation;
import io.qfc.plugin.plan.AggregationInput;
import io.qfc.plugin.plan.KeyRange;
import io.qfc.plugin.plan.SplitWork;
import io.qfc.plugin.read.DynamicFilterFeed;
import io.qfc.plugin.read.ScanMetrics;
import io.qfc.plugin.read.TableScan;

import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Supplier;
import java.util.stream.Stream;

/// One pass over a split's input. The driver's thread and some of the pool's each fill a table
/// from the morsels that they take.
final class AggregationPass
{
    private static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();

    private final Input input;
    private final Executor pool;
    private final MorselQueue queue;
    /// The driver's first.
    private final List<AggregationWorker> workers;
    private final CompletableFuture<?> ended;
    private int steps;

    /// What all the passes of a split have in common.
    ///
    /// @param groupLimit a pass may stop when it has this many groups
    record Input(
            TableScan scan,
            CompiledAggregation compiled,
            SplitWork.Groups split,
            int threads,
            long minMorselRows,
            Supplier<DynamicFilterFeed> dynamicFilters,
            long groupLimit,
            ScanUsage usage) {}

    /// @param keyRange present if the pass keeps only the rows in it
    AggregationPass(Input input, Optional<KeyRange> keyRange, List<Morsel> morsels, Supplier<GroupTable> tables, Executor pool)
    {
        this.input = input;
        this.pool = pool;
        this.queue = new MorselQueue(morsels);
        this.workers = Stream.generate(() -> new AggregationWorker(input, keyRange, tables.get(), this::checkSize))
                .limit(Math.clamp(morsels.size(), 1, input.threads()))
                .toList();
        this.ended = queue.idle().whenComplete((_, _) -> workers.forEach(AggregationWorker::closeFile));
        for (AggregationInput part : input.split().inputs()) {
            switch (part) {
                case AggregationInput.Statistics statistics -> workers.getFirst().addStatistics(statistics);
                // Files are in the queue, as morsels.
                case AggregationInput.FromFile _ -> {}
            }
        }
    }

    /// Aggregates a morsel on the driver's thread; false if none is left.
    boolean advance()
    {
        // Under a limit the first morsel is often enough, so help is called only after it
        if (steps == (input.groupLimit() == Long.MAX_VALUE ? 0 : 1)) {
            workers.stream().skip(1).forEach(worker -> pool.execute(() -> help(worker)));
        }
        steps++;
        return work(workers.getFirst(), false);
    }

    MorselQueue queue()
    {
        return queue;
    }

    /// Completes when the queue is idle and the threads' files are closed.
    CompletableFuture<?> ended()
    {
        return ended;
    }

    /// Only once the pass has ended. If it has had all its input, this also stores the last results in the cache.
    List<GroupTable> takeTables()
    {
        if (queue.stopped().isEmpty()) {
            workers.forEach(AggregationWorker::endShare);
        }
        return workers.stream().map(AggregationWorker::table).toList();
    }

    long retainedBytes()
    {
        return workers.stream().mapToLong(AggregationWorker::retainedBytes).sum();
    }

    /// Goes to the back of the pool's queue after each morsel, so that queries take turns.
    private void help(AggregationWorker worker)
    {
        if (work(worker, true)) {
            pool.execute(() -> help(worker));
        }
    }

    private boolean work(AggregationWorker worker, boolean inPool)
    {
        Optional<Morsel> morsel = queue.take();
        if (morsel.isEmpty()) {
            return false;
        }
        long startNanos = THREADS.getCurrentThreadCpuTime();
        try {
            worker.process(morsel.orElseThrow());
        }
        catch (Throwable e) {
            // The driver rethrows it, errors included: a morsel must never go missing quietly
            queue.stop(new MorselQueue.Stop.Failure(e));
        }
        finally {
            if (inPool) {
                input.usage().add(ScanMetrics.WORKER_CPU_NANOS, THREADS.getCurrentThreadCpuTime() - startNanos);
            }
            queue.release();
        }
        return true;
    }

    /// Returns whether the pass goes on.
    private boolean checkSize(AggregationWorker worker)
    {
        long tableBytes = 0;
        for (AggregationWorker each : workers) {
            tableBytes += each.tableBytes();
        }
        if (worker.table().groupCount() >= input.groupLimit()) {
            queue.stop(new MorselQueue.Stop.NoMoreWanted());
        }
        else if (tableBytes > input.split().memoryBytes() && MultiPassAggregation.isDivisible(worker.table())) {
            queue.stop(new MorselQueue.Stop.Overflow(queue.progress()));
        }
        return queue.stopped().isEmpty();
    }
}
