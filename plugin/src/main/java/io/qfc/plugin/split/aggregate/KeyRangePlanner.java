package io.qfc.plugin.split.aggregate;

import com.google.common.collect.Streams;
import io.qfc.format.array.NarrowOrder;
import io.qfc.format.array.Scalar;
import io.qfc.format.array.ValueOrder;
import io.qfc.format.expression.Expression;
import io.qfc.format.expression.RowPredicate;
import io.qfc.format.statistics.ColumnStatistics;
import io.qfc.metastore.manifest.DataFile;
import io.qfc.plugin.expression.CompiledAggregation;
import io.qfc.plugin.plan.AggregationInput;
import io.qfc.plugin.plan.KeyRange;
import io.qfc.plugin.plan.ProvenTerms;
import io.qfc.plugin.plan.SplitWork;
import io.qfc.plugin.planning.statistics.RowCountEstimator;
import io.qfc.plugin.planning.statistics.SnapshotDistributions;
import io.qfc.plugin.read.SnapshotScan;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/// Divides an aggregation whose groups outgrow the memory into splits that each keep one range of a key. Every split tests
/// that key in all the files, on packed values, which is far cheaper than the engine's exchange of rows that hardly share groups.
final class KeyRangePlanner
{
    /// A key with so many integers between its bounds for each of its values may have them crowded into a few ranges.
    private static final int MAX_INTEGERS_PER_VALUE = 8;

    private final SnapshotScan scan;
    private final CompiledAggregation compiled;
    private final SnapshotDistributions distributions;
    private final RowPredicate filter;

    private record Key(int position, long min, long max, double distinctValues) {}

    /// @param dynamicFilter rules out groups that the engine is going to drop
    KeyRangePlanner(SnapshotScan scan, CompiledAggregation compiled, RowPredicate dynamicFilter)
    {
        this.scan = scan;
        this.compiled = compiled;
        this.distributions = new SnapshotDistributions(scan);
        this.filter = RowPredicate.and(List.of(scan.tableScan().filter(), dynamicFilter));
    }

    Optional<AggregationCostModel.PlannedRanges> planIfWorthwhile(AggregationCostModel model)
    {
        return chooseKey().map(_ -> planRanges(model)).filter(AggregationCostModel.PlannedRanges::worthwhile);
    }

    /// Empty if no key can be divided. An aggregation that has been taken must run, so these need not be worthwhile.
    Optional<List<SplitWork.Groups>> splits(AggregationCostModel model)
    {
        return chooseKey().map(key -> {
            AggregationCostModel.PlannedRanges planned = planRanges(model);
            return KeyRange.divide(key.position(), key.min(), key.max(), planned.count()).stream()
                    .map(range -> new SplitWork.Groups(inputs(range), planned.memoryBytes(), 1, Optional.of(range)))
                    .toList();
        });
    }

    private AggregationCostModel.PlannedRanges planRanges(AggregationCostModel model)
    {
        long work = files(filter).mapToLong(file -> AggregationInputPlanner.FILE_WORK + file.rowCount()).sum();
        long keptRows = (long) new RowCountEstimator(scan, filter, distributions).estimate();
        return model.planRanges(new InputSize(keptRows, work), new GroupMemory(compiled, distributions)::bytes);
    }

    /// Statistics and rollups stand for rows of any range, so every file is scanned.
    private List<AggregationInput> inputs(KeyRange range)
    {
        return files(RowPredicate.and(List.of(filter, range.rows(compiled.keys()))))
                .<AggregationInput>map(file -> new AggregationInput.Scan(scan.describe(file), ProvenTerms.NONE))
                .toList();
    }

    private Stream<DataFile> files(RowPredicate predicate)
    {
        return Streams.stream(scan.snapshot().files(predicate, scan.cancellation()::check));
    }

    /// Every split would repeat the lookups of a join, so a scan that has one is not divided.
    private Optional<Key> chooseKey()
    {
        if (!scan.tableScan().plan().joins().isEmpty()) {
            return Optional.empty();
        }
        return IntStream.range(0, compiled.keys().size())
                .mapToObj(this::asDenseIntegers)
                .flatMap(Optional::stream)
                .max(Comparator.comparingDouble(Key::distinctValues));
    }

    private Optional<Key> asDenseIntegers(int position)
    {
        if (!(compiled.keys().get(position) instanceof Expression.Reference field) || !ValueOrder.of(field.type()).equals(Optional.of(NarrowOrder.SIGNED))) {
            return Optional.empty();
        }
        ColumnStatistics statistics = scan.snapshot().statisticsAt(field.path());
        if (!(statistics.min().boundValue().orElse(null) instanceof Scalar.Narrow(long min) && statistics.max().boundValue().orElse(null) instanceof Scalar.Narrow(long max))) {
            return Optional.empty();
        }
        double values = distributions.maxDistinct(field);
        boolean dense = values >= AggregationCostModel.MAX_KEY_RANGES && (double) max - min < MAX_INTEGERS_PER_VALUE * values;
        return dense ? Optional.of(new Key(position, min, max, values)) : Optional.empty();
    }
}
