package io.qfc.plugin.split;

import com.google.common.util.concurrent.Futures;
import io.airlift.concurrent.MoreFutures;
import io.qfc.format.expression.RowPredicate;
import io.qfc.format.expression.Verdict;
import io.qfc.format.layout.LayoutStrategies;
import io.qfc.metastore.manifest.DataFile;
import io.qfc.metastore.table.Pruner;
import io.qfc.plugin.read.TableScan;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.concurrent.Future;

/// Generates the splits of a plain scan, as the listing of its files goes on.
final class RangeSplitGenerator
        implements SplitGenerator
{
    /// The footers that one batch reads, all at once.
    private static final int MAX_FOOTERS_PER_BATCH = 16;

    private final TableScan scan;
    private final Iterator<DataFile> files;
    private final FileSplitter splitter;
    private final Executor executor;
    private final Pruner staticPruner;
    /// How many rows a limit still needs, beyond those that earlier splits are sure to return.
    private long rowsWanted;

    /// @param files those that the pushed filter does not rule out
    /// @param limit [Long#MAX_VALUE] if there is none
    RangeSplitGenerator(TableScan scan, Iterator<DataFile> files, long limit, FileSplitter splitter, Executor executor)
    {
        this.scan = scan;
        this.files = files;
        this.splitter = splitter;
        this.executor = executor;
        this.staticPruner = new Pruner(scan.definition(), scan.filter());
        this.rowsWanted = limit;
    }

    @Override
    public void generate(SplitQueue queue, int wantedSplits, RowPredicate dynamicFilter)
    {
        if (dynamicFilter.equals(RowPredicate.FALSE)) {
            queue.endListing();
            return;
        }
        Pruner dynamicPruner = new Pruner(scan.definition(), dynamicFilter);
        RowPredicate filter = RowPredicate.and(List.of(scan.filter(), dynamicFilter));
        List<Future<FileSplitter.Splits>> divisions = new ArrayList<>();
        int footers = 0;
        while (hasMoreFiles() && divisions.size() < wantedSplits && footers < MAX_FOOTERS_PER_BATCH) {
            DataFile file = files.next();
            if (dynamicPruner.judge(file) == Verdict.NONE) {
                continue;
            }
            long rowsNeeded = claimRows(file);
            if (rowsNeeded <= LayoutStrategies.ALIGNMENT_ROWS && rowsNeeded < file.rowCount()) {
                divisions.add(Futures.immediateFuture(splitter.prefix(file, rowsNeeded)));
            }
            else if (splitter.isDivisible(file)) {
                divisions.add(Futures.submit(() -> splitter.divide(file, filter), executor));
                footers++;
            }
            else {
                divisions.add(Futures.immediateFuture(splitter.prefix(file, file.rowCount())));
            }
        }

        queue.countTakenFiles(divisions.size());
        for (Future<FileSplitter.Splits> division : divisions) {
            FileSplitter.Splits splits = MoreFutures.getFutureValue(division);
            splits.splits().forEach(queue::add);
            queue.countSkipped(splits.skippedSplits(), splits.skippedRows());
        }
        if (!hasMoreFiles()) {
            queue.endListing();
        }
    }

    private boolean hasMoreFiles()
    {
        return rowsWanted > 0 && files.hasNext();
    }

    /// Counts against the limit the rows that the file is sure to return, and says how many of its first rows have to be read.
    private long claimRows(DataFile file)
    {
        if (rowsWanted == Long.MAX_VALUE || staticPruner.judge(file) != Verdict.ALL) {
            return file.rowCount();
        }
        long claimed = Math.min(rowsWanted, file.liveRowCount());
        rowsWanted -= claimed;
        return claimed + file.deletedRowCount();
    }
}
