package io.qfc.plugin.read.aggregate;

import com.google.common.collect.Streams;
import io.airlift.log.Logger;
import io.qfc.format.compute.aggregate.GroupTable;
import io.qfc.format.compute.aggregate.MultiPassAggregation;
import io.qfc.format.scan.ScanBatch;
import io.qfc.format.schema.DataType;
import io.qfc.format.statistics.ColumnStatistics;
import io.qfc.plugin.expression.CompiledAggregation;
import io.qfc.plugin.plan.AggregationInput;
import io.qfc.plugin.plan.SerializedStatistics;
import io.qfc.plugin.plan.SplitWork;
import io.qfc.plugin.read.DynamicFilterFeed;
import io.qfc.plugin.read.ScanMetrics;
import io.qfc.plugin.read.TableScan;

import java.io.IOException;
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
    private static final Logger LOG = Logger.get(AggregationPass.class);
    private static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();

    private final Input input;
    private final Executor pool;
    private final MorselQueue queue;
    /// The driver's first.
    private final List<Worker> workers;
    private final CompletableFuture<?> ended;
    private int steps;

    /// What all the passes of a split have in common.
    ///
    /// @param morsels of the split's files
    /// @param groupLimit a pass may stop when it has this many groups
    record Input(
            TableScan scan,
            CompiledAggregation compiled,
            SplitWork.Groups split,
            List<Morsel> morsels,
            int threads,
            Supplier<DynamicFilterFeed> dynamicFilters,
            long groupLimit,
            ScanUsage usage) {}

    AggregationPass(Input input, Supplier<GroupTable> tables, Executor pool)
    {
        this.input = input;
        this.pool = pool;
        this.queue = new MorselQueue(input.morsels());
        this.workers = Stream.generate(() -> new Worker(tables.get(), new MorselScanner(input))).limit(Math.clamp(input.morsels().size(), 1, input.threads())).toList();

        this.ended = queue.idle().whenComplete((_, _) -> workers.forEach(Worker::closeFile));

        Worker driver = workers.getFirst();
        for (AggregationInput part : input.split().inputs()) {
            switch (part) {
                case AggregationInput.Statistics statistics -> addStatistics(driver.table, statistics);
                // Files are in the queue, as morsels.
                case AggregationInput.Scan _ -> {}
            }
        }
        driver.tableBytes = driver.table.retainedBytes();
    }

    private void addStatistics(GroupTable table, AggregationInput.Statistics statistics)
    {
        List<DataType> types = input.compiled().aggregation().inputTypes();
        List<ColumnStatistics> columns = Streams.zip(statistics.columns().stream(), types.stream(), SerializedStatistics::read).toList();
        table.add(statistics.rowCount(), columns::get);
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

    /// Only once the pass has ended.
    List<GroupTable> tables()
    {
        return workers.stream().map(worker -> worker.table).toList();
    }

    long retainedBytes()
    {
        return workers.stream().mapToLong(worker -> worker.tableBytes + worker.scanBytes).sum();
    }

    /// Goes to the back of the pool's queue after each morsel, so that queries take turns.
    private void help(Worker worker)
    {
        if (work(worker, true)) {
            pool.execute(() -> help(worker));
        }
    }

    private boolean work(Worker worker, boolean inPool)
    {
        Optional<Morsel> morsel = queue.take();
        if (morsel.isEmpty()) {
            return false;
        }
        long startNanos = THREADS.getCurrentThreadCpuTime();
        try {
            worker.scanner.scan(morsel.orElseThrow(), batch -> aggregate(worker, batch));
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
    private boolean aggregate(Worker worker, Optional<ScanBatch> batch)
    {
        batch.ifPresent(worker.table::add);
        worker.scanBytes = worker.scanner.retainedBytes();
        checkSize(worker);
        return queue.stopped().isEmpty();
    }

    private void checkSize(Worker worker)
    {
        worker.tableBytes = worker.table.retainedBytes();
        long tableBytes = 0;
        for (Worker each : workers) {
            tableBytes += each.tableBytes;
        }
        if (worker.table.groupCount() >= input.groupLimit()) {
            queue.stop(new MorselQueue.Stop.LimitReached());
        }
        else if (tableBytes > input.split().memoryBytes() && MultiPassAggregation.isDivisible(worker.table)) {
            queue.stop(new MorselQueue.Stop.Overflow(queue.progress()));
        }
    }

    private static final class Worker
    {
        private final GroupTable table;
        private final MorselScanner scanner;
        private volatile long tableBytes;
        private volatile long scanBytes;

        Worker(GroupTable table, MorselScanner scanner)
        {
            this.table = table;
            this.scanner = scanner;
        }

        /// The file has only been read, so a failure to close it loses nothing.
        void closeFile()
        {
            try {
                scanner.close();
            }
            catch (IOException | RuntimeException e) {
                LOG.warn(e, "Cannot close a data file");
            }
            scanBytes = 0;
        }
    }
}
