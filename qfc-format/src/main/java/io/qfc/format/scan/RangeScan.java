package io.qfc.format.scan;

import io.qfc.format.array.RowMask;
import io.qfc.format.expression.Expression;
import io.qfc.format.expression.ExpressionEvaluator;
import io.qfc.format.expression.RowPredicate;
import io.qfc.format.expression.Verdict;
import io.qfc.format.layout.LayoutReader;
import io.qfc.format.layout.RowRange;
import io.qfc.format.schema.FieldPath;

import java.io.InterruptedIOException;
import java.io.UncheckedIOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;

import static com.google.common.base.Preconditions.checkArgument;
import static java.lang.Math.toIntExact;

/// Scans a range of a file's rows, on one thread.
///
/// It moves in windows of a few dozen zones. In each it prunes zones, then applies one conjunct at a
/// time to all that are left, and only then turns to the returned columns. Each step announces the
/// segments that it needs, so reads are coalesced, and a segment with no surviving row is never fetched.
///
/// If its thread is interrupted, the scan fails with an [UncheckedIOException] at its next step.
public final class RangeScan
{
    /// The most rows in a batch of [#next].
    public static final int BATCH_ROWS = 8192;
    /// The decoded size that a batch stays under, by estimate, unless one row is larger.
    public static final long BATCH_BYTES = 8 << 20;
    /// The most rows in a batch of [#nextLarge].
    public static final int LARGE_BATCH_ROWS = 8 * BATCH_ROWS;

    private static final int MAX_WINDOW_ZONES = 32;
    private static final long MAX_WINDOW_BYTES = 32 << 20;
    /// Stretches with fewer survivors are joined into one batch: that copies them, but spares the consumer many tiny ones.
    private static final int SPARSE_ROWS = BATCH_ROWS / 8;

    private final FieldReaders fields;
    private final ScanRequest request;
    private final ExpressionEvaluator evaluator;
    private final Set<LayoutReader> projected = new LinkedHashSet<>();
    /// The readers of projected and of filtered fields.
    private final Set<LayoutReader> involved;
    private final List<Conjunct> conjuncts = new ArrayList<>();
    private final Deque<Stretch> ready = new ArrayDeque<>();

    private List<Conjunct> cutoff = List.of();
    private long position;
    private long end;
    private long rowsAllowed;
    /// Zero until the first window.
    private int windowZones;
    private ScanCounters counters = ScanCounters.ZERO;

    RangeScan(FieldReaders fields, ScanRequest request, RowRange rows)
    {
        this.fields = fields;
        this.request = request;
        this.evaluator = new ExpressionEvaluator(request.columns());
        for (Expression column : request.columns()) {
            for (FieldPath path : column.fields()) {
                projected.add(fields.get(path));
            }
        }
        this.involved = new LinkedHashSet<>(projected);
        this.rowsAllowed = request.limit();
        addFilter(request.filter(), Enforcement.EXACT);
        moveTo(rows);
    }

    /// Adds a condition, which holds from the next batch on.
    public void addFilter(RowPredicate predicate, Enforcement enforcement)
    {
        for (RowPredicate term : predicate.conjuncts()) {
            Conjunct conjunct = new Conjunct(term, fields, enforcement);
            conjuncts.add(conjunct);
            involved.addAll(conjunct.readers());
            ready.removeIf(stretch -> !catchUp(conjunct, stretch));
        }
    }

    /// Sets a condition in place of the one last set here. It holds from the next batch on.
    public void replaceCutoff(RowPredicate predicate)
    {
        conjuncts.removeAll(cutoff);
        int others = conjuncts.size();
        addFilter(predicate, Enforcement.EXACT);
        cutoff = List.copyOf(conjuncts.subList(others, conjuncts.size()));
    }

    /// Applies a new conjunct to a stretch that has passed the others, and says whether any row is left.
    private boolean catchUp(Conjunct conjunct, Stretch stretch)
    {
        int candidates = stretch.mask().count();
        Verdict verdict = conjunct.prune(stretch.rows());
        if (verdict == Verdict.NONE) {
            stretch.mask().clear();
        }
        else if (verdict == Verdict.SOME && conjunct.testsRows()) {
            conjunct.filter(stretch.rows().start(), stretch.mask());
        }
        // These rows have been counted as read, so they cannot count as skipped
        counters = counters.plus(new ScanCounters(0, 0, candidates - stretch.mask().count(), 0));
        return !stretch.mask().isEmpty();
    }

    /// Drops what is left of the current range and goes on with another, anywhere in the file.
    public void moveTo(RowRange rows)
    {
        checkArgument(rows.end() <= fields.rowCount(), "%s is past the file's %s rows", rows, fields.rowCount());
        ready.clear();
        position = rows.start();
        end = rows.end();
    }

    /// Lets go of the segments in memory. They are fetched again if the scan needs them.
    public void release()
    {
        fields.context().retainOnly(new BitSet());
        fields.expect(new BitSet());
    }

    public boolean isFinished()
    {
        return rowsAllowed == 0 || (ready.isEmpty() && position == end);
    }

    /// The next batch, which has rows. Empty if the scan is finished, and also after a window without
    /// survivors, so that one call does a bounded amount of work.
    public Optional<ScanBatch> next()
    {
        return next(false, this::takeStretches);
    }

    /// Like [#next], but neighbouring zones in which every row passes come as one batch, up to the end of a chunk.
    /// That suits a consumer that pays for each batch and has no use for the statistics of single zones.
    /// A scan is read with one of the two methods throughout.
    public Optional<ScanBatch> nextLarge()
    {
        if (conjuncts.isEmpty() && request.exclusions() == RowExclusions.NONE && request.limit() == Long.MAX_VALUE) {
            // Every row passes, so zones need not be told apart in the first place
            return next(true, this::takeStretches);
        }
        return next(false, () -> ready.element().mask().isFull() ? List.of(takeWholeStretches()) : takeStretches());
    }

    private Optional<ScanBatch> next(boolean byChunks, Supplier<List<Stretch>> take)
    {
        checkNotInterrupted();
        if (ready.isEmpty() && !isFinished()) {
            scanWindow(byChunks);
        }
        if (ready.isEmpty() || isFinished()) {
            return Optional.empty();
        }
        ScanBatch batch = new ScanBatch(fields, request.columns(), evaluator, take.get());
        if (batch.rowCount() > rowsAllowed) {
            RowMask first = RowMask.all(batch.rowCount());
            first.retainIf(row -> row < rowsAllowed);
            batch = batch.select(first);
        }
        rowsAllowed -= batch.rowCount();
        return Optional.of(batch);
    }

    /// Passes every remaining batch to `consumer`.
    public void forEach(Consumer<ScanBatch> consumer)
    {
        while (!isFinished()) {
            next().ifPresent(consumer);
        }
    }

    public ScanCounters counters()
    {
        return counters;
    }

    public long retainedBytes()
    {
        return fields.context().retainedBytes() + evaluator.retainedBytes();
    }

    /// A scan of cached segments does no I/O, which would otherwise be what notices an interrupt.
    private static void checkNotInterrupted()
    {
        if (Thread.currentThread().isInterrupted()) {
            throw new UncheckedIOException(new InterruptedIOException("the scan was interrupted"));
        }
    }

    private void scanWindow(boolean byChunks)
    {
        // Windows start small where that helps: to learn the order of conjuncts early, or to read little under a limit
        boolean cautious = conjuncts.size() > 1 || request.limit() < Long.MAX_VALUE;
        windowZones = cautious ? Math.clamp(4L * windowZones, 1, MAX_WINDOW_ZONES) : MAX_WINDOW_ZONES;
        Map<Conjunct, List<Stretch>> undecided = new HashMap<>();
        List<Stretch> window = pruneWindow(byChunks, undecided);
        fields.context().retainOnly(Stretch.segments(window, involved));
        if (!undecided.isEmpty()) {
            filterWindow(window, undecided);
        }
        for (Stretch stretch : window) {
            if (!stretch.mask().isEmpty()) {
                ready.add(stretch);
            }
        }
        fields.expect(Stretch.segments(ready, projected));
    }

    private void filterWindow(List<Stretch> window, Map<Conjunct, List<Stretch>> undecided)
    {
        long candidates = selectedRows(window);
        conjuncts.sort(Comparator.comparingDouble(Conjunct::rank));
        for (Conjunct conjunct : conjuncts) {
            List<Stretch> stretches = undecided.get(conjunct);
            if (stretches != null) {
                fields.expect(Stretch.segments(stretches, conjunct.readers()));
                for (Stretch stretch : stretches) {
                    if (!stretch.mask().isEmpty()) {
                        checkNotInterrupted();
                        conjunct.filter(stretch.rows().start(), stretch.mask());
                    }
                }
            }
        }
        counters = counters.plus(new ScanCounters(0, 0, candidates - selectedRows(window), 0));
    }

    /// Moves on until the window is full, and returns the stretches that may have matches.
    /// Those that a conjunct has to test row by row are also added to `undecided`.
    private List<Stretch> pruneWindow(boolean byChunks, Map<Conjunct, List<Stretch>> undecided)
    {
        List<Stretch> window = new ArrayList<>();
        long start = position;
        long zonesSkipped = 0;
        long rowsSkipped = 0;
        long zones = 0;
        long windowBytes = 0;
        while (position < end && zones < windowZones && windowBytes < MAX_WINDOW_BYTES) {
            long included = Math.min(end, request.exclusions().skipFrom(position));
            if (included > position) {
                position = included;
                continue;
            }
            RowRange rows = nextRows(byChunks);
            Optional<List<Conjunct>> toTest = conjunctsToTest(rows);
            if (toTest.isEmpty()) {
                zonesSkipped++;
                rowsSkipped += rows.length();
                position = rows.end();
                continue;
            }
            long bytes = decodedBytes(involved, rows);
            if (bytes > BATCH_BYTES) {
                long fitting = Math.max(1, rows.length() * BATCH_BYTES / bytes);
                rows = RowRange.of(position, fitting < BATCH_ROWS ? fitting : fitting - fitting % BATCH_ROWS);
            }
            Stretch stretch = new Stretch(rows, RowMask.all(toIntExact(rows.length())));
            request.exclusions().removeFrom(position, stretch.mask());
            window.add(stretch);
            toTest.orElseThrow().forEach(conjunct -> undecided.computeIfAbsent(conjunct, _ -> new ArrayList<>()).add(stretch));
            zones += Math.ceilDiv(rows.length(), BATCH_ROWS);
            windowBytes += Math.min(bytes, BATCH_BYTES);
            position = rows.end();
        }
        counters = counters.plus(new ScanCounters(zonesSkipped, rowsSkipped, 0, position - start));
        return window;
    }

    private RowRange nextRows(boolean byChunks)
    {
        long limit = Math.min(end, position + (byChunks ? LARGE_BATCH_ROWS : BATCH_ROWS));
        for (LayoutReader reader : involved) {
            limit = Math.min(limit, byChunks ? reader.chunkEnd(position) : reader.nextBoundary(position));
        }
        return new RowRange(position, limit);
    }

    /// The conjuncts that statistics leave open, or empty if one of them rules the rows out.
    private Optional<List<Conjunct>> conjunctsToTest(RowRange rows)
    {
        List<Conjunct> open = new ArrayList<>();
        for (Conjunct conjunct : conjuncts) {
            Verdict verdict = conjunct.prune(rows);
            if (verdict == Verdict.NONE) {
                return Optional.empty();
            }
            if (verdict == Verdict.SOME && conjunct.testsRows()) {
                open.add(conjunct);
            }
        }
        return Optional.of(open);
    }

    private List<Stretch> takeStretches()
    {
        Stretch first = ready.remove();
        if (!isSparse(first)) {
            return List.of(first);
        }
        List<Stretch> taken = new ArrayList<>(List.of(first));
        long rows = first.mask().count();
        long bytes = selectedBytes(first);
        while (!ready.isEmpty() && isSparse(ready.element())) {
            rows += ready.element().mask().count();
            bytes += selectedBytes(ready.element());
            if (rows > BATCH_ROWS || bytes > BATCH_BYTES) {
                break;
            }
            taken.add(ready.remove());
        }
        return taken;
    }

    private Stretch takeWholeStretches()
    {
        RowRange rows = ready.remove().rows();
        long limit = rows.start() + Math.min(LARGE_BATCH_ROWS, rowsAllowed);
        for (LayoutReader reader : projected) {
            limit = Math.min(limit, reader.chunkEnd(rows.start()));
        }
        limit = Math.min(limit, rows.start() + rows.length() * BATCH_BYTES / Math.max(1, decodedBytes(projected, rows)));

        while (!ready.isEmpty() && ready.element().mask().isFull() && ready.element().rows().start() == rows.end() && ready.element().rows().end() <= limit) {
            rows = new RowRange(rows.start(), ready.remove().rows().end());
        }
        return new Stretch(rows, RowMask.all(toIntExact(rows.length())));
    }

    /// A whole stretch is not sparse however short, since its statistics may be exact.
    private static boolean isSparse(Stretch stretch)
    {
        return stretch.mask().count() < Math.min(SPARSE_ROWS, stretch.mask().length());
    }

    private long selectedBytes(Stretch stretch)
    {
        return decodedBytes(projected, stretch.rows()) * stretch.mask().count() / stretch.mask().length();
    }

    /// Counts each computed value as eight bytes, so that long expressions get short batches.
    private long decodedBytes(Set<LayoutReader> readers, RowRange rows)
    {
        long bytes = rows.length() * evaluator.callCount() * Long.BYTES;
        for (LayoutReader reader : readers) {
            bytes += reader.decodedBytes(rows);
        }
        return bytes;
    }

    private static long selectedRows(List<Stretch> stretches)
    {
        return stretches.stream().mapToLong(stretch -> stretch.mask().count()).sum();
    }
}
