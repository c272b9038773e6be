package io.qfc.format.compute.aggregate;

import io.qfc.format.array.ColumnArray;
import io.qfc.format.array.DictionaryArray;
import io.qfc.format.array.RecordBatch;
import io.qfc.format.schema.DataType;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/// Numbers the groups of any number of key columns. The first column's ids are paired with the
/// second's, those pairs with the third's, and so on.
final class GroupKeys
{
    private final List<ValueIdMap> valueIds;
    private final List<PairIdMap> pairIds;

    GroupKeys(List<DataType> types)
    {
        this.valueIds = types.stream().map(ValueIdMap::new).toList();
        this.pairIds = types.stream().skip(1).map(_ -> new PairIdMap()).toList();
    }

    /// The number of groups. Without keys there is always one.
    int size()
    {
        if (valueIds.isEmpty()) {
            return 1;
        }
        return pairIds.isEmpty() ? valueIds.getFirst().size() : pairIds.getLast().size();
    }

    /// Adds the groups that are new, and returns the group of each row. The result must not be changed.
    int[] add(List<? extends ColumnArray> keys, int rowCount)
    {
        if (valueIds.isEmpty()) {
            return new int[rowCount];
        }
        int[] groups = valueIds.getFirst().add(keys.getFirst());
        for (int key = 1; key < valueIds.size(); key++) {
            int[] ids = valueIds.get(key).add(keys.get(key));
            int leftCount = key == 1 ? valueIds.getFirst().size() : pairIds.get(key - 2).size();
            groups = pairIds.get(key - 1).add(groups, leftCount, ids, valueIds.get(key).size());
        }
        return groups;
    }

    /// The keys of every group, in order.
    RecordBatch toBatch()
    {
        if (pairIds.isEmpty()) {
            return new RecordBatch(size(), valueIds.stream().<ColumnArray>map(ValueIdMap::values).toList());
        }
        List<ColumnArray> columns = new ArrayList<>();
        int[] ids = IntStream.range(0, size()).toArray();
        for (int key = valueIds.size() - 1; key > 0; key--) {
            PairIdMap table = pairIds.get(key - 1);
            columns.add(new DictionaryArray(Arrays.stream(ids).map(table::right).toArray(), valueIds.get(key).values()));
            ids = Arrays.stream(ids).map(table::left).toArray();
        }
        columns.add(new DictionaryArray(ids, valueIds.getFirst().values()));
        return new RecordBatch(size(), columns.reversed());
    }

    long retainedBytes()
    {
        long bytes = 0;
        for (ValueIdMap coder : valueIds) {
            bytes += coder.retainedBytes();
        }
        for (PairIdMap table : pairIds) {
            bytes += table.retainedBytes();
        }
        return bytes;
    }
}
