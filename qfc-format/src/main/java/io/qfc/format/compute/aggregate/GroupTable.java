package io.qfc.format.compute.aggregate;

import io.qfc.format.array.BinaryArray;
import io.qfc.format.array.ColumnArray;
import io.qfc.format.array.ConstantArray;
import io.qfc.format.array.DictionaryArray;
import io.qfc.format.array.FlatArray;
import io.qfc.format.array.LongArray;
import io.qfc.format.array.RecordBatch;
import io.qfc.format.scan.RangeScan;
import io.qfc.format.scan.ScanBatch;
import io.qfc.format.statistics.ColumnStatistics;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

import static com.google.common.base.Preconditions.checkArgument;
import static com.google.common.base.Verify.verify;
import static io.airlift.slice.SizeOf.sizeOf;
import static java.util.Objects.requireNonNull;

/// The groups and partial aggregates of the rows that one thread has seen in one of the [Passes].
/// Its memory follows the number of groups and of distinct values, never that of rows.
public final class GroupTable
{
    private final Aggregation aggregation;
    private final Share share;
    private final GroupKeys keys;
    private final Map<Integer, ColumnAggregates> inputs = new LinkedHashMap<>();
    private long[] rowCounts = {};

    /// @param share the groups to keep; the rows of others are ignored
    /// @param distinctValues the values that distinct counts take in
    GroupTable(Aggregation aggregation, Share share, Share distinctValues)
    {
        this.aggregation = aggregation;
        this.share = share;
        this.keys = new GroupKeys(aggregation.keyTypes());
        Map<Integer, Set<AggregateKind>> kinds = new LinkedHashMap<>();
        for (Aggregate aggregate : aggregation.aggregates()) {
            aggregate.input().ifPresent(input -> kinds.computeIfAbsent(input, _ -> EnumSet.noneOf(AggregateKind.class)).add(aggregate.kind()));
        }
        kinds.forEach((input, wanted) -> inputs.put(input, new ColumnAggregates(input, aggregation.inputTypes().get(input), wanted, distinctValues)));
        makeRoom();
    }

    /// Adds a batch of a scan. A column is not fetched if its statistics say enough.
    public void add(ScanBatch batch)
    {
        add(batch.rowCount(), batch::column, batch::statistics);
    }

    /// Adds rows from statistics that [answer][Aggregation#isAnsweredBy] the aggregation.
    public void add(long rowCount, IntFunction<ColumnStatistics> statistics)
    {
        checkArgument(aggregation.isAnsweredBy(statistics), "the statistics do not answer the aggregation");
        if (rowCount > 0) {
            addGroup(aggregation.soleGroup(statistics).orElseThrow(), rowCount).ifPresent(group ->
                    inputs.values().forEach(input -> verify(input.tryAdd(group, statistics.apply(input.position())))));
        }
    }

    /// Adds rows whose columns are computed only if their statistics do not say enough.
    void add(int rowCount, IntFunction<ColumnArray> columns, IntFunction<ColumnStatistics> statistics)
    {
        if (rowCount == 0) {
            return;
        }
        Optional<List<FlatArray>> soleGroup = aggregation.soleGroup(statistics);
        if (soleGroup.isEmpty()) {
            List<ColumnArray> keyColumns = aggregation.keys().stream().map(columns::apply).toList();
            if (!keyColumns.stream().allMatch(ConstantArray.class::isInstance)) {
                addToManyGroups(keyColumns, columns, statistics);
                return;
            }
            soleGroup = Optional.of(keyColumns.stream().map(key -> ((ConstantArray) key).value()).toList());
        }
        addGroup(soleGroup.orElseThrow(), rowCount).ifPresent(group -> {
            for (ColumnAggregates input : inputs.values()) {
                if (!input.tryAdd(group, statistics.apply(input.position()))) {
                    input.add(group, columns.apply(input.position()));
                }
            }
        });
    }

    /// Counts rows into one group, and returns the group unless it is left to another pass.
    private OptionalInt addGroup(List<FlatArray> key, long rowCount)
    {
        if (!share.isWhole() && share.rows(aggregation.keyTypes(), key).length == 0) {
            return OptionalInt.empty();
        }
        int group = keys.add(key, 1)[0];
        makeRoom();
        if (!aggregation.aggregates().isEmpty()) {
            rowCounts[group] += rowCount;
        }
        return OptionalInt.of(group);
    }

    private void addToManyGroups(List<ColumnArray> keyColumns, IntFunction<ColumnArray> columns, IntFunction<ColumnStatistics> statistics)
    {
        UnaryOperator<ColumnArray> select = UnaryOperator.identity();
        if (!share.isWhole()) {
            int[] rows = share.rows(aggregation.keyTypes(), keyColumns);
            select = column -> column.take(rows);
        }
        List<ColumnArray> selectedKeys = keyColumns.stream().map(select).toList();
        int[] groups = keys.add(selectedKeys, selectedKeys.getFirst().length());
        if (aggregation.aggregates().isEmpty()) {
            return;
        }
        makeRoom();
        Ids.count(groups, rowCounts);
        for (ColumnAggregates input : inputs.values()) {
            if (!input.onlyCounts() || statistics.apply(input.position()).mayHaveNulls()) {
                input.add(groups, select.apply(columns.apply(input.position())));
            }
        }
    }

    private void makeRoom()
    {
        if (keys.size() > rowCounts.length && !aggregation.aggregates().isEmpty()) {
            rowCounts = Arrays.copyOf(rowCounts, Math.max(keys.size(), rowCounts.length + rowCounts.length / 2));
            inputs.values().forEach(input -> input.grow(rowCounts.length));
        }
    }

    public long retainedBytes()
    {
        long bytes = keys.retainedBytes() + sizeOf(rowCounts);
        for (ColumnAggregates input : inputs.values()) {
            bytes += input.retainedBytes();
        }
        return bytes;
    }

    public int groupCount()
    {
        return keys.size();
    }

    long distinctValueCount()
    {
        return distinctCounts().mapToLong(DistinctCounts::pairCount).sum();
    }

    void forgetDistinctValues()
    {
        distinctCounts().forEach(DistinctCounts::forgetValues);
    }

    private Stream<DistinctCounts> distinctCounts()
    {
        return inputs.values().stream().flatMap(input -> input.distinctCounts().stream());
    }

    /// @param rowsAreNew false if this already has the other's rows, and lacks only its distinct values
    void merge(GroupTable other, boolean rowsAreNew)
    {
        RecordBatch otherKeys = other.keys.toBatch();
        int[] groups = keys.add(otherKeys.columns(), otherKeys.rowCount());
        if (aggregation.aggregates().isEmpty()) {
            return;
        }
        makeRoom();
        if (rowsAreNew) {
            Ids.addCounts(other.rowCounts, groups, rowCounts);
        }
        inputs.forEach((position, input) -> input.merge(requireNonNull(other.inputs.get(position)), groups, rowsAreNew));
    }

    /// The result, a batch at a time. The table must not change meanwhile.
    Iterator<RecordBatch> results()
    {
        RecordBatch allKeys = keys.toBatch();
        long bytesPerGroup = retainedBytes() / Math.max(1, allKeys.rowCount());
        int batchRows = Math.clamp(RangeScan.BATCH_BYTES / Math.max(1, bytesPerGroup), 1, RangeScan.BATCH_ROWS);
        return IntStream.iterate(0, first -> first < allKeys.rowCount(), first -> first + batchRows)
                .mapToObj(first -> results(allKeys.slice(first, Math.min(batchRows, allKeys.rowCount() - first)), first))
                .iterator();
    }

    private RecordBatch results(RecordBatch groupKeys, int first)
    {
        List<ColumnArray> columns = new ArrayList<>();
        for (ColumnArray key : groupKeys.columns()) {
            // A consumer would otherwise hold, and account for, all the keys with every batch
            boolean small = key.valueBytes(0, key.length()) <= RangeScan.BATCH_BYTES;
            columns.add(small && (key instanceof DictionaryArray || key instanceof BinaryArray) ? key.take(IntStream.range(0, key.length()).toArray()).flatten() : key);
        }
        for (Aggregate aggregate : aggregation.aggregates()) {
            long[] counts = Arrays.copyOfRange(rowCounts, first, first + groupKeys.rowCount());
            columns.add(aggregate.input().isEmpty()
                    ? new LongArray(counts, null)
                    : requireNonNull(inputs.get(aggregate.input().orElseThrow())).results(aggregate.kind(), first, counts));
        }
        return new RecordBatch(groupKeys.rowCount(), columns);
    }
}
