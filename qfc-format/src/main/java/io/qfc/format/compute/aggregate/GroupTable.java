package io.qfc.format.compute.aggregate;

import com.google.common.collect.Lists;
import io.qfc.format.array.BinaryArray;
import io.qfc.format.array.ColumnArray;
import io.qfc.format.array.ColumnArrays;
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
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

import static com.google.common.base.Preconditions.checkArgument;
import static com.google.common.base.Preconditions.checkState;
import static com.google.common.base.Verify.verify;
import static io.airlift.slice.SizeOf.sizeOf;
import static java.util.Objects.requireNonNull;

/// The groups of an [Aggregation] and the state of its aggregates, for the input that has been added so far. Input can
/// be rows, statistics that stand in for rows, or the partial state of another table.
///
/// Its memory follows the number of groups and the size of their state, not the number of rows. It is not thread-safe.
public final class GroupTable
{
    private final Aggregation aggregation;
    private final StateLayout layout;
    private final HashPartition groupPartition;
    private final GroupKeys keys;
    /// In the order of the layout. It is empty if there are no aggregates, and then rows are not counted either.
    private final Map<ArgumentColumns, ArgumentAccumulators> accumulators = new LinkedHashMap<>();
    private final List<DistinctAccumulator> distinctAccumulators = new ArrayList<>();
    private long[] rowCounts = {};
    /// False if the table ignores or has forgotten some of its input, so that its state would not stand for that input.
    private boolean exportable;

    public GroupTable(Aggregation aggregation)
    {
        this(aggregation, HashPartition.ALL, HashPartition.ALL);
    }

    /// @param groupPartition the groups to keep; the rows of other groups are ignored
    /// @param valuePartition the values that [DistinctAccumulator]s keep
    GroupTable(Aggregation aggregation, HashPartition groupPartition, HashPartition valuePartition)
    {
        this.aggregation = aggregation;
        this.layout = new StateLayout(aggregation);
        this.groupPartition = groupPartition;
        this.keys = new GroupKeys(aggregation.keyTypes());
        this.exportable = groupPartition.isAll() && valuePartition.isAll();

        layout.functions().forEach((columns, functions) -> accumulators.put(columns, new ArgumentAccumulators(columns, functions)));
        for (ArgumentAccumulators arguments : accumulators.values()) {
            for (Accumulator accumulator : arguments.accumulators()) {
                if (accumulator instanceof DistinctAccumulator distinct) {
                    distinct.startPartition(valuePartition);
                    distinctAccumulators.add(distinct);
                }
            }
        }
        ensureCapacity();
    }

    /// Adds a batch of a scan. A column is not fetched if its statistics say enough.
    public void add(ScanBatch batch)
    {
        add(batch.rowCount(), batch::column, batch::statistics);
    }

    /// Adds rows that are already in memory.
    public void add(RecordBatch batch)
    {
        ColumnStatistics unknown = ColumnStatistics.unknown(batch.rowCount());
        add(batch.rowCount(), batch::column, _ -> unknown);
    }

    /// Adds rows from statistics that [answer][Aggregation#isAnsweredBy] the aggregation.
    public void add(long rowCount, IntFunction<ColumnStatistics> statistics)
    {
        checkArgument(aggregation.isAnsweredBy(statistics), "the statistics do not answer the aggregation");
        if (rowCount == 0) {
            return;
        }
        addGroup(aggregation.constantKeys(statistics).orElseThrow(), rowCount).ifPresent(group -> {
            for (ArgumentAccumulators arguments : accumulators.values()) {
                verify(arguments.tryAddStatistics(group, rowCount, statistics));
            }
        });
    }

    /// Adds rows whose columns are asked for only if their statistics do not say enough.
    public void add(int rowCount, IntFunction<ColumnArray> columns, IntFunction<ColumnStatistics> statistics)
    {
        if (rowCount == 0) {
            return;
        }
        Optional<List<FlatArray>> constantKeys = aggregation.constantKeys(statistics);
        if (constantKeys.isPresent()) {
            addToOneGroup(constantKeys.orElseThrow(), rowCount, columns, statistics);
            return;
        }
        List<ColumnArray> keyColumns = aggregation.keys().stream().map(columns::apply).toList();
        if (keyColumns.stream().allMatch(ConstantArray.class::isInstance)) {
            addToOneGroup(keyColumns.stream().map(key -> ((ConstantArray) key).value()).toList(), rowCount, columns, statistics);
        }
        else if (groupPartition.isAll()) {
            addToManyGroups(keyColumns, columns, statistics);
        }
        else {
            int[] rows = groupPartition.rows(aggregation.keyTypes(), keyColumns);
            List<ColumnArray> partitionKeys = keyColumns.stream().map(key -> key.take(rows)).toList();
            addToManyGroups(partitionKeys, position -> columns.apply(position).take(rows), statistics);
        }
    }

    private void addToOneGroup(List<FlatArray> key, int rowCount, IntFunction<ColumnArray> columns, IntFunction<ColumnStatistics> statistics)
    {
        addGroup(key, rowCount).ifPresent(group -> {
            for (ArgumentAccumulators arguments : accumulators.values()) {
                arguments.add(group, rowCount, columns, statistics);
            }
        });
    }

    /// Counts rows into one group and returns the group, unless it is outside this table's partition.
    private OptionalInt addGroup(List<FlatArray> key, long rowCount)
    {
        if (!groupPartition.isAll() && groupPartition.rows(aggregation.keyTypes(), key).length == 0) {
            return OptionalInt.empty();
        }
        int group = keys.add(key, 1)[0];
        if (!accumulators.isEmpty()) {
            ensureCapacity();
            rowCounts[group] += rowCount;
        }
        return OptionalInt.of(group);
    }

    private void addToManyGroups(List<ColumnArray> keyColumns, IntFunction<ColumnArray> columns, IntFunction<ColumnStatistics> statistics)
    {
        int[] groups = keys.add(keyColumns, keyColumns.getFirst().length());
        if (accumulators.isEmpty()) {
            return;
        }
        ensureCapacity();
        Optional<int[]> runEnds = IdArrays.longRunEnds(groups);
        if (runEnds.isPresent()) {
            addRuns(groups, runEnds.orElseThrow(), columns, statistics);
            return;
        }
        IdArrays.count(groups, rowCounts);
        for (ArgumentAccumulators arguments : accumulators.values()) {
            arguments.add(groups, columns, statistics);
        }
    }

    /// Row by row, each addition to a group would have to wait for the one before.
    private void addRuns(int[] groups, int[] runEnds, IntFunction<ColumnArray> columns, IntFunction<ColumnStatistics> statistics)
    {
        for (int run = 0; run < runEnds.length; run++) {
            rowCounts[groups[runEnds[run] - 1]] += runEnds[run] - (run == 0 ? 0 : runEnds[run - 1]);
        }
        for (ArgumentAccumulators arguments : accumulators.values()) {
            arguments.addRuns(groups, runEnds, columns, statistics);
        }
    }

    private void ensureCapacity()
    {
        if (keys.size() > rowCounts.length && !accumulators.isEmpty()) {
            rowCounts = Arrays.copyOf(rowCounts, Math.max(keys.size(), rowCounts.length + rowCounts.length / 2));
            accumulators.values().forEach(arguments -> arguments.grow(rowCounts.length));
        }
    }

    /// The keys and the partial state of every group, in columns of the aggregation's [state types][Aggregation#stateTypes].
    /// Each row stands alone, so the batch may be sliced, filtered or stored before it is [merged][#mergeState].
    /// The table can be used further, which does not change the batch.
    ///
    /// @throws IllegalStateException if the table belongs to a divided or completed pass of a [MultiPassAggregation]
    public RecordBatch exportState()
    {
        checkState(exportable, "the table holds the state of only a part of its input");
        return state();
    }

    private RecordBatch state()
    {
        int groupCount = groupCount();
        if (groupCount == 0) {
            return new RecordBatch(0, Lists.transform(layout.types(), type -> ColumnArrays.nulls(type, 0)));
        }
        List<ColumnArray> columns = new ArrayList<>(keys.toBatch().columns());
        if (!accumulators.isEmpty()) {
            long[] counts = Arrays.copyOf(rowCounts, groupCount);
            columns.add(new LongArray(counts, null));
            for (ArgumentAccumulators arguments : accumulators.values()) {
                columns.addAll(arguments.exportState(counts));
            }
        }
        return new RecordBatch(groupCount, columns);
    }

    /// Adds the rows that some [exported state][#exportState] stands for. Rows of the state that agree in this table's
    /// keys are merged into one group, so the state may be of a finer grouping. A caller may also make the grouping
    /// coarser by replacing a key column with a function of it, such as days with their months.
    ///
    /// @param source the aggregation that the state is of, which this table's must be [able to merge][Aggregation#canMergeStateOf]
    public void mergeState(Aggregation source, RecordBatch state)
    {
        checkArgument(aggregation.canMergeStateOf(source), "%s cannot be computed from the state of %s", aggregation, source);
        StateLayout sourceLayout = new StateLayout(source);
        sourceLayout.checkColumns(state);
        if (groupPartition.isAll()) {
            merge(sourceLayout, state);
        }
        else {
            merge(sourceLayout, state.take(groupPartition.rows(aggregation.keyTypes(), sourceLayout.keys(state, aggregation.keys()))));
        }
    }

    /// Adds the input of another table of the same pass.
    void merge(GroupTable other)
    {
        merge(other.layout, other.state());
    }

    private void merge(StateLayout sourceLayout, RecordBatch state)
    {
        int[] groups = addKeys(sourceLayout, state);
        if (accumulators.isEmpty()) {
            return;
        }
        IdArrays.addCounts(sourceLayout.rowCounts(state), groups, rowCounts);
        for (ArgumentAccumulators arguments : accumulators.values()) {
            arguments.mergeSkippedRowCounts(groups, sourceLayout, state);
            arguments.mergeAccumulators(groups, sourceLayout, state, _ -> true);
        }
    }

    /// Takes only the distinct values from a table that has seen the same rows as this one, but another partition of the values.
    void mergeDistinctValues(GroupTable other)
    {
        RecordBatch state = other.state();
        int[] groups = addKeys(other.layout, state);
        for (ArgumentAccumulators arguments : accumulators.values()) {
            arguments.mergeAccumulators(groups, other.layout, state, DistinctAccumulator.class::isInstance);
        }
    }

    /// Returns the group of each row of the state.
    private int[] addKeys(StateLayout sourceLayout, RecordBatch state)
    {
        int[] groups = keys.add(sourceLayout.keys(state, aggregation.keys()), state.rowCount());
        ensureCapacity();
        return groups;
    }

    long distinctValueCount()
    {
        return distinctAccumulators.stream().mapToLong(DistinctAccumulator::valueCount).sum();
    }

    /// The number of distinct values of the aggregate that has the most.
    long maxDistinctValueCount()
    {
        return distinctAccumulators.stream().mapToLong(DistinctAccumulator::valueCount).max().orElse(0);
    }

    /// Frees the memory of the distinct values and keeps their results. Only values of other partitions may be merged afterwards.
    void forgetDistinctValues()
    {
        distinctAccumulators.forEach(accumulator -> accumulator.startPartition(HashPartition.ALL));
        exportable = false;
    }

    public int groupCount()
    {
        return keys.size();
    }

    public long retainedBytes()
    {
        long bytes = keys.retainedBytes() + sizeOf(rowCounts);
        for (ArgumentAccumulators arguments : accumulators.values()) {
            bytes += arguments.retainedBytes();
        }
        return bytes;
    }

    /// The keys and the final value of each aggregate, a batch at a time. The table must not change while they are read.
    /// The iterator throws [SumOverflowException] at a sum that does not fit its type.
    public Iterator<RecordBatch> results()
    {
        RecordBatch allKeys = keys.toBatch();
        long bytesPerGroup = retainedBytes() / Math.max(1, allKeys.rowCount());
        int batchRows = Math.clamp(RangeScan.BATCH_BYTES / Math.max(1, bytesPerGroup), 1, RangeScan.BATCH_ROWS);
        return IntStream.iterate(0, first -> first < allKeys.rowCount(), first -> first + batchRows)
                .mapToObj(first -> results(allKeys.slice(first, Math.min(batchRows, allKeys.rowCount() - first)), first))
                .iterator();
    }

    private RecordBatch results(RecordBatch groupKeys, int firstGroup)
    {
        List<ColumnArray> columns = new ArrayList<>();
        for (ColumnArray key : groupKeys.columns()) {
            columns.add(detach(key));
        }
        for (Aggregate aggregate : aggregation.aggregates()) {
            long[] counts = Arrays.copyOfRange(rowCounts, firstGroup, firstGroup + groupKeys.rowCount());
            columns.add(requireNonNull(accumulators.get(aggregate.argumentColumns())).results(aggregate, firstGroup, counts));
        }
        return new RecordBatch(groupKeys.rowCount(), columns);
    }

    /// Copies a slice of the keys out of the buffers that hold all of them. A consumer would otherwise retain, and
    /// account for, all the keys with every batch.
    private static ColumnArray detach(ColumnArray key)
    {
        boolean sharesBuffers = key instanceof DictionaryArray || key instanceof BinaryArray;
        if (!sharesBuffers || key.valueBytes(0, key.length()) > RangeScan.BATCH_BYTES) {
            return key;
        }
        return key.take(IntStream.range(0, key.length()).toArray()).flatten();
    }
}
