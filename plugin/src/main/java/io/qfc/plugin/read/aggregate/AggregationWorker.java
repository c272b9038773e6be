package io.qfc.plugin.read.aggregate;

import com.google.common.collect.Streams;
import io.airlift.log.Logger;
import io.qfc.format.array.RecordBatch;
import io.qfc.format.compute.aggregate.Aggregation;
import io.qfc.format.compute.aggregate.GroupTable;
import io.qfc.format.scan.ScanBatch;
import io.qfc.format.statistics.ColumnStatistics;
import io.qfc.plugin.plan.AggregationInput;
import io.qfc.plugin.plan.KeyRange;
import io.qfc.plugin.plan.SerializedStatistics;
import org.jspecify.annotations.Nullable;

import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/// One thread's part in a pass: it fills a table from the morsels that it is given.
///
/// Rows whose result is to be cached go to a table of their own first. That is merged into the main one when the thread
/// moves on to other rows, and so once for each file and not for each morsel.
final class AggregationWorker
        implements MorselScanner.Sink
{
    private static final Logger LOG = Logger.get(AggregationWorker.class);

    private final Aggregation aggregation;
    private final GroupTable table;
    private final MorselScanner scanner;
    private final Predicate<AggregationWorker> afterStep;
    private @Nullable Share share;
    private volatile long tableBytes;
    private volatile long scanBytes;

    /// What this thread has computed of a pending result.
    private static final class Share
    {
        private final PendingResult result;
        private final GroupTable table;
        private int morselCount;

        Share(PendingResult result, GroupTable table)
        {
            this.result = result;
            this.table = table;
        }
    }

    /// @param afterStep returns whether the pass goes on; if it does not, the worker is given no further morsel
    AggregationWorker(AggregationPass.Input input, Optional<KeyRange> keyRange, GroupTable table, Predicate<AggregationWorker> afterStep)
    {
        this.aggregation = input.compiled().aggregation();
        this.table = table;
        this.scanner = new MorselScanner(input, keyRange);
        this.afterStep = afterStep;
    }

    void addStatistics(AggregationInput.Statistics statistics)
    {
        List<ColumnStatistics> columns = Streams.zip(statistics.columns().stream(), aggregation.inputTypes().stream(), SerializedStatistics::read).toList();
        table.add(statistics.rowCount(), columns::get);
        tableBytes = table.retainedBytes();
    }

    void process(Morsel morsel)
            throws IOException
    {
        switch (morsel) {
            case Morsel.Cached(RecordBatch state) -> {
                endShare();
                addState(state);
            }
            case Morsel.Rows rows -> {
                beginShare(rows.result().filter(PendingResult::isWanted).orElse(null));
                scanner.scan(rows, this);
                if (share != null) {
                    share.morselCount++;
                }
            }
        }
    }

    private void beginShare(@Nullable PendingResult result)
    {
        if (share != null && share.result != result) {
            endShare();
        }
        if (share == null && result != null) {
            share = new Share(result, new GroupTable(aggregation));
        }
    }

    /// Must not be called once the pass has been stopped, since the last morsel may then be incomplete.
    void endShare()
    {
        if (share == null) {
            return;
        }
        RecordBatch state = share.table.exportState();
        table.mergeState(aggregation, state);
        if (share.result.isWanted()) {
            share.result.add(aggregation, state, share.morselCount);
        }
        share = null;
        tableBytes = table.retainedBytes();
    }

    @Override
    public boolean addRows(Optional<ScanBatch> batch)
    {
        batch.ifPresent(currentTable()::add);
        return endStep();
    }

    @Override
    public boolean addState(RecordBatch state)
    {
        currentTable().mergeState(aggregation, state);
        return endStep();
    }

    private boolean endStep()
    {
        if (share != null) {
            share.result.reportTableSize(share.table.retainedBytes());
            if (!share.result.isWanted()) {
                endShare();
            }
        }
        scanBytes = scanner.retainedBytes() + (share == null ? 0 : share.table.retainedBytes());
        tableBytes = table.retainedBytes();
        return afterStep.test(this);
    }

    private GroupTable currentTable()
    {
        return share == null ? table : share.table;
    }

    /// It lacks the share until that has ended.
    GroupTable table()
    {
        return table;
    }

    /// Any thread may ask.
    long tableBytes()
    {
        return tableBytes;
    }

    /// Any thread may ask.
    long retainedBytes()
    {
        return tableBytes + scanBytes;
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
