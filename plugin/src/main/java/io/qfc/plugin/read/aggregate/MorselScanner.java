package io.qfc.plugin.read.aggregate;

import io.qfc.format.expression.Expression;
import io.qfc.format.layout.RowRange;
import io.qfc.format.scan.RangeScan;
import io.qfc.format.scan.ScanBatch;
import io.qfc.plugin.plan.SplitFile;
import io.qfc.plugin.read.DynamicFilterFeed;
import io.qfc.plugin.read.OpenFile;
import org.jspecify.annotations.Nullable;

import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

import static io.trino.plugin.base.util.Closables.closeAllSuppress;

/// Scans the morsels that one thread takes. It keeps its scan for as long as they are of one file, so that the file's
/// dictionaries are filtered, computed and numbered once for the thread and not once for each morsel.
final class MorselScanner
        implements Closeable
{
    private final AggregationPass.Input input;
    private @Nullable Current current;

    private static final class Current
    {
        private final OpenFile file;
        private final RangeScan scan;
        private final DynamicFilterFeed dynamicFilters;
        private ScanUsage.Totals reported = ScanUsage.Totals.ZERO;

        Current(OpenFile file, RangeScan scan, DynamicFilterFeed dynamicFilters)
        {
            this.file = file;
            this.scan = scan;
            this.dynamicFilters = dynamicFilters;
        }
    }

    MorselScanner(AggregationPass.Input input)
    {
        this.input = input;
    }

    /// @param step is given the outcome of each step of the scan, and returns whether to go on
    void scan(Morsel morsel, Predicate<Optional<ScanBatch>> step)
            throws IOException
    {
        Current open = open(morsel.file());
        boolean wanted = true;
        for (RowRange rows : morsel.ranges(open.file)) {
            open.scan.moveTo(rows);
            while (wanted && !open.scan.isFinished()) {
                open.dynamicFilters.feed(open.file, open.scan);
                wanted = step.test(open.scan.next());
            }
        }

        ScanUsage.Totals totals = ScanUsage.Totals.of(open.scan.counters(), open.file.source());
        input.usage().addScan(totals.minus(open.reported));
        open.reported = totals;
    }

    private Current open(SplitFile wanted)
            throws IOException
    {
        if (current != null && current.file.file().equals(wanted)) {
            return current;
        }
        close();
        OpenFile file = input.scan().open(wanted);
        try {
            List<Expression> columns = input.compiled().columns().stream().map(file::column).toList();
            current = new Current(file, file.scan(file.request(columns), new RowRange(0, 0)), input.dynamicFilters().get());
            return current;
        }
        catch (RuntimeException e) {
            throw closeAllSuppress(e, file);
        }
    }

    long retainedBytes()
    {
        return current == null ? 0 : current.scan.retainedBytes();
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
