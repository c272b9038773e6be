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
import io.qfc.plugin.handle.Ordering;
import io.qfc.plugin.read.OpenFile;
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

/// Finds the rows of a table that statistics leave a chance to be among the first of an ordering, best first.
///
/// Rows that are sure to pass the filter give a cutoff on the first key: a place that enough of them
/// reach. What lies wholly past it is dropped, first by file, and then by range within large files.
final class Contenders
{
    /// One driver searches so many rows that have bounds and need no filtering. It knows their winners before it
    /// decodes any, which splits of fewer rows would not, and has only a few zones of keys to read.
    static final long UNFILTERED_SPLIT_ROWS = 128L * LayoutStrategies.ALIGNMENT_ROWS;

    private final TableScan scan;
    private final FileSplitter splitter;
    private final int limit;
    private final SortKey key;
    private final Expression keyValue;
    private final Queue<Contender> files = new PriorityQueue<>(Comparator.comparing(Contender::best));
    private Optional<SortBound> cutoff;

    /// @param statistics of the first key
    /// @param sureRows how many of the rows are certain to be live and to pass the filter
    /// @param splitRows how many rows of its kind make a split
    record Contender(DataFile file, RowRange rows, ColumnStatistics statistics, SortBound best, long sureRows, long splitRows) {}

    /// Reads all of `candidates`, the files that the filter does not rule out.
    Contenders(TableScan scan, Iterator<DataFile> candidates, FileSplitter splitter)
    {
        this.scan = scan;
        this.splitter = splitter;
        Ordering ordering = scan.table().pushdown().ordering().orElseThrow();
        this.limit = ordering.limit();
        this.key = ordering.keys().getFirst().at(0);
        this.keyValue = scan.expressions().compile(ordering.keys().getFirst().column());

        Pruner pruner = new Pruner(scan.table().definition(), scan.filter());
        candidates.forEachRemaining(file -> files.add(wholeFile(file, pruner.judge(file) == Verdict.ALL)));
        this.cutoff = cutoffOf(files);
    }

    private Contender wholeFile(DataFile file, boolean allPass)
    {
        TableDefinition table = scan.table().definition();
        ColumnStatistics statistics = keyValue.statistics(path -> file.statistics(table, table.fileSchema().idAt(path)), file.liveRowCount());
        boolean bounded = statistics.min().boundValue().isPresent() || statistics.isAllNull();
        long splitRows = allPass && bounded ? UNFILTERED_SPLIT_ROWS : Math.ceilDiv(splitter.targetRows(file), LayoutStrategies.ALIGNMENT_ROWS) * LayoutStrategies.ALIGNMENT_ROWS;
        return new Contender(file, RowRange.of(0, file.rowCount()), statistics, SortBound.earliest(key, statistics), allPass ? file.liveRowCount() : 0, splitRows);
    }

    boolean hasNextFile()
    {
        return !files.isEmpty() && admits(files.element());
    }

    Contender nextFile()
    {
        return files.remove();
    }

    /// Cuts a file into ranges of a split's size, without those that the filter rules out. It reads zone maps, and is thread-safe.
    List<Contender> divide(Contender whole)
    {
        DataFile file = whole.file();
        try (OpenFile open = scan.open(scan.describe(file))) {
            FieldReaders readers = open.readers();
            RowPredicate filter = open.rewrite(scan.filter());
            Expression value = open.rewrite(keyValue);
            List<Contender> ranges = new ArrayList<>();
            for (long start = 0; start < file.rowCount(); start += whole.splitRows()) {
                RowRange rows = new RowRange(start, Math.min(file.rowCount(), start + whole.splitRows()));
                Verdict verdict = readers.prune(filter, rows);
                if (verdict != Verdict.NONE) {
                    ColumnStatistics statistics = value.statistics(path -> readers.get(path).statistics(rows), rows.length());
                    long sureRows = verdict == Verdict.ALL ? Math.max(0, rows.length() - file.deletedRowCount()) : 0;
                    ranges.add(new Contender(file, rows, statistics, SortBound.earliest(key, statistics), sureRows, whole.splitRows()));
                }
            }
            return ranges;
        }
        catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /// Tightens the cutoff by what these disjoint contenders promise, and returns those that still have a chance, best first.
    List<Contender> narrow(List<Contender> contenders)
    {
        cutoff = Stream.concat(cutoff.stream(), cutoffOf(contenders).stream()).min(Comparator.naturalOrder());
        return contenders.stream().filter(this::admits).sorted(Comparator.comparing(Contender::best)).toList();
    }

    private Optional<SortBound> cutoffOf(Collection<Contender> contenders)
    {
        return SortBound.cutoff(
                contenders.stream()
                        .filter(contender -> contender.sureRows() > 0)
                        .flatMap(contender -> SortBound.upperBounds(key, contender.statistics().subset(contender.sureRows())).stream())
                        .toList(),
                limit);
    }

    private boolean admits(Contender contender)
    {
        return cutoff.map(reach -> contender.best().compareTo(reach) <= 0).orElse(true);
    }
}
