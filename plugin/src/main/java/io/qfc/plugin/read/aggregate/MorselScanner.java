package io.qfc.plugin.read.aggregate;

import io.qfc.format.array.RecordBatch;
import io.qfc.format.expression.Expression;
import io.qfc.format.layout.RowRange;
import io.qfc.format.scan.Enforcement;
import io.qfc.format.scan.RangeScan;
import io.qfc.format.scan.ScanBatch;
import io.qfc.plugin.plan.AggregationInput;
import io.qfc.plugin.plan.KeyRange;
import io.qfc.plugin.read.DynamicFilterFeed;
import io.qfc.plugin.read.OpenFile;
import io.qfc.plugin.read.ScanMetrics;
import io.qfc.plugin.rollup.RollupReader;
import org.jspecify.annotations.Nullable;

import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import java.util.Optional;

import static io.trino.plugin.base.util.Closables.closeAllSuppress;

/// Reads the morsels that one thread takes. It keeps its scan for as long as they are of one file, so that the file's
/// dictionaries are filtered, computed and numbered once for the thread and not once for each morsel.
final class MorselScanner
        implements Closeable
{
    private final AggregationPass.Input input;
    private final Optional<KeyRange> keyRange;
    private @Nullable Current current;

    /// Takes the outcome of each step. Its methods return whether to go on.
    interface Sink
    {
        /// @param batch empty after a step that found no rows
        boolean addRows(Optional<ScanBatch> batch);

        boolean addState(RecordBatch state);
    }

    private static final class Current
    {
        private final OpenFile file;
        private final Optional<RollupReader> rollup;
        private final RangeScan scan;
        private final DynamicFilterFeed dynamicFilters;
        private ScanUsage.Totals reported = ScanUsage.Totals.ZERO;

        Current(OpenFile file, Optional<RollupReader> rollup, RangeScan scan, DynamicFilterFeed dynamicFilters)
        {
            this.file = file;
            this.rollup = rollup;
            this.scan = scan;
            this.dynamicFilters = dynamicFilters;
        }

        boolean hasRowsToScan()
        {
            return rollup.map(reader -> reader.edgeFilter().isPresent()).orElse(true);
        }
    }

    MorselScanner(AggregationPass.Input input, Optional<KeyRange> keyRange)
    {
        this.input = input;
        this.keyRange = keyRange;
    }

    void scan(Morsel.Rows morsel, Sink sink)
            throws IOException
    {
        Current open = open(morsel.input());
        boolean wanted = true;
        if (morsel.part() == 0 && open.rollup.isPresent()) {
            input.usage().add(ScanMetrics.ROLLUP_ROWS_READ, open.rollup.orElseThrow().groupCount());
            wanted = open.rollup.orElseThrow().read(sink::addState);
        }
        for (RowRange rows : open.hasRowsToScan() ? morsel.ranges(open.file) : List.<RowRange>of()) {
            open.scan.moveTo(rows);
            while (wanted && !open.scan.isFinished()) {
                open.dynamicFilters.feed(open.file, open.scan);
                wanted = sink.addRows(open.scan.next());
            }
        }
        ScanUsage.Totals totals = ScanUsage.Totals.of(open.scan.counters(), open.file.source());
        input.usage().addScan(totals.minus(open.reported));
        open.reported = totals;
    }

    private Current open(AggregationInput.FromFile wanted)
            throws IOException
    {
        if (current != null && current.file.file().equals(wanted.file())) {
            return current;
        }
        close();
        OpenFile file = input.scan().open(wanted.file());
        try {
            Optional<RollupReader> rollup = wanted instanceof AggregationInput.Rollup chosen ? Optional.of(file.readRollup(chosen.rollupId(), input.compiled())) : Optional.empty();
            List<Expression> columns = input.compiled().columns().stream().map(file::column).toList();
            RangeScan scan = file.scan(file.request(columns), new RowRange(0, 0));
            rollup.flatMap(RollupReader::edgeFilter).ifPresent(edges -> scan.addFilter(file.rewrite(edges), Enforcement.EXACT));
            keyRange.ifPresent(range -> scan.addFilter(file.rewrite(range.rows(input.compiled().keys())), Enforcement.EXACT));
            current = new Current(file, rollup, scan, input.dynamicFilters().get());
            return current;
        }
        catch (IOException | RuntimeException e) {
            closeAllSuppress(e, file);
            throw e;
        }
    }

    long retainedBytes()
    {
        return current == null ? 0 : current.scan.retainedBytes() + current.rollup.map(RollupReader::retainedBytes).orElse(0L);
    }

    @Override
    public void close()
            throws IOException
    {
        Current closing = current;
        current = null;
        if (closing != null) {
            closing.file.close();
        }
    }
}
