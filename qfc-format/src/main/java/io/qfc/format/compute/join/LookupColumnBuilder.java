package io.qfc.format.compute.join;

import com.google.common.primitives.Ints;
import io.qfc.format.array.ColumnArray;
import io.qfc.format.array.ColumnArrays;
import io.qfc.format.array.DictionaryArray;
import io.qfc.format.array.ValueOrder;
import io.qfc.format.encoding.DictionaryBuilder;
import io.qfc.format.schema.DataType;
import io.qfc.format.statistics.ColumnStatistics;
import org.jspecify.annotations.Nullable;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/// Collects the values of a [LookupColumn], as codes for as long as they are few. For use by one thread.
final class LookupColumnBuilder
{
    private static final int MAX_DICTIONARY_ENTRIES = 1 << 15;

    private final DataType type;
    /// Null for a nested type, and once there are too many values.
    private @Nullable DictionaryBuilder dictionary;
    private final List<int[]> codes = new ArrayList<>();
    private final List<ColumnArray> values = new ArrayList<>();
    private long valueBytes;
    private int rowCount;

    LookupColumnBuilder(DataType type)
    {
        this.type = type;
        this.dictionary = ValueOrder.of(type).isPresent() ? DictionaryBuilder.of(type) : null;
    }

    void add(ColumnArray batch)
    {
        rowCount += batch.length();
        if (dictionary == null) {
            addValues(batch);
            return;
        }
        codes.add(dictionary.add(batch));
        if (dictionary.size() > MAX_DICTIONARY_ENTRIES) {
            addValues(coded(dictionary));
            dictionary = null;
            codes.clear();
        }
    }

    /// Values are expanded only when the column is built, so that the caller can first see from [#bytes] whether they fit.
    private void addValues(ColumnArray batch)
    {
        values.add(batch);
        valueBytes += batch.valueBytes(0, batch.length());
    }

    private DictionaryArray coded(DictionaryBuilder entries)
    {
        return new DictionaryArray(Ints.concat(codes.toArray(int[][]::new)), entries.build());
    }

    /// About the size of the column once it is built.
    long bytes()
    {
        return dictionary == null ? valueBytes : dictionary.valueBytes() + (long) Integer.BYTES * rowCount;
    }

    LookupColumn build()
    {
        int rows = rowCount;
        add(ColumnArrays.nulls(type, 1));
        ColumnArray column = dictionary == null ? ColumnArrays.concat(values).flatten() : coded(dictionary);
        ColumnArray entries = column instanceof DictionaryArray coded ? coded.dictionary() : column;
        long maxValueBytes = IntStream.range(0, entries.length()).mapToLong(entry -> entries.valueBytes(entry, 1)).max().orElseThrow();
        return new LookupColumn(type, column, ColumnStatistics.of(type, column.slice(0, rows)), dictionary == null ? rows : dictionary.size() - 1, maxValueBytes);
    }
}
