package io.qfc.format.compute.join;

import com.google.common.primitives.Ints;
import io.qfc.format.array.ColumnArray;
import io.qfc.format.array.ColumnArrays;
import io.qfc.format.array.DictionaryArray;
import io.qfc.format.array.FlatArray;
import io.qfc.format.array.ValueOrder;
import io.qfc.format.encoding.DictionaryBuilder;
import io.qfc.format.schema.DataType;
import io.qfc.format.statistics.ColumnStatistics;
import org.jspecify.annotations.Nullable;

import java.util.ArrayList;
import java.util.List;

/// Collects the values of a [LookupColumn], as codes for as long as they are few. For use by one thread.
final class LookupColumnBuilder
{
    private static final int MAX_DICTIONARY_ENTRIES = 1 << 15;

    private final DataType type;
    /// Null for a nested type, and once there are too many values.
    private @Nullable DictionaryBuilder dictionary;
    private final List<int[]> codes = new ArrayList<>();
    private final List<FlatArray> values = new ArrayList<>();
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
            addValues(batch.flatten());
            return;
        }
        codes.add(dictionary.add(batch));
        if (dictionary.size() > MAX_DICTIONARY_ENTRIES) {
            addValues(coded(dictionary).flatten());
            dictionary = null;
            codes.clear();
        }
    }

    private void addValues(FlatArray batch)
    {
        values.add(batch);
        valueBytes += batch.retainedBytes();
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
        return new LookupColumn(type, column, ColumnStatistics.of(type, column.slice(0, rows)), dictionary == null ? rows : dictionary.size() - 1);
    }
}
