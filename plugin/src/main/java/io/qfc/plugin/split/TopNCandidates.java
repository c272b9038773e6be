package io.qfc.plugin.split;

import io.qfc.format.compute.sort.SortKey;
import io.qfc.format.compute.topn.SortBound;
import io.qfc.format.expression.Expression;
import io.qfc.format.expression.RowPredicate;
import io.qfc.format.expression.Verdict;
import io.qfc.format.layout.LayoutStrategies;
import io.qfc.format.layout.RowRange;
import io.qfc.format.scan.FieldReaders;
import io.qfc.format.statistics.ColumnStatistics;
import io.qfc.metastore.definition.TableDefinition;
import io.qfc.metastore.manifest.DataFile;
import io.qfc.metastore.table.Pruner;
import io.qfc.plugin.plan.Plan;
import io.qfc.plugin.plan.QfcColumnHandle;
import io.qfc.plugin.plan.SortColumn;
import io.qfc.plugin.read.OpenFile;
import io.qfc.plugin.read.SnapshotScan;
import io.qfc.plugin.read.TableScan;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.stream.Stream;

/// Finds the rows of a table that statistics leave a chance to be among the first of a top-N, best first.
///
/// Rows that are certain to pass the filter give a cutoff on the first key: at least N of them sort at or before it, so
/// rows that all sort after it cannot be in the top N. Those are dropped, first by file and then by range within large files.
final class TopNCandidates
{
    /// The rows of a split, where they have bounds and need no filtering. Such a split reads only a few zones of keys, and
    /// knows its best rows before it decodes any, so smaller splits would only decode more rows in vain.
    private static final long UNFILTERED_SPLIT_ROWS = 128L * LayoutStrategies.ALIGNMENT_ROWS;

    private final SnapshotScan scan;
    private final FileSplitter splitter;
    private final int count;
    private final SortKey key;
    private final Expression keyValue;
    private final Queue<Candidate> files = new PriorityQueue<>(Comparator.comparing(Candidate::best));
    private Optional<SortBound> cutoff;

    /// @param statistics of the first key
    /// @param best no row sorts before this
    /// @param certainRows how many of the rows are certain to be live and to pass the filter
    /// @param splitRows how many rows of its kind make a split
    record Candidate(DataFile file, RowRange rows, ColumnStatistics statistics, SortBound best, long certainRows, long splitRows) {}

    /// Takes all of `matching`, the files that the filter does not rule out.
    TopNCandidates(SnapshotScan scan, Plan.TopN plan, Iterator<DataFile> matching, FileSplitter splitter)
    {
        TableScan tableScan = scan.tableScan();
        SortColumn firstKey = plan.keys().getFirst();
        this.scan = scan;
        this.splitter = splitter;
        this.count = plan.count();
        this.key = firstKey.at(0);
        this.keyValue = tableScan.compiler().compile(((QfcColumnHandle.FromFields) firstKey.column()).expression());

        Pruner pruner = new Pruner(tableScan.definition(), tableScan.filter());
        matching.forEachRemaining(file -> files.add(wholeFile(file, pruner.judge(file) == Verdict.ALL)));
        this.cutoff = cutoffOf(files);
    }

    private Candidate wholeFile(DataFile file, boolean allPass)
    {
        TableDefinition table = scan.snapshot().definition();
        ColumnStatistics statistics = keyValue.statistics(path -> file.statistics(table, table.fileSchema().idAt(path)), file.liveRowCount());
        boolean bounded = statistics.min().boundValue().isPresent() || statistics.isAllNull();
        long filteredSplitRows = Math.ceilDiv(splitter.targetRows(file), LayoutStrategies.ALIGNMENT_ROWS) * LayoutStrategies.ALIGNMENT_ROWS;
        return new Candidate(
                file,
                RowRange.of(0, file.rowCount()),
                statistics,
                SortBound.earliest(key, statistics),
                allPass ? file.liveRowCount() : 0,
                allPass && bounded ? UNFILTERED_SPLIT_ROWS : filteredSplitRows);
    }

    boolean hasNextFile()
    {
        return !files.isEmpty() && mayWin(files.element());
    }

    Candidate nextFile()
    {
        return files.remove();
    }

    /// Cuts a file into ranges of a split's size, without those that the filter rules out. It reads zone maps, and is thread-safe.
    List<Candidate> divide(Candidate whole)
    {
        DataFile file = whole.file();
        try (OpenFile open = scan.open(file)) {
            FieldReaders readers = open.readers();
            RowPredicate filter = open.rewrite(scan.tableScan().filter());
            Expression value = open.rewrite(keyValue);
            List<Candidate> ranges = new ArrayList<>();
            for (long start = 0; start < file.rowCount(); start += whole.splitRows()) {
                scan.cancellation().check();
                RowRange rows = new RowRange(start, Math.min(file.rowCount(), start + whole.splitRows()));
                Verdict verdict = readers.prune(filter, rows);
                if (verdict != Verdict.NONE) {
                    ColumnStatistics statistics = value.statistics(path -> readers.get(path).statistics(rows), rows.length());
                    long certainRows = verdict == Verdict.ALL ? Math.max(0, rows.length() - file.deletedRowCount()) : 0;
                    ranges.add(new Candidate(file, rows, statistics, SortBound.earliest(key, statistics), certainRows, whole.splitRows()));
                }
            }
            return ranges;
        }
        catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /// Tightens the cutoff by the certain rows of these disjoint candidates, and returns those that still have a chance, best first.
    List<Candidate> narrow(List<Candidate> candidates)
    {
        cutoff = Stream.concat(cutoff.stream(), cutoffOf(candidates).stream()).min(Comparator.naturalOrder());
        return candidates.stream().filter(this::mayWin).sorted(Comparator.comparing(Candidate::best)).toList();
    }

    private Optional<SortBound> cutoffOf(Collection<Candidate> candidates)
    {
        return SortBound.cutoff(
                candidates.stream()
                        .filter(candidate -> candidate.certainRows() > 0)
                        .flatMap(candidate -> SortBound.upperBounds(key, candidate.statistics().subset(candidate.certainRows())).stream())
                        .toList(),
                count);
    }

    private boolean mayWin(Candidate candidate)
    {
        return cutoff.isEmpty() || candidate.best().compareTo(cutoff.orElseThrow()) <= 0;
    }
}
