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
    private final List<KeyCoder> coders;
    private final List<PairTable> pairs;

    GroupKeys(List<DataType> types)
    {
        this.coders = types.stream().map(KeyCoder::new).toList();
        this.pairs = types.stream().skip(1).map(_ -> new PairTable()).toList();
    }

    /// The number of groups. Without keys there is always one.
    int size()
    {
        if (coders.isEmpty()) {
            return 1;
        }
        return pairs.isEmpty() ? coders.getFirst().size() : pairs.getLast().size();
    }

    /// Adds the groups that are new, and returns the group of each row. The result must not be changed.
    int[] add(List<? extends ColumnArray> keys, int rowCount)
    {
        if (coders.isEmpty()) {
            return new int[rowCount];
        }
        int[] groups = coders.getFirst().add(keys.getFirst());
        for (int key = 1; key < coders.size(); key++) {
            int[] ids = coders.get(key).add(keys.get(key));
            groups = pairs.get(key - 1).add(groups, ids, coders.get(key).size());
        }
        return groups;
    }

    /// The keys of every group, in order.
    RecordBatch toBatch()
    {
        if (pairs.isEmpty()) {
            return new RecordBatch(size(), coders.stream().<ColumnArray>map(KeyCoder::values).toList());
        }
        List<ColumnArray> columns = new ArrayList<>();
        int[] ids = IntStream.range(0, size()).toArray();
        for (int key = coders.size() - 1; key > 0; key--) {
            PairTable table = pairs.get(key - 1);
            columns.add(new DictionaryArray(Arrays.stream(ids).map(table::right).toArray(), coders.get(key).values()));
            ids = Arrays.stream(ids).map(table::left).toArray();
        }
        columns.add(new DictionaryArray(ids, coders.getFirst().values()));
        return new RecordBatch(size(), columns.reversed());
    }

    long retainedBytes()
    {
        long bytes = 0;
        for (KeyCoder coder : coders) {
            bytes += coder.retainedBytes();
        }
        for (PairTable table : pairs) {
            bytes += table.retainedBytes();
        }
        return bytes;
    }
}
