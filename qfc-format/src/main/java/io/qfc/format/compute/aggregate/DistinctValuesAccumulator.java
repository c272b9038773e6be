package io.qfc.format.compute.aggregate;

import io.qfc.format.array.ColumnArray;
import io.qfc.format.array.DictionaryArray;
import io.qfc.format.array.FlatArray;
import io.qfc.format.array.ListArray;
import io.qfc.format.array.RecordBatch;
import io.qfc.format.schema.DataType;
import io.qfc.format.statistics.ColumnStatistics;

import java.util.Arrays;
import java.util.List;

import static io.airlift.slice.SizeOf.sizeOf;

/// Counts the distinct values of each group, and gives each of them once to another function. It gives each value an id,
/// and remembers the pairs of a group and a value id.
final class DistinctValuesAccumulator
        implements DistinctAccumulator
{
    private final DataType type;
    private final AggregateFunction function;
    private final Accumulator accumulator;
    /// False for a count, which needs only their number.
    private final boolean needsValues;
    private HashPartition partition = HashPartition.ALL;
    private ValueIdMap valueIds;
    private PairIdMap pairs = new PairIdMap();
    private long[] counts = {};

    DistinctValuesAccumulator(AggregateFunction function)
    {
        this.type = function.argumentTypes().getFirst();
        this.function = function;
        this.accumulator = function.newAccumulator();
        this.needsValues = !function.stateTypes().isEmpty();
        this.valueIds = new ValueIdMap(type);
    }

    @Override
    public long valueCount()
    {
        return pairs.size();
    }

    @Override
    public void startPartition(HashPartition partition)
    {
        this.partition = partition;
        valueIds = new ValueIdMap(type);
        pairs = new PairIdMap();
    }

    @Override
    public void grow(int capacity)
    {
        counts = Arrays.copyOf(counts, capacity);
        accumulator.grow(capacity);
    }

    @Override
    public void add(int[] groups, RecordBatch arguments)
    {
        addValues(groups, arguments.column(0));
    }

    @Override
    public void addStatistics(int group, List<ColumnStatistics> arguments)
    {
        addValues(new int[] {group}, ConstantColumns.nonNullValue(type, arguments.getFirst()).orElseThrow());
    }

    private void addValues(int[] groups, ColumnArray values)
    {
        if (partition.isAll()) {
            addPairs(groups, values);
            return;
        }
        int[] rows = partition.rows(List.of(type), List.of(values));
        addPairs(IdArrays.take(groups, rows), values.take(rows));
    }

    private void addPairs(int[] groups, ColumnArray values)
    {
        int known = pairs.size();
        int[] ids = valueIds.add(values);
        int[] rowPairs = pairs.add(groups, counts.length, ids, valueIds.size());
        for (int pair = known; pair < pairs.size(); pair++) {
            counts[pairs.left(pair)]++;
        }
        if (needsValues && pairs.size() > known) {
            int[] rowsOfNewPairs = new int[pairs.size() - known];
            for (int row = 0; row < rowPairs.length; row++) {
                if (rowPairs[row] >= known) {
                    rowsOfNewPairs[rowPairs[row] - known] = row;
                }
            }
            accumulator.add(IdArrays.take(groups, rowsOfNewPairs), RecordBatch.of(values.take(rowsOfNewPairs)));
        }
    }

    /// Sorts the pairs by group with a counting sort. The value ids become the codes of a dictionary,
    /// so a value that many groups have is copied, and later looked up, only once.
    @Override
    public List<ColumnArray> exportState(int groupCount)
    {
        int[] offsets = new int[groupCount + 1];
        for (int pair = 0; pair < pairs.size(); pair++) {
            offsets[pairs.left(pair) + 1]++;
        }
        for (int group = 0; group < groupCount; group++) {
            offsets[group + 1] += offsets[group];
        }
        int[] nextElement = Arrays.copyOf(offsets, groupCount);
        int[] codes = new int[pairs.size()];
        for (int pair = 0; pair < codes.length; pair++) {
            int group = pairs.left(pair);
            codes[nextElement[group]] = pairs.right(pair);
            nextElement[group]++;
        }
        return List.of(new ListArray(offsets, new DictionaryArray(codes, valueIds.values()), null));
    }

    @Override
    public void mergeState(int[] groups, RecordBatch state)
    {
        ListArray lists = (ListArray) state.column(0).flatten();
        int[] offsets = lists.offsets();
        int[] elementGroups = new int[lists.elements().length()];
        for (int row = 0; row < groups.length; row++) {
            Arrays.fill(elementGroups, offsets[row], offsets[row + 1], groups[row]);
        }
        addValues(elementGroups, lists.elements());
    }

    @Override
    public FlatArray results(int firstGroup, long[] rowCounts)
    {
        return function.results(accumulator, firstGroup, Arrays.copyOfRange(counts, firstGroup, firstGroup + rowCounts.length));
    }

    @Override
    public long retainedBytes()
    {
        return valueIds.retainedBytes() + pairs.retainedBytes() + sizeOf(counts) + accumulator.retainedBytes();
    }
}
