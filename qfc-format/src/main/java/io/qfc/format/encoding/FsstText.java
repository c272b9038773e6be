package io.qfc.format.encoding;

import io.airlift.slice.Slice;
import io.airlift.slice.Slices;
import io.qfc.format.array.BinaryArray;
import io.qfc.format.array.Bitmaps;
import io.qfc.format.array.ColumnArray;
import io.qfc.format.array.RowMask;
import io.qfc.format.array.Scalar;
import io.qfc.format.encoding.fsst.SymbolTable;
import io.qfc.format.expression.LikePattern;
import io.qfc.format.expression.ValuePredicate;
import io.qfc.format.expression.ValueSet;
import io.qfc.format.schema.DataType;
import org.jspecify.annotations.Nullable;

import java.util.Arrays;
import java.util.Optional;
import java.util.function.IntFunction;

import static io.qfc.format.bytes.CorruptDataException.corrupt;
import static io.qfc.format.encoding.fsst.SymbolTable.SLOT_BYTES;
import static io.qfc.format.encoding.packing.Lanes.BLOCK_VALUES;
import static java.util.Objects.checkFromIndexSize;

/// Reads the [FsstEncoding]. Codes are expanded a block at a time, whatever rows they belong to.
final class FsstText
        implements EncodedArray
{
    /// Text is expanded before its size is known, into a buffer this much larger than the chunk's average suggests.
    private static final double HEADROOM = 1.02;
    /// Past this many ranges, finding the codes that can begin a member costs more than it saves.
    private static final int MAX_SCREENED_RANGES = 32;

    private final int textBytes;
    private final Slice storedTable;
    private final Extents extents;
    private final EncodedIntegers codes;
    private final Scratch scratch = new Scratch();
    private @Nullable SymbolTable table;

    FsstText(int textBytes, Slice storedTable, Extents extents, EncodedIntegers codes)
    {
        this.textBytes = textBytes;
        this.storedTable = storedTable;
        this.extents = extents;
        this.codes = codes;
    }

    @Override
    public int length()
    {
        return extents.length();
    }

    @Override
    public ColumnArray decode(int offset, int count)
    {
        checkFromIndexSize(offset, count, length());
        return trim(expandRange(offset, count, byte[]::new));
    }

    @Override
    public ColumnArray decode(int offset, RowMask mask)
    {
        checkFromIndexSize(offset, mask.length(), length());
        if (mask.isFull()) {
            return decode(offset, mask.length());
        }
        int[] rows = mask.toRows();
        int[] selected = codes.ints(extents.start(offset), extents.items(offset, mask.length(), rows));
        Expander expander = new Expander(extents.offsets(offset, rows), byte[]::new);
        for (int from = 0; from < selected.length; from += BLOCK_VALUES) {
            expander.append(selected, from, Math.min(BLOCK_VALUES, selected.length - from));
        }
        return trim(expander.finish());
    }

    private BinaryArray expandRange(int offset, int count, IntFunction<byte[]> buffers)
    {
        int[] offsets = extents.offsets(offset, count, 0);
        int from = extents.start(offset);
        int to = from + offsets[count];
        Expander expander = new Expander(offsets, buffers);
        while (from < to) {
            int taken = Math.min(BLOCK_VALUES - from % BLOCK_VALUES, to - from);
            expander.append(codes.borrowInts(from, taken), 0, taken);
            from += taken;
        }
        return expander.finish();
    }

    private static BinaryArray trim(BinaryArray text)
    {
        int used = text.offsets()[text.length()];
        return used >= text.data().length / 4 * 3 ? text : new BinaryArray(Arrays.copyOf(text.data(), used), text.offsets(), null);
    }

    @Override
    public void refine(ValuePredicate predicate, int offset, RowMask mask)
    {
        checkFromIndexSize(offset, mask.length(), length());
        if (Selections.isDense(mask)) {
            firstCodes(predicate).ifPresent(candidates -> screen(candidates, offset, mask));
        }
        if (Selections.isDense(mask)) {
            predicate.refineFlat(expandRange(offset, mask.length(), scratch::bytes), mask);
        }
        else {
            EncodedArray.super.refine(predicate, offset, mask);
        }
    }

    /// The codes with which a non-empty string can begin if it passes, when the predicate shows them.
    private Optional<long[]> firstCodes(ValuePredicate predicate)
    {
        long[] candidates = new long[Bitmaps.wordCount(table().size())];
        if (predicate instanceof ValueSet set && !(set.type() instanceof DataType.Char) && set.ranges().size() <= MAX_SCREENED_RANGES) {
            set.ranges().forEach(range -> table().markFirstCodes(bytesOf(range.low()), bytesOf(range.high()), candidates));
        }
        else if (predicate instanceof LikePattern pattern && !pattern.isNegated()) {
            table().markFirstCodes(pattern.prefix(), pattern.prefix(), candidates);
        }
        else {
            return Optional.empty();
        }
        return Bitmaps.count(candidates) <= table().size() / 2 ? Optional.of(candidates) : Optional.empty();
    }

    private static Slice bytesOf(@Nullable Scalar bound)
    {
        return bound instanceof Scalar.Bytes(Slice value) ? value : Slices.EMPTY_SLICE;
    }

    /// Removes the rows whose first code is not a candidate.
    private void screen(long[] candidates, int offset, RowMask mask)
    {
        int[] starts = extents.starts();
        long[] kept = new long[mask.words().length];
        int end = starts[offset + mask.length()];
        int row = 0;
        while (starts[offset + row] < end) {
            int from = starts[offset + row];
            int taken = Math.min(BLOCK_VALUES - from % BLOCK_VALUES, end - from);
            int[] block = DictionaryCodes.check(codes.borrowInts(from, taken), taken, table().size());
            for (; starts[offset + row] < from + taken; row++) {
                int start = starts[offset + row];
                int code = block[start - from];
                long empty = (starts[offset + row + 1] - start - 1) >>> 31;
                kept[row >>> 6] |= ((candidates[code >>> 6] >>> code & 1) | empty) << row;
            }
        }
        Bitmaps.setRange(kept, row, mask.length() - row);
        mask.retain(kept);
    }

    private SymbolTable table()
    {
        if (table == null) {
            table = ParsedSymbolTables.get(storedTable);
        }
        return table;
    }

    @Override
    public String describe()
    {
        return EncodingId.FSST.describe(extents.sizes(), codes);
    }

    @Override
    public long retainedBytes()
    {
        return extents.retainedBytes() + codes.retainedBytes() + scratch.retainedBytes() + (table == null ? 0 : table.retainedBytes());
    }

    /// Builds the text of some rows from their codes, and turns their offsets from codes into bytes as it goes.
    private final class Expander
    {
        private final int[] offsets;
        private final int[] positions = scratch.ints(BLOCK_VALUES + 1);
        private byte[] text;
        private int size;
        private int codeCount;
        private int row = 1;

        Expander(int[] offsets, IntFunction<byte[]> buffers)
        {
            this.offsets = offsets;
            double expected = HEADROOM * textBytes * offsets[offsets.length - 1] / Math.max(extents.total(), 1);
            this.text = buffers.apply((int) Math.min(expected, textBytes) + SLOT_BYTES);
        }

        /// Appends at most a block of codes.
        void append(int[] block, int from, int count)
        {
            positions[0] = size;
            table().locate(block, from, count, positions);
            size = positions[count];
            reserve(size);
            table().expand(block, from, count, positions, text);
            int first = codeCount;
            int last = first + count;
            int next = row;
            for (; next < offsets.length && offsets[next] <= last; next++) {
                offsets[next] = positions[offsets[next] - first];
            }
            row = next;
            codeCount = last;
        }

        private void reserve(int bytes)
        {
            checkDeclared(bytes);
            if (bytes + SLOT_BYTES > text.length) {
                text = Arrays.copyOf(text, Math.min(bytes + bytes / 4, textBytes) + SLOT_BYTES);
            }
        }

        private void checkDeclared(int bytes)
        {
            if (bytes > textBytes) {
                throw corrupt("codes stand for more than the %s bytes declared", textBytes);
            }
        }

        BinaryArray finish()
        {
            checkDeclared(size);
            Expansion.checkText(offsets);
            return new BinaryArray(text, offsets, null);
        }
    }
}
