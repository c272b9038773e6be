package io.qfc.format.compute.aggregate;

import io.qfc.format.array.ColumnArray;
import io.qfc.format.array.ColumnArrays;
import io.qfc.format.array.ConstantArray;
import io.qfc.format.array.DictionaryArray;
import io.qfc.format.array.FlatArray;
import io.qfc.format.array.ValueOrder;
import io.qfc.format.schema.DataType;
import io.qfc.format.statistics.ColumnStatistics;
import org.jspecify.annotations.Nullable;

import java.util.Arrays;
import java.util.Objects;
import java.util.stream.IntStream;

import static io.airlift.slice.SizeOf.sizeOf;

/// Minima or maxima of strings and other values that have to be compared in pairs.
final class ComparedExtremes
        implements Accumulator
{
    /// The object and buffer headers of an array of one row.
    private static final int ARRAY_OVERHEAD_BYTES = 64;

    private final DataType type;
    private final ValueOrder order;
    private final int sign;

    /// The array that holds each group's best value, and its row there. A group points into the
    /// batch while that is being added, and is given a copy only at the end.
    private @Nullable FlatArray[] holders = {};
    private int[] rows = {};
    private long heldBytes;

    ComparedExtremes(AggregateKind kind, DataType type)
    {
        this.type = type;
        this.order = ValueOrder.of(type).orElseThrow();
        this.sign = kind == AggregateKind.MIN ? -1 : 1;
    }

    @Override
    public void grow(int capacity)
    {
        holders = Arrays.copyOf(holders, capacity);
        rows = Arrays.copyOf(rows, capacity);
    }

    @Override
    public void add(int[] groups, ColumnArray values)
    {
        DictionaryArray coded = switch (values) {
            case DictionaryArray dictionary -> dictionary;
            case ConstantArray constant -> new DictionaryArray(new int[groups.length], constant.value());
            case FlatArray flat -> new DictionaryArray(IntStream.range(0, groups.length).toArray(), flat);
        };
        FlatArray entries = coded.dictionary();
        int[] codes = coded.codes();
        int[] improved = new int[groups.length];
        int improvedCount = 0;
        for (int row = 0; row < groups.length; row++) {
            int group = groups[row];
            if (beats(entries, codes[row], group)) {
                if (holders[group] != entries) {
                    release(group);
                    holders[group] = entries;
                    improved[improvedCount] = group;
                    improvedCount++;
                }
                rows[group] = codes[row];
            }
        }
        for (int i = 0; i < improvedCount; i++) {
            int group = improved[i];
            hold(group, entries.take(new int[] {rows[group]}));
        }
    }

    private boolean beats(FlatArray values, int row, int group)
    {
        FlatArray best = holders[group];
        return best == null || sign * order.compare(values, row, best, rows[group]) > 0;
    }

    private void release(int group)
    {
        FlatArray old = holders[group];
        heldBytes -= old == null ? 0 : bytes(old);
    }

    private void hold(int group, FlatArray value)
    {
        holders[group] = value;
        rows[group] = 0;
        heldBytes += bytes(value);
    }

    private static long bytes(FlatArray value)
    {
        return ARRAY_OVERHEAD_BYTES + value.retainedBytes();
    }

    @Override
    public void add(int group, ColumnStatistics statistics)
    {
        add(group, ColumnArrays.constant(type, (sign > 0 ? statistics.max() : statistics.min()).exactValue().orElseThrow(), 1));
    }

    @Override
    public void merge(Accumulator other, int[] groups)
    {
        for (int i = 0; i < groups.length; i++) {
            FlatArray value = ((ComparedExtremes) other).holders[i];
            if (value != null && beats(value, 0, groups[i])) {
                release(groups[i]);
                hold(groups[i], value);
            }
        }
    }

    @Override
    public FlatArray results(AggregateKind kind, int first, long[] counts)
    {
        FlatArray absent = ColumnArrays.nulls(type, 1);
        return ColumnArrays.concat(IntStream.range(first, first + counts.length).mapToObj(group -> Objects.requireNonNullElse(holders[group], absent)).toList()).flatten();
    }

    @Override
    public long retainedBytes()
    {
        return 2 * sizeOf(rows) + heldBytes;
    }
}
