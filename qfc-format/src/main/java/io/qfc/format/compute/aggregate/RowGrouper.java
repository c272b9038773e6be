package io.qfc.format.compute.aggregate;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Lists;
import com.google.common.primitives.Ints;
import io.qfc.format.array.ColumnArray;
import io.qfc.format.array.ConstantArray;
import io.qfc.format.array.DictionaryArray;
import io.qfc.format.array.FlatArray;
import io.qfc.format.array.GroupingEquality;
import io.qfc.format.array.RecordBatch;
import io.qfc.format.schema.DataType;
import io.qfc.format.schema.PhysicalType;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

import static com.google.common.base.Preconditions.checkArgument;
import static io.airlift.slice.SizeOf.sizeOf;

/// Rearranges batches so that another program can group them cheaply. It gathers a window of rows and gives them back with
/// their keys as constants or as small dictionaries. No row is lost or changed: keys are told apart by their bits.
///
/// Each group keeps the order of its rows, and the order of the groups is not specified. It is not thread-safe.
public final class RowGrouper
{
    /// A consumer pays for each batch, so a window is cut into groups only if they are this long on average.
    private static final int MIN_MEAN_GROUP_ROWS = 512;

    /// A consumer looks up each entry of a dictionary, which is cheap if there are so many rows for each.
    private static final int MIN_ROWS_PER_ENTRY = 64;

    private static final Set<PhysicalType> UNBOUNDED_TYPES = Set.of(PhysicalType.BINARY, PhysicalType.LIST, PhysicalType.STRUCT);

    private final List<DataType> rawKeyTypes;
    private final List<Integer> keys;
    private final List<Integer> others;
    private final List<PhysicalType> otherTypes;

    private GroupKeys groups;
    private final List<int[]> windowGroups = new ArrayList<>();
    /// The columns that are not keys.
    private final List<RecordBatch> windowValues = new ArrayList<>();
    private int windowRows;
    private long windowBytes;

    /// @param keys the positions of at least one column, each of a scalar type
    public RowGrouper(List<DataType> types, List<Integer> keys)
    {
        checkArgument(!keys.isEmpty(), "rows are grouped by at least one key");
        this.rawKeyTypes = keys.stream().map(key -> GroupingEquality.bitwiseType(types.get(key))).toList();
        this.keys = ImmutableList.copyOf(keys);
        this.others = IntStream.range(0, types.size()).filter(column -> !keys.contains(column)).boxed().toList();
        this.otherTypes = others.stream().map(column -> types.get(column).physicalType()).toList();
        this.groups = new GroupKeys(rawKeyTypes);
    }

    /// The number of values of a scalar type that differ in their bits.
    public static int distinctCount(DataType type, ColumnArray values)
    {
        ValueIdMap ids = new ValueIdMap(GroupingEquality.bitwiseType(type));
        ids.add(values);
        return ids.size();
    }

    /// Whether grouping a batch would gain nothing. That is so if its keys are constants. It is also so if they are one small
    /// dictionary and there are values to move, which costs more than the consumer would save.
    public boolean isGrouped(RecordBatch batch)
    {
        List<ColumnArray> keyColumns = select(batch, keys).columns();
        if (!others.isEmpty() && keyColumns.size() == 1 && keyColumns.getFirst() instanceof DictionaryArray key) {
            return key.dictionary().length() <= batch.rowCount() / MIN_ROWS_PER_ENTRY;
        }
        return keyColumns.stream().allMatch(ConstantArray.class::isInstance);
    }

    public void add(RecordBatch batch)
    {
        int[] batchGroups = groups.add(select(batch, keys).columns(), batch.rowCount());
        RecordBatch values = select(batch, others);
        windowGroups.add(batchGroups);
        windowValues.add(values);
        windowRows += batch.rowCount();
        // Constants and codes may be expanded when the window is drained, which matters for values that can be long.
        long expandedBytes = values.columns().stream()
                .filter(column -> UNBOUNDED_TYPES.contains(column.physicalType()))
                .mapToLong(column -> column.valueBytes(0, batch.rowCount()))
                .sum();
        windowBytes += sizeOf(batchGroups) + Math.max(values.retainedBytes(), expandedBytes);
    }

    private static RecordBatch select(RecordBatch batch, List<Integer> columns)
    {
        return new RecordBatch(batch.rowCount(), Lists.transform(columns, batch::column));
    }

    /// The rows that have been added since the last [#drain].
    public int rowCount()
    {
        return windowRows;
    }

    /// The groups of those rows, and of some earlier ones.
    public int groupCount()
    {
        return groups.size();
    }

    public long retainedBytes()
    {
        return groups.retainedBytes() + windowBytes;
    }

    /// Gives back the rows of the window, of which there is at least one, and starts the next.
    public List<RecordBatch> drain()
    {
        long[] totals = new long[groups.size()];
        windowGroups.forEach(batchGroups -> IdArrays.count(batchGroups, totals));
        int[] counts = Arrays.stream(totals).mapToInt(Math::toIntExact).toArray();
        long usedGroups = Arrays.stream(counts).filter(count -> count > 0).count();
        // Moving wider values would cost more than it saves.
        boolean cutIntoGroups = windowRows / usedGroups >= MIN_MEAN_GROUP_ROWS && otherTypes.stream().allMatch(GroupBuffers::supports);
        List<RecordBatch> batches = cutIntoGroups ? oneBatchForEachGroup(counts) : List.of(oneCodedBatch());

        // Keys that move on, as days do, would otherwise fill the dictionaries with entries that no row has any more.
        if (usedGroups < counts.length / 2) {
            groups = new GroupKeys(rawKeyTypes);
        }
        windowGroups.clear();
        windowValues.clear();
        windowRows = 0;
        windowBytes = 0;
        return batches;
    }

    private List<RecordBatch> oneBatchForEachGroup(int[] counts)
    {
        List<GroupBuffers> buffers = otherTypes.stream().map(type -> new GroupBuffers(type, counts)).toList();
        for (int batch = 0; batch < windowGroups.size(); batch++) {
            for (int column = 0; column < buffers.size(); column++) {
                buffers.get(column).add(windowGroups.get(batch), windowValues.get(batch).column(column));
            }
        }

        RecordBatch groupKeys = groups.toBatch();
        return IntStream.range(0, counts.length)
                .filter(group -> counts[group] > 0)
                .mapToObj(group -> assemble(
                        counts[group],
                        Lists.transform(groupKeys.take(new int[] {group}).columns(), key -> new ConstantArray(key.flatten(), counts[group])),
                        Lists.transform(buffers, buffer -> buffer.get(group))))
                .toList();
    }

    private RecordBatch oneCodedBatch()
    {
        int[] rowGroups = Ints.concat(windowGroups.toArray(int[][]::new));
        List<ColumnArray> coded = Lists.transform(groups.toBatch().columns(), key -> key instanceof FlatArray entries ? new DictionaryArray(rowGroups, entries) : key.take(rowGroups));
        return assemble(windowRows, coded, RecordBatch.concat(windowValues).columns());
    }

    private RecordBatch assemble(int rowCount, List<ColumnArray> keyColumns, List<ColumnArray> otherColumns)
    {
        List<ColumnArray> columns = new ArrayList<>();
        for (int column = 0; column < keys.size() + others.size(); column++) {
            columns.add(keys.contains(column) ? keyColumns.get(keys.indexOf(column)) : otherColumns.get(others.indexOf(column)));
        }
        return new RecordBatch(rowCount, columns);
    }
}
