package io.qfc.format.encoding;

import io.airlift.slice.Slice;
import io.qfc.format.array.Vectors;
import io.qfc.format.bytes.ByteReader;
import io.qfc.format.bytes.ByteWriter;
import io.qfc.format.encoding.packing.IntStripes;
import io.qfc.format.encoding.packing.Lanes;
import io.qfc.format.encoding.packing.LongStripes;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;

import static io.qfc.format.bytes.CorruptDataException.corrupt;
import static io.qfc.format.encoding.packing.Lanes.BLOCK_VALUES;

/// One block of the [BitPackedEncoding]. Its methods deal in unsigned steps, before base and scale.
final class PackedBlock
{
    record Header(int count, int width, long reference, int exceptionCount)
    {
        static Header read(ByteReader body, Lanes lanes, int count)
        {
            return new Header(count, body.readCount("a packed width", lanes.maxWidth()), body.readVarint(), body.readCount("the number of exceptions", count));
        }

        void write(ByteWriter output)
        {
            output.writeVarint(width);
            output.writeVarint(reference);
            output.writeVarint(exceptionCount);
        }
    }

    private static final VarHandle CHARS = MethodHandles.byteArrayViewVarHandle(char[].class, ByteOrder.LITTLE_ENDIAN);
    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

    private final Lanes lanes;
    private final int count;
    private final int width;
    private final long reference;
    private final int exceptionCount;
    private final int exceptionBytes;
    private final byte[] source;
    private final int start;
    /// Where in `source` the exceptions' rows begin. Their steps follow.
    private final int exceptionStart;

    private PackedBlock(Lanes lanes, Header header, int exceptionBytes, Slice stored, int stripeBytes)
    {
        this.lanes = lanes;
        this.count = header.count();
        this.width = header.width();
        this.reference = header.reference();
        this.exceptionCount = header.exceptionCount();
        this.exceptionBytes = exceptionBytes;
        this.source = stored.byteArray();
        this.start = stored.byteArrayOffset();
        this.exceptionStart = start + stripeBytes;
    }

    static PackedBlock read(ByteReader body, Lanes lanes, Header header, int exceptionBytes)
    {
        int stripeBytes = lanes.packedBytes(header.count(), header.width());
        Slice stored = body.readSlice(stripeBytes + (long) header.exceptionCount() * (Short.BYTES + exceptionBytes));
        PackedBlock block = new PackedBlock(lanes, header, exceptionBytes, stored, stripeBytes);
        int previous = -1;
        for (int i = 0; i < header.exceptionCount(); i++) {
            int row = block.exceptionRow(i);
            if (row <= previous || row >= header.count()) {
                throw corrupt("an exception for row %s follows one for row %s in a block of %s", row, previous, header.count());
            }
            previous = row;
        }
        return block;
    }

    /// Writes each step plus `addend` from `offset` on. There must be room for a full block.
    void unpack(int addend, int[] target, int offset)
    {
        if (width == 0) {
            Arrays.fill(target, offset, offset + count, addend + (int) reference);
        }
        else if (Vectors.AVAILABLE) {
            IntStripes.unpack(source, start, width, count, addend + (int) reference, target, offset);
        }
        else {
            for (int row = 0; row < count; row++) {
                target[offset + row] = addend + (int) (reference + Lanes.INT.get(source, start, width, row));
            }
        }
        for (int i = 0; i < exceptionCount; i++) {
            target[offset + exceptionRow(i)] = addend + (int) exceptionStep(i);
        }
    }

    /// Writes each step plus `addend` from `offset` on. There must be room for a full block.
    void unpack(long addend, long[] target, int offset)
    {
        if (width == 0) {
            Arrays.fill(target, offset, offset + count, addend + reference);
        }
        else if (Vectors.AVAILABLE) {
            LongStripes.unpack(source, start, width, count, addend + reference, target, offset);
        }
        else {
            for (int row = 0; row < count; row++) {
                target[offset + row] = addend + reference + Lanes.LONG.get(source, start, width, row);
            }
        }
        for (int i = 0; i < exceptionCount; i++) {
            target[offset + exceptionRow(i)] = addend + exceptionStep(i);
        }
    }

    long get(int row)
    {
        int from = 0;
        int to = exceptionCount;
        while (from < to) {
            int middle = (from + to) >>> 1;
            int found = exceptionRow(middle);
            if (found == row) {
                return exceptionStep(middle);
            }
            from = found < row ? middle + 1 : from;
            to = found < row ? to : middle;
        }
        return reference + lanes.get(source, start, width, row);
    }

    /// Sets the bits of the rows whose step is in one of the closed ranges, given as pairs. The block's
    /// bits begin at word `firstWord`. Those past its last row are arbitrary.
    void mark(long[] ranges, long[] bitmap, int firstWord)
    {
        for (int range = 0; range < ranges.length; range += 2) {
            markPacked(ranges[range], ranges[range + 1], bitmap, firstWord);
        }
        for (int i = 0; i < exceptionCount; i++) {
            long step = exceptionStep(i);
            long hit = 0;
            for (int range = 0; range < ranges.length; range += 2) {
                hit |= Long.compareUnsigned(step - ranges[range], ranges[range + 1] - ranges[range]) <= 0 ? 1 : 0;
            }
            int row = exceptionRow(i);
            int word = firstWord + (row >>> 6);
            bitmap[word] = (bitmap[word] & ~(1L << row)) | (hit << row);
        }
    }

    private void markPacked(long low, long high, long[] bitmap, int firstWord)
    {
        long mask = Lanes.mask(width);
        long min = Long.compareUnsigned(low, reference) <= 0 ? 0 : low - reference;
        if (Long.compareUnsigned(high, reference) < 0 || Long.compareUnsigned(min, mask) > 0) {
            return;
        }
        long max = Long.compareUnsigned(high - reference, mask) >= 0 ? mask : high - reference;
        if (max - min == mask) {
            Arrays.fill(bitmap, firstWord, firstWord + BLOCK_VALUES / Long.SIZE, -1L);
        }
        else if (!Vectors.AVAILABLE) {
            for (int row = 0; row < count; row++) {
                long hit = Long.compareUnsigned(lanes.get(source, start, width, row) - min, max - min) <= 0 ? 1 : 0;
                bitmap[firstWord + (row >>> 6)] |= hit << row;
            }
        }
        else if (lanes == Lanes.INT) {
            IntStripes.markBetween(source, start, width, count, (int) min, (int) (max - min), bitmap, firstWord);
        }
        else {
            LongStripes.markBetween(source, start, width, count, min, max - min, bitmap, firstWord);
        }
    }

    private int exceptionRow(int exception)
    {
        return (char) CHARS.get(source, exceptionStart + exception * Short.BYTES);
    }

    private long exceptionStep(int exception)
    {
        int position = exceptionStart + exceptionCount * Short.BYTES + exception * exceptionBytes;
        if (position + Long.BYTES <= source.length) {
            return (long) LONGS.get(source, position) & Lanes.mask(exceptionBytes * Byte.SIZE);
        }
        long step = 0;
        for (int i = 0; i < exceptionBytes; i++) {
            step |= Byte.toUnsignedLong(source[position + i]) << (i * Byte.SIZE);
        }
        return step;
    }
}
