package io.qfc.plugin.planning;

import com.google.inject.Inject;
import io.qfc.format.compute.join.Lookup;
import io.qfc.metastore.manifest.DataFile;
import io.qfc.plugin.diagnostics.DeclinedException;
import io.qfc.plugin.plan.Dimension;
import io.qfc.plugin.plan.SplitFile;
import io.qfc.plugin.planning.statistics.TableStatisticsEstimator;
import io.qfc.plugin.read.DimensionReader;
import io.qfc.plugin.read.LookupCache;
import io.qfc.plugin.read.ReadOptions;
import io.qfc.plugin.read.SnapshotScan;
import io.qfc.plugin.read.TableScan;
import io.trino.spi.statistics.ColumnStatistics;
import io.trino.spi.statistics.TableStatistics;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;

import static java.util.Objects.requireNonNull;

/// Judges whether a lookup beats the engine's join. Every node reads the small side, as it receives that of a broadcast
/// join, so the answer is the same on a cluster of any size.
///
/// Statistics rule out what they can. The coordinator then reads the small side, which it needs anyway to prune the large
/// one. So a join is taken only when its size and its repeated keys are known, and a wrong estimate costs one bounded read.
public final class JoinCostModel
{
    /// The list of them travels in the plan, and one thread opens them.
    private static final int MAX_FILES = 1000;
    /// So many rows are read in a few milliseconds, whatever the other side is.
    private static final long FEW_ROWS = 250_000;
    /// Past this the engine does better to hash the few rows of the large side, and to prune the small side by their keys.
    private static final int MAX_SMALL_ROWS_PER_LARGE_ROW = 50;
    /// Reading and filtering may cost this many times what keeping the largest dimension would.
    private static final int MAX_READ_AMPLIFICATION = 4;
    private static final double MAX_ROWS_PER_KEY = 2;
    /// Estimates of distinct values err by less than this factor.
    private static final double ESTIMATE_MARGIN = 1.25;

    private final LookupCache lookups;
    private final TableStatisticsEstimator estimates;

    @Inject
    public JoinCostModel(LookupCache lookups, TableStatisticsEstimator estimates)
    {
        this.lookups = requireNonNull(lookups, "lookups is null");
        this.estimates = requireNonNull(estimates, "estimates is null");
    }

    /// The files of the small side, unless they are too much for every node to read.
    List<SplitFile> listFiles(JoinSide large, JoinSide small)
            throws DeclinedException
    {
        SnapshotScan scan = small.context().start(small.plan().scan());
        long maxRows = Math.max(FEW_ROWS, Math.min(large.tableRows(), MAX_READ_AMPLIFICATION * lookups.maxDimensionBytes() / Long.BYTES));
        List<SplitFile> files = new ArrayList<>();
        long rows = 0;
        for (Iterator<DataFile> matching = scan.matchingFiles(); matching.hasNext(); ) {
            files.add(scan.describe(matching.next()));
            rows += files.getLast().rowCount();
            if (rows > maxRows) {
                throw new DeclinedException("Its small side has too many rows to read.", "Filter it by the columns that it is partitioned or sorted by.");
            }
            if (files.size() > MAX_FILES) {
                throw new DeclinedException("Its small side has more than %s files.".formatted(MAX_FILES), "Run ALTER TABLE ... EXECUTE optimize on it.");
            }
        }
        return files;
    }

    void check(JoinSide large, JoinSide small, Dimension dimension)
            throws DeclinedException
    {
        checkEstimates(large, small, dimension);

        OfferContext context = large.context();
        Lookup lookup = switch (context.scans().readDimension(ReadOptions.of(context.session()), dimension)) {
            case DimensionReader.Result.Built built -> built.lookup();
            case DimensionReader.Result.Refused.TOO_LARGE -> throw tooLarge();
            case DimensionReader.Result.Refused.KEYS_REPEAT -> throw multipliesRows();
        };

        TableScan scan = context.start(large.plan().scan()).tableScan();
        if (lookup.rowsPerKey() > MAX_ROWS_PER_KEY || scan.joinPassCount() * lookup.layerCount() > DimensionReader.MAX_ROWS_OF_ONE_KEY) {
            throw multipliesRows();
        }
        if (scan.lookupBytes() + lookup.retainedBytes() > lookups.maxScanBytes()) {
            throw new DeclinedException("Its small side does not fit in memory beside those of the scan's other joins.", "Raise the catalog property qfc.join-pushdown.cache-size.");
        }
    }

    private void checkEstimates(JoinSide large, JoinSide small, Dimension dimension)
            throws DeclinedException
    {
        TableStatistics statistics = estimate(small);
        double rows = statistics.getRowCount().getValue();
        // A key takes at least four bytes, and so does the code of a value.
        if (rows * Integer.BYTES * (dimension.keys().size() + dimension.columns().size()) > lookups.maxDimensionBytes()) {
            throw tooLarge();
        }
        if (rows <= FEW_ROWS) {
            return;
        }

        if (rows > MAX_SMALL_ROWS_PER_LARGE_ROW * estimate(large).getRowCount().getValue()) {
            throw new DeclinedException("The filters leave so few rows of its large side that Trino joins them faster.", "Nothing is needed.");
        }
        double keys = dimension.keys().stream()
                .mapToDouble(key -> statistics.getColumnStatistics().getOrDefault(key, ColumnStatistics.empty()).getDistinctValuesCount().getValue())
                .reduce(1, (left, right) -> left * right);
        if (!dimension.distinct() && rows > ESTIMATE_MARGIN * MAX_ROWS_PER_KEY * keys) {
            throw multipliesRows();
        }
    }

    private TableStatistics estimate(JoinSide side)
    {
        OfferContext context = side.context();
        return estimates.ofScan(context.session(), context.statement(), side.plan().scan(), context.files());
    }

    private static DeclinedException tooLarge()
    {
        return new DeclinedException(
                "Its small side is too large to keep in memory.",
                "Read fewer of its rows or columns, or raise the catalog properties qfc.join-pushdown.max-dimension-size and qfc.join-pushdown.cache-size.");
    }

    private static DeclinedException multipliesRows()
    {
        return new DeclinedException("It multiplies rows, since keys repeat on its small side.", "Join on the whole key of that table, or remove its duplicates.");
    }
}
