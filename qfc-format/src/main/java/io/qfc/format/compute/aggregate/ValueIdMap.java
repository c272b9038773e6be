package io.qfc.format.compute.aggregate;

import io.qfc.format.array.ByteArray;
import io.qfc.format.array.ColumnArray;
import io.qfc.format.array.ColumnArrays;
import io.qfc.format.array.ConstantArray;
import io.qfc.format.array.DictionaryArray;
import io.qfc.format.array.FlatArray;
import io.qfc.format.array.IntegerArray;
import io.qfc.format.array.NarrowOrder;
import io.qfc.format.array.RowMask;
import io.qfc.format.array.ValueOrder;
import io.qfc.format.array.WideArray;
import io.qfc.format.array.WideOrder;
import io.qfc.format.encoding.DictionaryBuilder;
import io.qfc.format.schema.DataType;
import io.qfc.format.schema.PhysicalType;
import org.jspecify.annotations.Nullable;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

import static io.airlift.slice.SizeOf.sizeOf;

/// Numbers the values of one column from zero up, giving one id to values that are equal for grouping.
/// Each entry of a dictionary is looked up once, when a row first uses it.
final class ValueIdMap
{
    private static final int UNSEEN = -1;
    private static final FlatArray ALL_BYTES = IntegerArray.of(PhysicalType.BYTE, LongStream.range(0, 1 << Byte.SIZE).toArray(), null);

    private final DataType type;
    private final ValueOrder order;
    /// Values of up to eight bytes are numbered by `narrow`, and those of any other type by `others`.
    private final LongIdMap narrow = new LongIdMap();
    private final @Nullable DictionaryBuilder others;
    /// The first value of each id, for types whose equal values can differ in their bits.
    private final List<FlatArray> representatives = new ArrayList<>();
    private long representativeBytes;

    /// The dictionary of the last batch, and the id of each of its entries. Consecutive batches usually share one.
    private @Nullable FlatArray dictionary;
    private int[] entryIds = {};
    private boolean codesAreIds;

    ValueIdMap(DataType type)
    {
        this.type = type;
        this.order = ValueOrder.of(type).orElseThrow();
        this.others = order instanceof NarrowOrder ? null : DictionaryBuilder.of(type);
    }

    int size()
    {
        return others == null ? narrow.size() : others.size();
    }

    /// Adds the values that are new, and returns the id of each row. The result may be the array's own buffer.
    int[] add(ColumnArray array)
    {
        return switch (array) {
            case ByteArray bytes when !bytes.mayHaveNulls() -> addCoded(asCodes(bytes));
            case FlatArray flat -> addFlat(flat);
            case DictionaryArray coded -> addCoded(coded);
            case ConstantArray constant -> IdArrays.repeat(constant.length() == 0 ? 0 : addFlat(constant.value())[0], constant.length());
        };
    }

    private static DictionaryArray asCodes(ByteArray bytes)
    {
        byte[] values = bytes.values();
        int[] codes = new int[values.length];
        for (int row = 0; row < codes.length; row++) {
            codes[row] = values[row] & 0xFF;
        }
        return new DictionaryArray(codes, ALL_BYTES);
    }

    /// A copy of the values, in order of their ids.
    FlatArray values()
    {
        if (!representatives.isEmpty()) {
            return ColumnArrays.concat(representatives).flatten();
        }
        return others == null ? narrow.toArray(type.physicalType()) : others.build();
    }

    long retainedBytes()
    {
        return (others == null ? narrow.retainedBytes() : others.retainedBytes()) + representativeBytes + sizeOf(entryIds);
    }

    private int[] addCoded(DictionaryArray coded)
    {
        if (coded.dictionary() != dictionary) {
            dictionary = coded.dictionary();
            entryIds = IdArrays.repeat(UNSEEN, dictionary.length());
            codesAreIds = false;
        }
        int[] codes = coded.codes();
        if (codesAreIds) {
            return codes;
        }
        Optional<int[]> runEnds = IdArrays.longRunEnds(codes);
        if (runEnds.isPresent()) {
            return addRuns(coded, runEnds.orElseThrow());
        }

        int[] ids = IdArrays.take(entryIds, codes);
        // UNSEEN is the only negative id, so one sign bit tells whether any entry is new
        int signs = 0;
        for (int id : ids) {
            signs |= id;
        }
        if (signs >= 0) {
            return ids;
        }
        addEntries(coded);
        return IdArrays.take(entryIds, codes);
    }

    private int[] addRuns(DictionaryArray coded, int[] runEnds)
    {
        int[] runIds = addFlat(coded.take(Arrays.stream(runEnds).map(end -> end - 1).toArray()).flatten());
        int[] ids = new int[coded.length()];
        for (int run = 0; run < runEnds.length; run++) {
            Arrays.fill(ids, run == 0 ? 0 : runEnds[run - 1], runEnds[run], runIds[run]);
        }
        return ids;
    }

    /// Entries are added in the dictionary's order. If the first dictionary is used in full, its codes then equal
    /// the ids, and later batches need no look-up at all.
    private void addEntries(DictionaryArray coded)
    {
        RowMask unseen = RowMask.none(entryIds.length);
        for (int code : coded.codes()) {
            if (entryIds[code] == UNSEEN) {
                unseen.add(code);
            }
        }
        int[] entries = unseen.toRows();
        int[] ids = addFlat(coded.dictionary().take(entries));
        for (int i = 0; i < entries.length; i++) {
            entryIds[entries[i]] = ids[i];
        }
        codesAreIds = size() >= entryIds.length && IntStream.range(0, entryIds.length).allMatch(code -> entryIds[code] == code);
    }

    private int[] addFlat(FlatArray values)
    {
        int known = size();
        int[] ids = others == null ? addNarrow((NarrowOrder) order, (IntegerArray) values) : others.add(canonical(values));
        if (size() > known && !order.isEqualByBits()) {
            int[] firstRows = new int[size() - known];
            for (int row = ids.length - 1; row >= 0; row--) {
                if (ids[row] >= known) {
                    firstRows[ids[row] - known] = row;
                }
            }
            representatives.add(values.take(firstRows));
            representativeBytes += representatives.getLast().retainedBytes();
        }
        return ids;
    }

    private int[] addNarrow(NarrowOrder narrowOrder, IntegerArray values)
    {
        if (values.nullCount() == 0) {
            return narrow.add(narrowOrder.keys(values));
        }
        RowMask present = RowMask.all(values.length());
        present.retain(values.validity());
        int[] rows = present.toRows();
        int[] presentIds = narrow.add(narrowOrder.keys((IntegerArray) values.take(rows)));
        int[] ids = IdArrays.repeat(narrow.nullId(), values.length());
        for (int i = 0; i < rows.length; i++) {
            ids[rows[i]] = presentIds[i];
        }
        return ids;
    }

    /// Maps the values to ones that have the same bits exactly when they are equal for grouping.
    private FlatArray canonical(FlatArray values)
    {
        if (order.isEqualByBits()) {
            return values;
        }
        WideOrder wideOrder = (WideOrder) order;
        WideArray wide = (WideArray) values;
        long[] keys = new long[2 * wide.length()];
        for (int row = 0; row < wide.length(); row++) {
            keys[2 * row] = wideOrder.highKey(wide.high(row), wide.low(row));
            keys[2 * row + 1] = wideOrder.lowKey(wide.low(row));
        }
        return new WideArray(keys, wide.validity());
    }
}
