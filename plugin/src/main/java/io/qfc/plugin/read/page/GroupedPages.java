package io.qfc.plugin.read.page;

import io.qfc.format.array.RecordBatch;
import io.qfc.format.compute.aggregate.RowGrouper;
import io.qfc.format.scan.RangeScan;
import io.qfc.format.scan.ScanBatch;
import io.qfc.metastore.definition.TableDefinition;
import io.qfc.plugin.plan.PageGrouping;
import io.qfc.plugin.plan.QfcColumnHandle;
import io.qfc.plugin.type.TypeMapping;
import io.trino.spi.connector.SourcePage;
import org.jspecify.annotations.Nullable;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/// The pages of a split whose rows the engine is going to aggregate. The engine looks up one key for a whole page of
/// run-length blocks, and each combination once for a page of small dictionaries, so a [RowGrouper] makes such pages.
final class GroupedPages
        implements PageStream
{
    /// A short window stays in a core's cache, but the engine pays for each group of each window. So a window ends when
    /// it has so many rows for each group, within these limits.
    private static final int WINDOW_ROWS_PER_GROUP = 4096;
    private static final int MIN_WINDOW_ROWS = 1 << 16;
    private static final int MAX_WINDOW_ROWS = 1 << 20;
    private static final long MAX_WINDOW_BYTES = 8 << 20;
    /// The engine works on dictionaries only if they have no more combinations than this.
    private static final int MAX_GROUPS = Short.MAX_VALUE;

    private final PageScan pages;
    private final List<QfcColumnHandle> columns;
    private final Function<ScanBatch, Optional<List<Integer>>> keyChooser;
    private final Deque<RecordBatch> ready = new ArrayDeque<>();

    private boolean started;
    /// Null before the first batch, and once grouping is known not to pay.
    private @Nullable RowGrouper grouper;
    private long readyBytes;
    private long rowsGrouped;

    private GroupedPages(PageScan pages, List<QfcColumnHandle> columns, Function<ScanBatch, Optional<List<Integer>>> keyChooser)
    {
        this.pages = pages;
        this.columns = columns;
        this.keyChooser = keyChooser;
    }

    /// The pages of the scan, grouped if they may be.
    static PageStream of(PageScan pages, PageGrouping grouping, List<QfcColumnHandle> columns, TableDefinition table)
    {
        Optional<List<Integer>> known = GroupingKeys.known(grouping, columns);
        if (known.isPresent() && !columns.contains(QfcColumnHandle.ROW_ID)) {
            return new GroupedPages(pages, columns, _ -> known);
        }
        if (grouping.mayGuess() && GroupingKeys.mayBeAggregated(columns, table)) {
            return new GroupedPages(pages, columns, batch -> GroupingKeys.guess(columns, batch));
        }
        return pages;
    }

    @Override
    public Optional<SourcePage> next()
    {
        if (!ready.isEmpty()) {
            return Optional.of(pages.toPage(ready.remove()));
        }
        readyBytes = 0;
        Optional<ScanBatch> batch = pages.scan().nextLarge();
        if (!started && batch.isPresent()) {
            started = true;
            grouper = keyChooser.apply(batch.orElseThrow()).filter(_ -> isWorthGrouping(batch.orElseThrow())).map(this::newGrouper).orElse(null);
        }
        if (grouper == null) {
            return batch.map(pages::toPage);
        }
        Optional<RecordBatch> rows = batch.map(ScanBatch::load);
        // A batch may not overtake the rows of the window.
        if (grouper.rowCount() == 0 && rows.filter(grouper::isGrouped).isPresent()) {
            rowsGrouped += rows.orElseThrow().rowCount();
            return rows.map(pages::toPage);
        }
        rows.ifPresent(grouper::add);
        drainIfDue(grouper);
        return Optional.ofNullable(ready.poll()).map(pages::toPage);
    }

    /// A split of one short batch takes the engine no time anyway.
    private boolean isWorthGrouping(ScanBatch first)
    {
        return !pages.scan().isFinished() || first.rowCount() > RangeScan.BATCH_ROWS;
    }

    private RowGrouper newGrouper(List<Integer> keys)
    {
        return new RowGrouper(columns.stream().map(column -> TypeMapping.toStorageType(column.type())).toList(), keys);
    }

    private void drainIfDue(RowGrouper window)
    {
        boolean tooManyGroups = window.groupCount() > MAX_GROUPS;
        int wantedRows = Math.clamp((long) WINDOW_ROWS_PER_GROUP * window.groupCount(), MIN_WINDOW_ROWS, MAX_WINDOW_ROWS);
        boolean isFull = window.rowCount() >= wantedRows || window.retainedBytes() >= MAX_WINDOW_BYTES;
        if (window.rowCount() > 0 && (isFull || tooManyGroups || pages.scan().isFinished())) {
            rowsGrouped += window.rowCount();
            readyBytes = window.retainedBytes();
            ready.addAll(window.drain());
        }
        if (tooManyGroups) {
            grouper = null;
        }
    }

    @Override
    public boolean isFinished()
    {
        return ready.isEmpty() && pages.isFinished() && (grouper == null || grouper.rowCount() == 0);
    }

    /// A window is copied as it is drained.
    @Override
    public long retainedBytes()
    {
        return pages.retainedBytes() + 2 * readyBytes + (grouper == null ? 0 : grouper.retainedBytes());
    }

    @Override
    public long rowsGrouped()
    {
        return rowsGrouped;
    }
}
