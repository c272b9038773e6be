package io.qfc.plugin.read;

import io.qfc.format.array.RecordBatch;
import io.qfc.format.layout.RowRange;
import io.qfc.format.scan.RangeScan;
import io.qfc.format.scan.ScanBatch;
import io.qfc.metastore.manifest.DataFile;
import io.qfc.metastore.table.Snapshot;
import io.qfc.plugin.error.Cancellation;
import io.qfc.plugin.plan.QfcColumnHandle;
import io.qfc.plugin.plan.ScanFilter;
import io.qfc.plugin.plan.SplitFile;
import io.qfc.plugin.transaction.TableFiles;

import java.io.IOException;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;

/// A scan as the coordinator sees it while it plans and makes splits: together with the files of its snapshot. Thread-safe.
public final class SnapshotScan
{
    private final TableScan scan;
    private final TableFiles files;
    private final Cancellation cancellation = new Cancellation();

    SnapshotScan(TableScan scan, TableFiles files)
    {
        this.scan = scan;
        this.files = files;
    }

    public TableScan tableScan()
    {
        return scan;
    }

    public Snapshot snapshot()
    {
        return files.snapshot();
    }

    /// Ends the listing of this scan's files.
    public Cancellation cancellation()
    {
        return cancellation;
    }

    /// The files that may hold a row that passes the scan's filter.
    public Iterator<DataFile> matchingFiles()
    {
        return files.list(scan.filter(), scan.plan().filter().paths(), cancellation);
    }

    /// The files that may hold a row that passes another filter.
    public Iterator<DataFile> matchingFiles(ScanFilter filter)
    {
        return files.list(scan.compiler().compile(filter), filter.paths(), cancellation);
    }

    /// Those of some of the snapshot's files that pass the scan's filter on `$path`.
    public Iterator<DataFile> withMatchingPaths(Iterator<DataFile> candidates)
    {
        return files.withPaths(candidates, scan.plan().filter().paths());
    }

    public SplitFile describe(DataFile file)
    {
        return SplitFile.of(file, files.location(file), scan.definition());
    }

    /// Opens a file for one thread. The caller closes it.
    public OpenFile open(DataFile file)
    {
        cancellation.check();
        return scan.open(describe(file));
    }

    /// Gives `consumer` all live rows of a file, in their order.
    public void readRows(DataFile file, List<QfcColumnHandle.Stored> columns, RowConsumer consumer)
            throws IOException
    {
        try (OpenFile open = open(file)) {
            RangeScan rows = open.scan(open.request(columns.stream().map(open::column).toList()), RowRange.of(0, file.rowCount()));
            while (!rows.isFinished()) {
                Optional<ScanBatch> batch = rows.nextLarge();
                if (batch.isPresent()) {
                    consumer.accept(batch.orElseThrow().load());
                }
            }
        }
    }

    @FunctionalInterface
    public interface RowConsumer
    {
        void accept(RecordBatch rows)
                throws IOException;
    }
}
