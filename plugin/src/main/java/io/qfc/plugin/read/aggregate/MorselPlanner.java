package io.qfc.plugin.read.aggregate;

import io.qfc.format.array.RecordBatch;
import io.qfc.format.expression.RowPredicate;
import io.qfc.format.expression.Verdict;
import io.qfc.format.layout.LayoutStrategies;
import io.qfc.format.layout.RowRange;
import io.qfc.format.scan.FieldReaders;
import io.qfc.format.scan.ScanCounters;
import io.qfc.format.schema.DataType;
import io.qfc.metastore.definition.FileSchema;
import io.qfc.plugin.expression.FilterTerms;
import io.qfc.plugin.plan.AggregationInput;
import io.qfc.plugin.plan.ScanFilter;
import io.qfc.plugin.read.OpenFile;
import io.qfc.plugin.read.ScanMetrics;
import io.qfc.plugin.read.TableScan;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

import static java.lang.Math.toIntExact;

/// Cuts a split's files into morsels, and puts cached results in the place of those that have one.
///
/// A file is cached whole, unless the filter cuts its span of time. Then it is cached in fixed ranges, each under the terms
/// that its own zones leave open, so that a window that slides scans only the ranges at its edges again.
final class MorselPlanner
{
    /// Enough morsels that the threads finish at about the same time.
    private static final int MORSELS_PER_THREAD = 8;
    /// A driver reports memory and yields only between morsels.
    private static final long MAX_ROWS = 1 << 20;
    /// A cached range has this many times the rows of the smallest morsel.
    private static final int SMALLEST_MORSELS_PER_RANGE = 8;

    private final TableScan scan;
    private final int threads;
    private final long minRows;
    private final ScanUsage usage;

    /// The rows of a file that one cached result would stand for, and that none does.
    private record Miss(AggregationInput.FromFile input, ResultCache.Key key) {}

    MorselPlanner(TableScan scan, int threads, long minRows, ScanUsage usage)
    {
        this.scan = scan;
        this.threads = threads;
        this.minRows = minRows;
        this.usage = usage;
    }

    List<Morsel> plan(List<AggregationInput.FromFile> files)
    {
        long morselRows = morselRows(files.stream().mapToLong(AggregationInput.FromFile::rowsToScan).sum());
        return files.stream().flatMap(file -> cut(file, partCount(file, morselRows), Optional.empty())).toList();
    }

    List<Morsel> plan(List<AggregationInput.FromFile> files, SplitResults results)
            throws IOException
    {
        List<Morsel> hits = new ArrayList<>();
        List<Miss> misses = new ArrayList<>();
        long hitBytes = 0;
        for (AggregationInput.FromFile file : files) {
            for (ResultCache.Key key : keysOf(file, results)) {
                Optional<RecordBatch> state = results.find(key);
                state.ifPresentOrElse(found -> hits.add(new Morsel.Cached(found)), () -> misses.add(new Miss(file, key)));
                hitBytes += state.map(RecordBatch::retainedBytes).orElse(0L);
            }
        }
        usage.add(ScanMetrics.RESULT_CACHE_HITS, hits.size());
        usage.add(ScanMetrics.RESULT_CACHE_MISSES, misses.size());
        usage.add(ScanMetrics.RESULT_CACHE_BYTES, hitBytes);

        long morselRows = morselRows(misses.stream().mapToLong(miss -> miss.input().rowsToScan() / miss.key().parts()).sum());
        return Stream.concat(misses.stream().flatMap(miss -> morselsOf(miss, morselRows, results)), hits.stream()).toList();
    }

    private static Stream<Morsel> morselsOf(Miss miss, long morselRows, SplitResults results)
    {
        ResultCache.Key key = miss.key();
        if (key.parts() > 1) {
            return Stream.of(new Morsel.Rows(miss.input(), key.part(), key.parts(), Optional.of(new PendingResult(results, key, 1))));
        }
        int parts = partCount(miss.input(), morselRows);
        return cut(miss.input(), parts, Optional.of(new PendingResult(results, key, parts)));
    }

    private List<ResultCache.Key> keysOf(AggregationInput.FromFile input, SplitResults results)
            throws IOException
    {
        ScanFilter open = scan.plan().filter().without(input.proven());
        int rangeCount = toIntExact(input.file().rowCount() / rangeRows());
        // What statistics prove for one pass of a join need not hold for another.
        if (rangeCount > 1 && input instanceof AggregationInput.Scan && scan.joinPassCount() == 1) {
            FilterTerms terms = new FilterTerms(open, scan.compiler());
            if (terms.stream().anyMatch(this::testsTime)) {
                return rangeKeys(input, open, terms, rangeCount, results);
            }
        }
        return List.of(results.keyOf(open, input.file(), 0, 1));
    }

    /// Ranges that the filter rules out get no key, and so no morsel.
    private List<ResultCache.Key> rangeKeys(AggregationInput.FromFile input, ScanFilter open, FilterTerms terms, int rangeCount, SplitResults results)
            throws IOException
    {
        List<ResultCache.Key> keys = new ArrayList<>();
        try (OpenFile file = scan.open(input.file())) {
            FieldReaders readers = file.readers();
            for (int part = 0; part < rangeCount; part++) {
                List<RowRange> ranges = new Morsel.Rows(input, part, rangeCount, Optional.empty()).ranges(file);
                if (ranges.isEmpty()) {
                    continue;
                }
                RowRange rows = new RowRange(ranges.getFirst().start(), ranges.getLast().end());
                Function<RowPredicate, Verdict> verdict = term -> testsTime(term) ? file.rewrite(term).judge(path -> readers.get(path).statistics(rows), rows.length()) : Verdict.SOME;
                if (terms.stream().noneMatch(term -> verdict.apply(term) == Verdict.NONE)) {
                    keys.add(results.keyOf(open.without(terms.prove(term -> verdict.apply(term) == Verdict.ALL)), input.file(), part, rangeCount));
                }
            }
            usage.addScan(ScanUsage.Totals.of(ScanCounters.ZERO, file.source()));
        }
        return keys;
    }

    private boolean testsTime(RowPredicate term)
    {
        FileSchema schema = scan.definition().fileSchema();
        return term.fields().stream()
                .map(schema::fieldAt)
                .anyMatch(field -> field.type() instanceof DataType.Timestamp
                        || field.type() == DataType.Primitive.DATE
                        || scan.definition().timeIndex().equals(OptionalInt.of(field.ids().id())));
    }

    /// A range is one morsel. It is never less than the rows at which a file can be cut.
    private long rangeRows()
    {
        return Math.clamp(SMALLEST_MORSELS_PER_RANGE * minRows, LayoutStrategies.ALIGNMENT_ROWS, MAX_ROWS);
    }

    private long morselRows(long totalRows)
    {
        return Math.min(Math.max(totalRows / ((long) MORSELS_PER_THREAD * threads), minRows), MAX_ROWS);
    }

    private static int partCount(AggregationInput.FromFile input, long morselRows)
    {
        return toIntExact(Math.max(1, Math.ceilDiv(input.rowsToScan(), morselRows)));
    }

    private static Stream<Morsel> cut(AggregationInput.FromFile input, int parts, Optional<PendingResult> result)
    {
        return IntStream.range(0, parts).mapToObj(part -> new Morsel.Rows(input, part, parts, result));
    }
}
