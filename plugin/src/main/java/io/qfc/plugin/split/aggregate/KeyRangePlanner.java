package io.qfc.plugin.split.aggregate;

import com.google.common.base.Suppliers;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.Lists;
import io.qfc.format.array.NarrowOrder;
import io.qfc.format.array.Scalar;
import io.qfc.format.array.ValueOrder;
import io.qfc.format.expression.Expression;
import io.qfc.format.expression.RowPredicate;
import io.qfc.format.expression.ValueSet;
import io.qfc.format.expression.Verdict;
import io.qfc.format.statistics.ColumnStatistics;
import io.qfc.metastore.definition.TableDefinition;
import io.qfc.metastore.manifest.DataFile;
import io.qfc.metastore.table.Pruner;
import io.qfc.plugin.expression.CompiledAggregation;
import io.qfc.plugin.plan.AggregationInput;
import io.qfc.plugin.plan.KeyRange;
import io.qfc.plugin.plan.ProvenTerms;
import io.qfc.plugin.plan.SplitWork;
import io.qfc.plugin.planning.statistics.RowCountEstimator;
import io.qfc.plugin.planning.statistics.SnapshotDistributions;
import io.qfc.plugin.read.SnapshotScan;
import org.jspecify.annotations.Nullable;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/// Divides an aggregation whose groups outgrow the memory by ranges of a key. The key of every row is tested once for each
/// range, on packed values, which is far cheaper than the engine's exchange of rows that hardly share groups.
final class KeyRangePlanner
{
    /// A key with so many integers between its bounds for each of its values may have them crowded into a few ranges.
    private static final int MAX_INTEGERS_PER_VALUE = 8;
    /// One split gets all the rows whose key is null.
    private static final double MAX_NULL_SHARE = 0.25;

    private final SnapshotScan scan;
    private final CompiledAggregation compiled;
    private final SnapshotDistributions distributions;
    private final RowPredicate filter;
    /// Listed only once a key is known to be suitable.
    private final Supplier<List<DataFile>> files;

    /// @param min the least value that the filter may keep
    /// @param max the greatest
    private record Key(int position, long min, long max) {}

    /// @param dynamicFilter rules out groups that the engine is going to drop
    KeyRangePlanner(SnapshotScan scan, CompiledAggregation compiled, RowPredicate dynamicFilter)
    {
        this.scan = scan;
        this.compiled = compiled;
        this.distributions = new SnapshotDistributions(scan);
        this.filter = RowPredicate.and(List.of(scan.tableScan().filter(), dynamicFilter));
        this.files = Suppliers.memoize(() -> ImmutableList.copyOf(scan.snapshot().files(filter, scan.cancellation()::check)));
    }

    Optional<AggregationCostModel.PlannedRanges> planIfWorthwhile(AggregationCostModel model)
    {
        return chooseKey().flatMap(_ -> planRanges(model)).filter(AggregationCostModel.PlannedRanges::worthwhile);
    }

    /// Empty if no key can be divided, or few rows pass the filter. An aggregation that has been taken must run, so these need not be worthwhile.
    Optional<List<SplitWork.Groups>> splits(AggregationCostModel model)
    {
        return chooseKey().flatMap(key -> planRanges(model).map(planned -> {
            List<KeyRange> ranges = KeyRange.divide(key.position(), key.min(), key.max(), planned.rangeCount());
            return Lists.partition(ranges, planned.rangeCount() / planned.splitCount()).stream()
                    .map(ofSplit -> new SplitWork.Groups(inputs(ofSplit), planned.memoryBytes(), 1, ofSplit))
                    .toList();
        }));
    }

    private Optional<AggregationCostModel.PlannedRanges> planRanges(AggregationCostModel model)
    {
        long work = files.get().stream().mapToLong(file -> AggregationInputPlanner.FILE_WORK + file.rowCount()).sum();
        long keptRows = (long) Math.min(work, new RowCountEstimator(scan, filter, distributions).estimate());
        return model.planRanges(new InputSize(keptRows, work), new GroupMemory(compiled, distributions)::bytes);
    }

    /// Statistics and rollups stand for rows of any range, so every file that may have rows of these is scanned.
    private List<AggregationInput> inputs(List<KeyRange> ranges)
    {
        Pruner pruner = new Pruner(scan.snapshot().definition(), new RowPredicate.Or(Lists.transform(ranges, range -> range.rows(compiled.keys()))));
        return files.get().stream()
                .filter(file -> pruner.judge(file) != Verdict.NONE)
                .<AggregationInput>map(file -> new AggregationInput.Scan(scan.describe(file), ProvenTerms.NONE))
                .toList();
    }

    /// Every range would repeat the lookups of a join, so a scan that has one is not divided.
    private Optional<Key> chooseKey()
    {
        if (!scan.tableScan().plan().joins().isEmpty()) {
            return Optional.empty();
        }
        return IntStream.range(0, compiled.keys().size())
                .filter(position -> spreadsEvenly(compiled.keys().get(position)))
                .mapToObj(this::withBounds)
                .flatMap(Optional::stream)
                .filter(key -> (double) key.max() - key.min() >= AggregationCostModel.MAX_KEY_RANGES)
                .max(Comparator.comparingDouble(key -> (double) key.max() - key.min()));
    }

    /// Whether the key is a stored integer whose ranges of equal width can be expected to have about equally many groups.
    private boolean spreadsEvenly(Expression key)
    {
        if (!(key instanceof Expression.Reference field) || !ValueOrder.of(field.type()).equals(Optional.of(NarrowOrder.SIGNED))) {
            return false;
        }
        ColumnStatistics statistics = scan.snapshot().statisticsAt(field.path());
        return statistics.nullCount().boundValue().orElse(statistics.rowCount()) <= MAX_NULL_SHARE * statistics.rowCount()
                && statistics.min().boundValue().orElse(null) instanceof Scalar.Narrow(long min)
                && statistics.max().boundValue().orElse(null) instanceof Scalar.Narrow(long max)
                && (double) max - min < MAX_INTEGERS_PER_VALUE * distributions.maxDistinct(field);
    }

    /// The bounds of the files that are read, narrowed by what the filter says of the key itself.
    private Optional<Key> withBounds(int position)
    {
        Expression key = compiled.keys().get(position);
        TableDefinition table = scan.snapshot().definition();
        ColumnStatistics statistics = files.get().stream()
                .map(file -> key.statistics(path -> file.statistics(table, table.fileSchema().idAt(path)), file.liveRowCount()))
                .reduce(ColumnStatistics.EMPTY, (left, right) -> left.merge(key.type(), right));
        long min = toLong(statistics.min().boundValue().orElse(null), Long.MAX_VALUE);
        long max = toLong(statistics.max().boundValue().orElse(null), Long.MIN_VALUE);
        for (RowPredicate conjunct : filter.conjuncts()) {
            if (conjunct instanceof RowPredicate.Test(Expression input, ValueSet values) && input.equals(key) && !values.ranges().isEmpty()) {
                min = Math.max(min, toLong(values.ranges().getFirst().low(), min));
                max = Math.min(max, toLong(values.ranges().getLast().high(), max));
            }
        }
        return min <= max ? Optional.of(new Key(position, min, max)) : Optional.empty();
    }

    private static long toLong(@Nullable Scalar bound, long ifAbsent)
    {
        return bound instanceof Scalar.Narrow(long value) ? value : ifAbsent;
    }
}
