package io.qfc.format.qfc1;

import com.google.common.primitives.Ints;
import io.qfc.format.array.ColumnArray;
import io.qfc.format.array.DictionaryArray;
import io.qfc.format.array.RecordBatch;
import io.qfc.format.bytes.Limit;
import io.qfc.format.encoding.DictionaryBuilder;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/// The rows of the row group being written. Every column is held as codes of its different values,
/// which the choice of encoding and the footer both need counted.
final class GroupBuffer
{
    private final List<DictionaryBuilder> dictionaries;
    /// For each batch, the codes of each column.
    private final List<int[][]> batches = new ArrayList<>();
    private int rowCount;

    GroupBuffer(List<Qfc1Type> types)
    {
        dictionaries = types.stream().map(type -> DictionaryBuilder.of(type.dataType())).toList();
    }

    void add(RecordBatch batch)
    {
        int[][] codes = new int[dictionaries.size()][];
        Arrays.setAll(codes, column -> dictionaries.get(column).add(batch.column(column)));
        batches.add(codes);
        rowCount += batch.rowCount();
    }

    int rowCount()
    {
        return rowCount;
    }

    /// Whether the different values of a column are alone more than a chunk may hold.
    boolean isOversized()
    {
        // The slots are left out, since a value may take less when it is stored
        return dictionaries.stream().anyMatch(dictionary -> dictionary.valueBytes() - (long) dictionary.size() * Long.BYTES > Limit.CHUNK_BYTES.maximum());
    }

    /// The rows, as [DictionaryArray]s in order of first appearance.
    RecordBatch build()
    {
        return new RecordBatch(rowCount, IntStream.range(0, dictionaries.size())
                .<ColumnArray>mapToObj(column -> new DictionaryArray(Ints.concat(batches.stream().map(codes -> codes[column]).toArray(int[][]::new)), dictionaries.get(column).build()))
                .toList());
    }

    long retainedBytes()
    {
        return (long) rowCount * dictionaries.size() * Integer.BYTES + dictionaries.stream().mapToLong(DictionaryBuilder::retainedBytes).sum();
    }
}
