package io.qfc.format.compute.aggregate;

import io.qfc.format.array.BinaryArray;
import io.qfc.format.array.Bitmaps;
import io.qfc.format.array.ColumnArray;
import io.qfc.format.array.ColumnArrays;
import io.qfc.format.array.ConstantArray;
import io.qfc.format.array.DictionaryArray;
import io.qfc.format.array.FlatArray;
import io.qfc.format.array.RecordBatch;
import io.qfc.format.array.Scalar;
import io.qfc.format.array.ValueOrder;
import io.qfc.format.schema.PhysicalType;
import io.qfc.format.statistics.ColumnStatistics;
import org.jspecify.annotations.Nullable;

import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

import static io.airlift.slice.SizeOf.sizeOf;
import static java.util.Objects.requireNonNull;

/// Minima or maxima of strings and other values that have to be compared in pairs.
final class GenericMinMaxAccumulator
        implements ScalarAccumulator
{
    /// The object and buffer headers of an array of one row.
    private static final int ARRAY_OVERHEAD_BYTES = 64;

    private final MinMax function;
    private final ValueOrder order;
    private final int sign;

    /// The array that holds each group's best value, and its row there. While a batch is being added a group points
    /// into the batch, so that a value is copied only if it is still the best at the end.
    private @Nullable FlatArray[] holders = {};
    private int[] rows = {};
    private long heldBytes;

    GenericMinMaxAccumulator(MinMax function)
    {
        this.function = function;
        this.order = ValueOrder.of(function.type()).orElseThrow();
        this.sign = function.maximum() ? 1 : -1;
    }

    @Override
    public void grow(int capacity)
    {
        holders = Arrays.copyOf(holders, capacity);
        rows = Arrays.copyOf(rows, capacity);
    }

    @Override
    public void add(int[] groups, RecordBatch arguments)
    {
        DictionaryArray coded = switch (arguments.column(0)) {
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
    public void addValue(int group, Scalar value)
    {
        FlatArray best = holders[group];
        if (best == null || sign * order.compare(value, heldValue(best)) > 0) {
            release(group);
            hold(group, ColumnArrays.of(function.type().physicalType(), List.of(value)));
        }
    }

    /// A string is compared in place, because it would otherwise be copied for every value that is added.
    private static Scalar heldValue(FlatArray holder)
    {
        return holder instanceof BinaryArray strings ? Scalar.of(strings.get(0)) : requireNonNull(holder.scalar(0));
    }

    @Override
    public void addStatistics(int group, List<ColumnStatistics> arguments)
    {
        addValue(group, function.exactBound(arguments.getFirst()).orElseThrow());
    }

    @Override
    public List<ColumnArray> exportState(int groupCount)
    {
        return List.of(values(0, groupCount));
    }

    /// A partial minimum or maximum is a value, which is added like any other.
    @Override
    public void mergeState(int[] groups, RecordBatch state)
    {
        add(groups, state);
    }

    @Override
    public FlatArray results(int firstGroup, long[] rowCounts)
    {
        return values(firstGroup, rowCounts.length);
    }

    private FlatArray values(int firstGroup, int groupCount)
    {
        if (function.type().physicalType() == PhysicalType.BINARY) {
            return strings(firstGroup, groupCount);
        }
        FlatArray absent = ColumnArrays.nulls(function.type(), 1);
        List<FlatArray> values = new ArrayList<>(groupCount);
        for (int group = firstGroup; group < firstGroup + groupCount; group++) {
            FlatArray value = holders[group];
            values.add(value == null ? absent : value);
        }
        return ColumnArrays.concat(values).flatten();
    }

    /// The holders are scattered over the heap, so this visits each only once, where a concatenation makes several passes.
    private BinaryArray strings(int firstGroup, int groupCount)
    {
        ByteArrayOutputStream data = new ByteArrayOutputStream();
        int[] offsets = new int[groupCount + 1];
        long[] validity = new long[Bitmaps.wordCount(groupCount)];
        for (int i = 0; i < groupCount; i++) {
            if (holders[firstGroup + i] instanceof BinaryArray value) {
                data.write(value.data(), value.offsets()[0], value.valueLength(0));
                Bitmaps.set(validity, i);
            }
            offsets[i + 1] = data.size();
        }
        return new BinaryArray(data.toByteArray(), offsets, Bitmaps.nullIfFull(validity, groupCount));
    }

    @Override
    public long retainedBytes()
    {
        return 2 * sizeOf(rows) + heldBytes;
    }
}
