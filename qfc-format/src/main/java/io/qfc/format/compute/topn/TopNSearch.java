package io.qfc.format.compute.topn;

import com.google.common.collect.ImmutableList;
import io.qfc.format.array.ColumnArray;
import io.qfc.format.array.ColumnArrays;
import io.qfc.format.array.IntegerArray;
import io.qfc.format.array.LongArray;
import io.qfc.format.array.RecordBatch;
import io.qfc.format.array.Scalar;
import io.qfc.format.compute.sort.SortKey;
import io.qfc.format.compute.sort.TopN;
import io.qfc.format.expression.Expression;
import io.qfc.format.expression.Verdict;
import io.qfc.format.layout.LayoutStrategies;
import io.qfc.format.layout.RowRange;
import io.qfc.format.scan.FieldReaders;
import io.qfc.format.scan.RangeScan;
import io.qfc.format.scan.ScanCounters;
import io.qfc.format.schema.DataType;
import io.qfc.format.schema.FieldPath;
import org.jspecify.annotations.Nullable;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.IntStream;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;

/// Finds which rows of some files are in the top N of an order, reading only sort keys and filtered fields. It is not thread-safe.
///
/// It visits files, blocks and zones in the order of their [lower bounds][SortBound#earliest] on the first key, so that
/// the rows most likely to be in the result tighten the [SharedTopNThreshold] early. It skips whatever statistics show
/// to lie after the threshold, and elsewhere applies the threshold as one more filter on the encoded data.
public final class TopNSearch
{
    /// The first few zones usually bring the cutoff close to its final value. After them whole blocks are visited,
    /// so that a chunk is not fetched again for each of its zones.
    private static final int SINGLE_ZONE_VISITS = 3;

    private final SharedTopNThreshold threshold;
    private final SortKey firstKey;
    private final List<SearchSource> sources;
    private final Map<Integer, OpenSource> opened = new HashMap<>();
    private final PriorityQueue<Visit> visits = new PriorityQueue<>(Comparator.comparing(Visit::earliest).thenComparingInt(Visit::source).thenComparingLong(visit -> visit.rows().start()));
    /// Each row holds the sort keys, followed by the index of the source and the row's position in that file.
    private final TopN candidates;
    private @Nullable OpenSource current;
    private int zoneVisits;
    private long unopenedRows;

    /// Rows that have yet to be searched: a whole source if it is not open yet, and otherwise rows within one block.
    private record Visit(SortBound earliest, int source, RowRange rows) {}

    public TopNSearch(SharedTopNThreshold threshold, List<? extends SearchSource> sources)
    {
        this.threshold = requireNonNull(threshold, "threshold is null");
        this.firstKey = threshold.order().keys().getFirst();
        this.sources = ImmutableList.copyOf(sources);
        this.candidates = new TopN(threshold.order(), threshold.limit());
        for (int source = 0; source < sources.size(); source++) {
            visits.add(new Visit(SortBound.earliest(firstKey, sources.get(source).statistics(0)), source, sources.get(source).rows()));
        }
    }

    /// Does a bounded amount of work. Returns false when none is left.
    public boolean advance()
    {
        if (current != null && !current.scan.isFinished()) {
            current.scanBatch();
            return true;
        }
        Visit visit = visits.poll();
        if (visit == null) {
            return false;
        }
        OpenSource source = opened.get(visit.source());
        if (source == null) {
            open(visit.source());
        }
        else {
            if (current != null && current != source) {
                current.scan.release();
            }
            source.start(visit.rows());
            current = source;
        }
        return true;
    }

    private void open(int index)
    {
        SearchSource source = sources.get(index);
        if (threshold.cutoff().predicate().judge(path -> source.statistics(path.column()), source.statistics(0).rowCount()) == Verdict.NONE) {
            unopenedRows += source.rows().length();
            return;
        }
        OpenSource open = new OpenSource(index, source.open());
        opened.put(index, open);
        long start = source.rows().start();
        while (start < source.rows().end()) {
            long end = Math.min(source.rows().end(), (start / LayoutStrategies.ALIGNMENT_ROWS + 1) * LayoutStrategies.ALIGNMENT_ROWS);
            open.schedule(start, end);
            start = end;
        }
    }

    /// The rows found, by the index of their source, to be called once no work is left. There are at most `limit` of them.
    /// Together with the rows of the other searches that share the threshold, they include the top N.
    public SortedMap<Integer, SelectedRows> selectedRows()
    {
        SortedMap<Integer, SelectedRows> selected = new TreeMap<>();
        candidates.result().ifPresent(best -> {
            int count = threshold.cutoff().lastRow().map(last -> threshold.order().firstAfter(best, 0, last, 0)).orElse(best.rowCount());
            int keyCount = threshold.order().keys().size();
            IntegerArray sourceOf = (IntegerArray) best.column(keyCount).flatten();
            IntegerArray positions = (IntegerArray) best.column(keyCount + 1).flatten();
            IntStream.range(0, count).boxed()
                    .collect(groupingBy(row -> (int) sourceOf.get(row)))
                    .forEach((source, rows) -> selected.put(source, new SelectedRows(rows.stream().mapToLong(positions::get).sorted().toArray())));
        });
        return selected;
    }

    public ScanCounters counters()
    {
        return opened.values().stream().map(source -> source.scan.counters()).reduce(new ScanCounters(0, unopenedRows, 0, unopenedRows), ScanCounters::plus);
    }

    /// The candidates are counted twice, because the shared threshold holds a copy of their keys and no one else accounts for it.
    public long retainedBytes()
    {
        return 2 * candidates.retainedBytes() + (current == null ? 0 : current.scan.retainedBytes());
    }

    private final class OpenSource
    {
        private final int index;
        private final FieldReaders readers;
        private final List<Expression> keys;
        private final RangeScan scan;
        private SharedTopNThreshold.@Nullable Cutoff applied;

        OpenSource(int index, SearchSource.Opened source)
        {
            this.index = index;
            this.readers = source.readers();
            this.keys = source.request().columns();
            this.scan = readers.scan(source.request(), RowRange.of(0, 0));
        }

        void schedule(long start, long end)
        {
            if (start < end) {
                RowRange rows = new RowRange(start, end);
                visits.add(new Visit(earliestBound(rows), index, rows));
            }
        }

        private SortBound earliestBound(RowRange rows)
        {
            return SortBound.earliest(firstKey, keys.getFirst().statistics(path -> readers.get(path).statistics(rows), rows.length()));
        }

        void start(RowRange block)
        {
            RowRange rows = block;
            if (zoneVisits < SINGLE_ZONE_VISITS) {
                zoneVisits++;
                rows = bestZone(block);
                schedule(block.start(), rows.start());
                schedule(rows.end(), block.end());
            }
            scan.moveTo(rows);
        }

        private RowRange bestZone(RowRange block)
        {
            List<RowRange> zones = new ArrayList<>();
            for (long start = block.start(); start < block.end(); start = zones.getLast().end()) {
                long end = block.end();
                for (FieldPath field : keys.getFirst().fields()) {
                    end = Math.min(end, readers.get(field).nextBoundary(start));
                }
                zones.add(new RowRange(start, end));
            }
            return Collections.min(zones, Comparator.comparing(this::earliestBound));
        }

        void scanBatch()
        {
            SharedTopNThreshold.Cutoff cutoff = threshold.cutoff();
            if (cutoff != applied) {
                applied = cutoff;
                scan.replaceCutoff(cutoff.predicate().substitute(reference -> keys.get(reference.path().column())));
            }
            scan.next().ifPresent(batch -> {
                RecordBatch values = batch.load();
                threshold.offer(values);
                candidates.add(new RecordBatch(batch.rowCount(), ImmutableList.<ColumnArray>builder()
                        .addAll(values.columns())
                        .add(ColumnArrays.constant(DataType.Primitive.INT32, Scalar.of(index), batch.rowCount()))
                        .add(new LongArray(batch.rowPositions(), null))
                        .build()));
            });
        }
    }
}
