package io.qfc.format.qfc1;

import io.qfc.format.array.BinaryArray;
import io.qfc.format.array.Bitmaps;
import io.qfc.format.array.ByteArray;
import io.qfc.format.array.ColumnArray;
import io.qfc.format.array.ConstantArray;
import io.qfc.format.array.DictionaryArray;
import io.qfc.format.array.FlatArray;
import io.qfc.format.array.IntegerArray;
import io.qfc.format.bytes.Limit;

import java.util.Arrays;

import static io.airlift.slice.SizeOf.sizeOf;
import static io.qfc.format.bytes.CorruptDataException.corrupt;

/// The non-null values of a chunk, in row order.
sealed interface Payload
{
    /// At least one value. If the chunk has nulls, the last entry of a result's dictionary is null.
    ColumnArray read(int first, int count);

    long retainedBytes();

    static Payload open(ChunkEncoding encoding, Qfc1Type type, Cursor in, int valueCount, boolean hasNulls)
    {
        return switch (encoding) {
            case PLAIN -> type == Qfc1Type.BOOLEAN
                    ? new Bits(in.readBits("the bitmap of booleans", valueCount))
                    : new Plain(type, in, new ItemIndex(in, valueCount, count -> in.skipScalars(type, count)));
            case DICTIONARY -> Dictionary.open(type, in, valueCount, hasNulls);
            case RUN_LENGTH -> Runs.open(type, in, valueCount, hasNulls);
        };
    }

    /// Dictionaries and runs are held whole, so what they take in memory is limited as a chunk is.
    private static int readEntryCount(Cursor in, String what)
    {
        int count = in.readItemCount(what);
        Limit.CHUNK_BYTES.check((long) count * (Long.BYTES + Integer.BYTES));
        return count;
    }

    /// Makes null the entry that follows the first `count`, if there is one.
    private static FlatArray withNullAt(int count, FlatArray entries)
    {
        if (entries.length() == count) {
            return entries;
        }
        long[] validity = Bitmaps.full(entries.length());
        Bitmaps.clear(validity, count);
        return entries.withValidity(validity);
    }

    /// `bits(V)`
    final class Bits
            implements Payload
    {
        private final long[] bits;

        private Bits(long[] bits)
        {
            this.bits = bits;
        }

        @Override
        public ColumnArray read(int first, int count)
        {
            byte[] values = new byte[count];
            for (int i = 0; i < count; i++) {
                values[i] = (byte) (Bitmaps.get(bits, first + i) ? 1 : 0);
            }
            return new ByteArray(values, null);
        }

        @Override
        public long retainedBytes()
        {
            return sizeOf(bits);
        }
    }

    /// `V x scalar`
    record Plain(Qfc1Type type, Cursor in, ItemIndex index)
            implements Payload
    {
        @Override
        public ColumnArray read(int first, int count)
        {
            return index.read(first, count, () -> in.readScalars(type, count, count));
        }

        @Override
        public long retainedBytes()
        {
            return index.retainedBytes();
        }
    }

    /// `uvar D | D x scalar | V x uvar code`
    record Dictionary(FlatArray entries, int size, Cursor in, ItemIndex index)
            implements Payload
    {
        static Dictionary open(Qfc1Type type, Cursor in, int valueCount, boolean hasNulls)
        {
            int size = readEntryCount(in, "dictionary entries");
            FlatArray entries = withNullAt(size, in.readScalars(type, size, hasNulls ? size + 1 : size));
            return new Dictionary(entries, size, in, new ItemIndex(in, valueCount, in::skipVarints));
        }

        @Override
        public ColumnArray read(int first, int count)
        {
            return new DictionaryArray(index.read(first, count, () -> readCodes(count)), entries);
        }

        private int[] readCodes(int count)
        {
            long[] stored = new long[count];
            in.readVarints(stored, count);
            int[] codes = new int[count];
            long outOfRange = 0;
            for (int i = 0; i < count; i++) {
                outOfRange |= stored[i] | (size - 1 - stored[i]);
                codes[i] = (int) stored[i];
            }
            if (outOfRange < 0) {
                throw corrupt("a code is past its dictionary of %s entries", size);
            }
            return codes;
        }

        @Override
        public long retainedBytes()
        {
            return entries.retainedBytes() + index.retainedBytes();
        }
    }

    /// `uvar K | K x (scalar | uvar length)`
    final class Runs
            implements Payload
    {
        private final FlatArray values;
        /// For each run, the number of values up to its end.
        private final int[] ends;

        private Runs(FlatArray values, int[] ends)
        {
            this.values = values;
            this.ends = ends;
        }

        static Runs open(Qfc1Type type, Cursor in, int valueCount, boolean hasNulls)
        {
            int runCount = readEntryCount(in, "runs");
            int slots = hasNulls ? runCount + 1 : runCount;
            boolean isText = type == Qfc1Type.UTF8;
            long[] numbers = new long[isText ? 0 : slots];
            int[] starts = new int[isText ? runCount : 0];
            int[] offsets = new int[isText ? slots + 1 : 0];
            int[] ends = new int[runCount];
            int total = 0;
            for (int run = 0; run < runCount; run++) {
                if (isText) {
                    starts[run] = in.skipText();
                    offsets[run + 1] = offsets[run] + in.position() - starts[run];
                }
                else {
                    numbers[run] = in.readNumber(type);
                }
                long length = in.readVarint();
                if (length < 0 || length > valueCount - total) {
                    throw corrupt("a run of %s goes past the chunk's %s values", Long.toUnsignedString(length), valueCount);
                }
                total += (int) length;
                ends[run] = total;
            }
            if (total != valueCount) {
                throw corrupt("the runs add up to %s of the chunk's %s values", total, valueCount);
            }
            return new Runs(withNullAt(runCount, isText ? in.gatherText(starts, offsets) : IntegerArray.of(type.dataType().physicalType(), numbers, null)), ends);
        }

        @Override
        public ColumnArray read(int first, int count)
        {
            int run = runOf(first);
            if (ends[run] - first >= count) {
                return new ConstantArray(values.slice(run, 1), count);
            }
            int[] runs = new int[count];
            for (int filled = 0; filled < count; run++) {
                int end = Math.min(count, ends[run] - first);
                Arrays.fill(runs, filled, end, run);
                filled = end;
            }
            return values instanceof BinaryArray ? new DictionaryArray(runs, values) : values.take(runs);
        }

        /// The first run that ends after `value`. Ends may repeat, since a run may be empty.
        private int runOf(int value)
        {
            int low = 0;
            int high = ends.length - 1;
            while (low < high) {
                int middle = (low + high) >>> 1;
                if (ends[middle] > value) {
                    high = middle;
                }
                else {
                    low = middle + 1;
                }
            }
            return low;
        }

        @Override
        public long retainedBytes()
        {
            return values.retainedBytes() + sizeOf(ends);
        }
    }
}
