package io.qfc.plugin.planning.statistics;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Maps;
import io.qfc.format.expression.Expression;
import io.qfc.format.expression.RowPredicate;
import io.qfc.format.expression.ValueSet;
import io.qfc.format.expression.Verdict;
import io.qfc.format.layout.RowRange;
import io.qfc.format.scan.FieldReaders;
import io.qfc.format.scan.RangeScan;
import io.qfc.format.schema.FieldPath;
import io.qfc.format.statistics.ColumnStatistics;
import io.qfc.metastore.manifest.DataFile;
import io.qfc.metastore.manifest.Manifest;
import io.qfc.metastore.table.Pruner;
import io.qfc.metastore.table.Snapshot;
import io.qfc.plugin.read.OpenFile;
import io.qfc.plugin.read.SnapshotScan;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

import static java.util.Objects.requireNonNull;

/// Estimates how many of a table's rows pass a filter. It sums estimates for the finest parts that are
/// cheap to look at: runs of zones if few files are in question, else files, else manifests. So data
/// that is sorted or clustered is estimated well, however skewed.
public final class RowCountEstimator
{
    static final int MAX_FILES = 1000;
    private static final int MAX_ZONED_FILES = 4;
    private static final int RUNS_PER_FILE = 32;

    private final Snapshot snapshot;
    private final SnapshotScan scan;
    private final RowPredicate filter;
    private final SnapshotDistributions distributions;

    public RowCountEstimator(SnapshotScan scan, RowPredicate filter, SnapshotDistributions distributions)
    {
        this.snapshot = scan.snapshot();
        this.scan = scan;
        this.filter = filter;
        this.distributions = distributions;
    }

    public double estimate()
    {
        return Math.min(estimateFromStatistics(), limitOfUniqueKeys());
    }

    /// A filter that lists values for each column of a unique key keeps at most one row for each combination.
    private double limitOfUniqueKeys()
    {
        Map<Integer, Double> valueCounts = new HashMap<>();
        for (RowPredicate conjunct : filter.conjuncts()) {
            if (conjunct instanceof RowPredicate.Test(Expression.Reference column, ValueSet set) && isList(set)) {
                valueCounts.put(idAt(column.path()), (double) set.ranges().size());
            }
        }
        return snapshot.definition().uniqueKeys().stream()
                .filter(valueCounts.keySet()::containsAll)
                .mapToDouble(key -> key.stream().map(valueCounts::get).reduce(1.0, (left, right) -> left * right))
                .min()
                .orElse(Double.POSITIVE_INFINITY);
    }

    private static boolean isList(ValueSet set)
    {
        return !set.nullAllowed() && !set.nanAllowed() && set.ranges().stream().allMatch(range -> range.low() != null && range.low().equals(range.high()));
    }

    private double estimateFromStatistics()
    {
        if (filter.equals(RowPredicate.TRUE)) {
            return snapshot.rowCount();
        }
        Pruner pruner = new Pruner(snapshot.definition(), filter);
        List<Manifest> manifests = snapshot.manifests().stream().filter(manifest -> pruner.judge(manifest) != Verdict.NONE).toList();
        if (manifests.stream().mapToLong(manifest -> manifest.totals().fileCount()).sum() > MAX_FILES) {
            return manifests.stream().mapToDouble(manifest -> matches(manifest.totals().rowCount(), path -> manifest.statistics(idAt(path)))).sum();
        }
        List<DataFile> files = ImmutableList.copyOf(snapshot.files(filter, scan.cancellation()::check));
        double rows = 0;
        for (DataFile file : files) {
            boolean byZones = files.size() <= MAX_ZONED_FILES && file.rowCount() > RangeScan.BATCH_ROWS && pruner.judge(file) == Verdict.SOME;
            rows += byZones ? matchesByZones(file) : matches(file.liveRowCount(), path -> file.statistics(snapshot.definition(), idAt(path)));
        }
        return rows;
    }

    private double matchesByZones(DataFile file)
    {
        long runRows = Math.ceilDiv(file.rowCount(), (long) RUNS_PER_FILE * RangeScan.BATCH_ROWS) * RangeScan.BATCH_ROWS;
        try (OpenFile open = scan.open(file)) {
            FieldReaders readers = open.readers();
            Map<FieldPath, Expression> fields = Maps.toMap(filter.fields(), path -> open.rewrite(snapshot.definition().fileSchema().fieldAt(path).reference()));
            double rows = 0;
            for (long start = 0; start < file.rowCount(); start += runRows) {
                RowRange run = new RowRange(start, Math.min(start + runRows, file.rowCount()));
                rows += matches(run.length(), path -> requireNonNull(fields.get(path)).statistics(stored -> readers.get(stored).statistics(run), run.length()));
            }
            return rows * file.liveRowCount() / file.rowCount();
        }
        catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private double matches(long rowCount, Function<FieldPath, ColumnStatistics> statistics)
    {
        scan.cancellation().check();
        Map<FieldPath, ColumnStatistics> known = new HashMap<>();
        return rowCount * new Selectivity(distributions::of, path -> known.computeIfAbsent(path, statistics), rowCount).of(filter);
    }

    private int idAt(FieldPath path)
    {
        return snapshot.definition().fileSchema().idAt(path);
    }
}
