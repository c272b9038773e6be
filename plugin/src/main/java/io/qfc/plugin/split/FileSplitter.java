package io.qfc.plugin.split;

import io.qfc.format.container.FormatVersion;
import io.qfc.format.expression.RowPredicate;
import io.qfc.format.expression.Verdict;
import io.qfc.format.file.Arrangement;
import io.qfc.format.layout.LayoutStrategies;
import io.qfc.format.layout.RowRange;
import io.qfc.format.scan.FieldReaders;
import io.qfc.metastore.manifest.DataFile;
import io.qfc.plugin.metadata.property.FileProperties;
import io.qfc.plugin.plan.SplitFile;
import io.qfc.plugin.plan.SplitWork;
import io.qfc.plugin.read.OpenFile;
import io.qfc.plugin.read.SnapshotScan;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;

/// Divides a file into splits: its row groups, or else runs of chunks that are worth a driver's while.
final class FileSplitter
{
    /// A split of fewer rows costs more to schedule than it gains in balance.
    private static final long MIN_SPLIT_ROWS = 2L * LayoutStrategies.ALIGNMENT_ROWS;

    private final SnapshotScan scan;
    private final long balancedRows;
    private final long maxSplitBytes;

    /// @param balancedRows the size of split that would spread the table evenly over the cluster
    FileSplitter(SnapshotScan scan, long balancedRows, long maxSplitBytes)
    {
        this.scan = scan;
        this.balancedRows = Math.max(MIN_SPLIT_ROWS, balancedRows);
        this.maxSplitBytes = Math.max(1, maxSplitBytes);
    }

    /// Whether the file may be worth several splits. Only then is its footer read.
    boolean isDivisible(DataFile file)
    {
        return file.formatVersion() == FormatVersion.V1.number()
                || FileProperties.layout(scan.snapshot().definition()) == Arrangement.ROW_GROUPS
                || file.rowCount() > targetRows(file);
    }

    /// One split of the file's first `rowCount` rows.
    Splits prefix(DataFile file, long rowCount)
    {
        return new Splits(List.of(range(file, new RowRange(0, rowCount))), 0, 0);
    }

    /// The splits in which zone maps leave room for a row that passes `filter`.
    Splits divide(DataFile file, RowPredicate filter)
    {
        try (OpenFile open = scan.open(file)) {
            FieldReaders readers = open.readers();
            RowPredicate fileFilter = open.rewrite(filter);
            List<SplitWork.FileRange> splits = new ArrayList<>();
            List<RowRange> ranges = open.split(targetRows(file));
            long skippedRows = 0;
            for (RowRange rows : ranges) {
                scan.cancellation().check();
                if (readers.prune(fileFilter, rows) == Verdict.NONE) {
                    skippedRows += rows.length();
                }
                else {
                    splits.add(range(file, open.file(), rows));
                }
            }
            return new Splits(splits, ranges.size() - splits.size(), skippedRows);
        }
        catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    long targetRows(DataFile file)
    {
        double rowsPerByte = (double) file.rowCount() / file.sizeBytes();
        return Math.clamp((long) (maxSplitBytes * rowsPerByte), 1, balancedRows);
    }

    SplitWork.FileRange range(DataFile file, RowRange rows)
    {
        return range(file, scan.describe(file), rows);
    }

    private SplitWork.FileRange range(DataFile file, SplitFile described, RowRange rows)
    {
        double bytes = (double) file.sizeBytes() * rows.length() / file.rowCount();
        OptionalInt bucket = scan.tableScan().plan().buckets().stream().mapToInt(buckets -> buckets.bucketOf(file)).findFirst();
        return new SplitWork.FileRange(described, rows.start(), rows.end(), bytes / maxSplitBytes, bucket);
    }

    record Splits(List<SplitWork.FileRange> splits, long skippedSplits, long skippedRows) {}
}
