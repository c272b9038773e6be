package io.qfc.format.encoding.fsst;

import io.airlift.slice.Slice;
import io.airlift.slice.Slices;
import io.qfc.format.array.Bitmaps;
import io.qfc.format.array.Vectors;
import io.qfc.format.bytes.ByteReader;
import io.qfc.format.bytes.ByteWriter;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.List;
import java.util.function.Predicate;

import static io.airlift.slice.SizeOf.sizeOf;
import static io.qfc.format.bytes.CorruptDataException.corrupt;

/// The symbols that codes stand for. They are stored in ascending order, each as what it adds to the one before:
/// `uvar count | u8 (sharedLength << 4 | suffixLength)[count] | suffixes`.
public final class SymbolTable
{
    static final int MAX_SYMBOLS = 4096;
    /// [#expand] writes this many bytes for every code, whatever its symbol's length.
    public static final int SLOT_BYTES = 16;

    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

    /// A slot for each symbol: its bytes, and then zeros.
    private final byte[] slots;
    private final byte[] lengths;

    private SymbolTable(byte[] slots, byte[] lengths)
    {
        this.slots = slots;
        this.lengths = lengths;
    }

    static Slice write(List<Symbol> ascending)
    {
        ByteWriter output = new ByteWriter();
        ByteWriter suffixes = new ByteWriter();
        output.writeVarint(ascending.size());
        Symbol previous = new Symbol(0, 0, 0);
        for (Symbol symbol : ascending) {
            int shared = symbol.sharedLength(previous);
            output.writeByte(shared << 4 | (symbol.length() - shared));
            for (int i = shared; i < symbol.length(); i++) {
                suffixes.writeByte(symbol.byteAt(i));
            }
            previous = symbol;
        }
        output.writeSlice(suffixes.toSlice());
        return output.toSlice();
    }

    public static SymbolTable read(Slice bytes)
    {
        ByteReader reader = new ByteReader(bytes);
        int count = reader.readCount("the number of symbols", MAX_SYMBOLS);
        byte[] lengths = reader.readSlice(count).getBytes();
        int suffixBytes = reader.remaining();
        int expected = 0;
        for (byte packed : lengths) {
            expected += packed & 0xF;
        }
        if (expected != suffixBytes) {
            throw corrupt("symbols need %s bytes but have %s", expected, suffixBytes);
        }
        // With room on both sides, a suffix can be loaded already in its place within a slot.
        byte[] suffixes = new byte[SLOT_BYTES + suffixBytes + SLOT_BYTES];
        reader.readRest().getBytes(0, suffixes, SLOT_BYTES, suffixBytes);

        byte[] slots = new byte[count * SLOT_BYTES];
        long head = 0;
        long tail = 0;
        int length = 0;
        int position = SLOT_BYTES;
        for (int code = 0; code < count; code++) {
            int shared = (lengths[code] >>> 4) & 0xF;
            int added = lengths[code] & 0xF;
            int replaced = (int) ((head >>> (shared * Byte.SIZE) & ~headIsFull(shared)) | (tail >>> (shared * Byte.SIZE) & headIsFull(shared))) & 0xFF;
            if (shared > length | added == 0 | shared + added > Symbol.MAX_LENGTH | (shared < length & Byte.toUnsignedInt(suffixes[position]) <= replaced)) {
                throw corrupt("symbol %s is empty, too long or out of order", code);
            }
            length = shared + added;
            head = ((head & headMask(shared)) | ((long) LONGS.get(suffixes, position - shared) & ~headMask(shared))) & headMask(length);
            tail = ((tail & tailMask(shared)) | ((long) LONGS.get(suffixes, position - shared + Long.BYTES) & ~tailMask(shared))) & tailMask(length);
            LONGS.set(slots, code * SLOT_BYTES, head);
            LONGS.set(slots, code * SLOT_BYTES + Long.BYTES, tail);
            lengths[code] = (byte) length;
            position += added;
        }
        return new SymbolTable(slots, lengths);
    }

    private static long headIsFull(int length)
    {
        return -(length >>> 3);
    }

    private static long headMask(int length)
    {
        return ~(-1L << (length * Byte.SIZE)) | headIsFull(length);
    }

    private static long tailMask(int length)
    {
        return ~(-1L << (length * Byte.SIZE)) & headIsFull(length);
    }

    public int size()
    {
        return lengths.length;
    }

    /// Sets `positions[i + 1]` to where the symbol of the `i`th code ends, if the first begins at `positions[0]`.
    /// It refuses a code that has no symbol, which is free here: the test stands in for the array's range check.
    public void locate(int[] codes, int from, int count, int[] positions)
    {
        int position = positions[0];
        for (int i = 0; i < count; i++) {
            int code = codes[from + i];
            if (code < 0 || code >= lengths.length) {
                throw corrupt("a code is outside its table of %s entries", lengths.length);
            }
            position += lengths[code];
            positions[i + 1] = position;
        }
    }

    /// Writes the symbols of some codes to `text`, at the positions that [#locate] gave.
    public void expand(int[] codes, int from, int count, int[] positions, byte[] text)
    {
        int done = Vectors.AVAILABLE ? SymbolKernel.expand(slots, codes, from, count, positions, text) : 0;
        expandScalar(codes, from, done, count, positions, text);
    }

    /// Goes on where the first `done` codes have been expanded.
    void expandScalar(int[] codes, int from, int done, int count, int[] positions, byte[] text)
    {
        for (int i = done; i < count; i++) {
            System.arraycopy(slots, codes[from + i] * SLOT_BYTES, text, positions[i], SLOT_BYTES);
        }
    }

    /// Marks the codes with which a string can begin if it is not below `low` and, once cut to the
    /// length of `high`, not above `high`.
    public void markFirstCodes(Slice low, Slice high, long[] codes)
    {
        Symbol least = cut(low);
        Symbol greatest = cut(high);
        int from = search(symbol -> symbol.compareTo(least) >= 0);
        int to = search(symbol -> symbol.compareTo(greatest) > 0 && symbol.sharedLength(greatest) < greatest.length());
        Bitmaps.setRange(codes, from, Math.max(to - from, 0));
        for (int length = 1; length < least.length(); length++) {
            Symbol prefix = least.prefix(length);
            int code = search(symbol -> symbol.compareTo(prefix) >= 0);
            if (code < size() && symbol(code).equals(prefix)) {
                Bitmaps.set(codes, code);
            }
        }
    }

    private static Symbol cut(Slice value)
    {
        int length = Math.min(value.length(), Symbol.MAX_LENGTH);
        Slice slot = Slices.allocate(SLOT_BYTES);
        slot.setBytes(0, value, 0, length);
        return new Symbol(slot.getLong(0), slot.getLong(Long.BYTES), length);
    }

    /// The first code whose symbol is `reached`, or the number of symbols.
    private int search(Predicate<Symbol> reached)
    {
        int from = 0;
        int to = size();
        while (from < to) {
            int middle = (from + to) >>> 1;
            if (reached.test(symbol(middle))) {
                to = middle;
            }
            else {
                from = middle + 1;
            }
        }
        return from;
    }

    private Symbol symbol(int code)
    {
        return new Symbol((long) LONGS.get(slots, code * SLOT_BYTES), (long) LONGS.get(slots, code * SLOT_BYTES + Long.BYTES), lengths[code]);
    }

    public long retainedBytes()
    {
        return sizeOf(slots) + sizeOf(lengths);
    }
}
