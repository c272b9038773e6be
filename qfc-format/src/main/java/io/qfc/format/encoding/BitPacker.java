package io.qfc.format.encoding;

import com.google.common.primitives.Longs;
import io.airlift.slice.Slice;
import io.airlift.slice.Slices;
import io.qfc.format.array.LongTotals;
import io.qfc.format.bytes.ByteWriter;
import io.qfc.format.encoding.packing.Lanes;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

import static io.qfc.format.encoding.packing.Lanes.BLOCK_VALUES;

/// Measures and writes one array in the [BitPackedEncoding].
final class BitPacker
{
    private static final double NANOS_PER_VALUE = 0.05;
    private static final double NANOS_PER_EXCEPTION = 2;
    /// What patching an exception is worth in stored bits.
    private static final int EXCEPTION_PENALTY_BITS = 4;
    /// Every so many values of a block are looked at to see whether it has outliers.
    private static final int SAMPLE_STRIDE = 31;

    private final Lanes lanes;
    private final boolean byteAligned;
    private final long base;
    private final long scale;
    /// A row's step is its number less `origin`.
    private final long[] numbers;
    private final long origin;
    private final int exceptionBytes;
    private final int[] histogram = new int[Long.SIZE + 1];
    private final List<PackedBlock.Header> headers = new ArrayList<>();

    /// @param byteAligned whether to keep values within bytes, and equal values alike, for a byte-wise compressor
    BitPacker(Lanes lanes, long[] values, boolean byteAligned)
    {
        this.lanes = lanes;
        this.byteAligned = byteAligned;
        int blockCount = Math.ceilDiv(values.length, BLOCK_VALUES);
        long[] mins = new long[blockCount];
        long[] maxes = new long[blockCount];
        for (int block = 0; block < blockCount; block++) {
            LongTotals totals = LongTotals.of(values, block * BLOCK_VALUES, Math.min(values.length, (block + 1) * BLOCK_VALUES));
            mins[block] = totals.min();
            maxes[block] = totals.max();
        }
        base = Longs.min(mins);
        scale = Divisors.common(values, base);
        numbers = scale == 1 ? values : Divisors.divide(values, base, scale);
        origin = scale == 1 ? base : 0;
        exceptionBytes = Math.ceilDiv(Lanes.width(step(Longs.max(maxes))), Byte.SIZE);
        for (int block = 0; block < blockCount; block++) {
            int from = block * BLOCK_VALUES;
            headers.add(planBlock(from, Math.min(BLOCK_VALUES, values.length - from), step(mins[block]), step(maxes[block])));
        }
    }

    private long step(long value)
    {
        return Long.divideUnsigned(value - base, scale);
    }

    private PackedBlock.Header planBlock(int from, int count, long min, long max)
    {
        long reference = byteAligned && align(Lanes.width(max)) <= align(Lanes.width(max - min)) ? 0 : min;
        PackedBlock.Header whole = new PackedBlock.Header(count, align(Lanes.width(max - reference)), reference, 0);
        PackedBlock.Header best = withExceptions(whole, from, reference);

        // A few values far below the rest are exceptions too, if the reference is raised past them.
        // The sample may hold one of them, so its second lowest value is the guide.
        long lowest = Long.MAX_VALUE;
        long low = Long.MAX_VALUE;
        long high = Long.MIN_VALUE;
        for (int i = from; i < from + count; i += SAMPLE_STRIDE) {
            long distance = numbers[i] - origin - min;
            low = Math.min(low, Math.max(lowest, distance));
            lowest = Math.min(lowest, distance);
            high = Math.max(high, distance);
        }
        return low > 0 && low <= high && low / 2 > high - low ? withExceptions(best, from, min + low - (high - low) / 4) : best;
    }

    /// Returns `best`, or a cheaper header that has this reference.
    private PackedBlock.Header withExceptions(PackedBlock.Header best, int from, long reference)
    {
        return cheapest(best, from, reference, SAMPLE_STRIDE).equals(best) ? best : cheapest(best, from, reference, 1);
    }

    private PackedBlock.Header cheapest(PackedBlock.Header rival, int from, long reference, int stride)
    {
        Arrays.fill(histogram, 0);
        int count = rival.count();
        for (int i = from; i < from + count; i += stride) {
            histogram[Lanes.width(numbers[i] - origin - reference)] += stride;
        }
        PackedBlock.Header best = rival;
        int exceptions = 0;
        for (int width = Long.SIZE - 1; width >= 0; width--) {
            exceptions += histogram[width + 1];
            if (width < lanes.maxWidth() && width == align(width) && costBits(count, width, exceptions) < costBits(count, best.width(), best.exceptionCount())) {
                best = new PackedBlock.Header(count, width, reference, exceptions);
            }
        }
        return best;
    }

    private int costBits(int count, int width, int exceptions)
    {
        return count * width + exceptions * (Short.SIZE + exceptionBytes * Byte.SIZE + EXCEPTION_PENALTY_BITS);
    }

    private int align(int width)
    {
        if (!byteAligned || width <= 2) {
            return width;
        }
        return width <= 4 ? 4 : Math.ceilDiv(width, Byte.SIZE) * Byte.SIZE;
    }

    Proposal propose()
    {
        ByteWriter header = new ByteWriter();
        header.writeSignedVarint(base);
        header.writeVarint(scale);
        header.writeVarint(exceptionBytes);
        long bytes = 0;
        long exceptions = 0;
        for (PackedBlock.Header block : headers) {
            block.write(header);
            bytes += lanes.packedBytes(block.count(), block.width()) + (long) block.exceptionCount() * (Short.BYTES + exceptionBytes);
            exceptions += block.exceptionCount();
        }
        return Proposal.of(header.toSlice(), NANOS_PER_VALUE * numbers.length).then(new Proposal(bytes, NANOS_PER_EXCEPTION * exceptions, this::writeBlocks));
    }

    private void writeBlocks(ByteWriter output)
    {
        byte[] stripes = new byte[lanes.packedBytes(headers.getFirst().count(), headers.stream().mapToInt(PackedBlock.Header::width).max().orElseThrow())];
        int from = 0;
        for (PackedBlock.Header block : headers) {
            lanes.pack(numbers, from, block.count(), origin + block.reference(), block.width(), stripes);
            output.writeSlice(Slices.wrappedBuffer(stripes, 0, lanes.packedBytes(block.count(), block.width())));
            if (block.exceptionCount() > 0) {
                writeExceptions(block, from, output);
            }
            from += block.count();
        }
    }

    private void writeExceptions(PackedBlock.Header block, int from, ByteWriter output)
    {
        int size = block.exceptionCount() * (Short.BYTES + exceptionBytes);
        Slice bytes = Slices.allocate(size + Long.BYTES);
        int found = 0;
        for (int row = 0; row < block.count(); row++) {
            long step = numbers[from + row] - origin;
            if ((step - block.reference()) >>> block.width() != 0) {
                bytes.setShort(found * Short.BYTES, row);
                bytes.setLong(block.exceptionCount() * Short.BYTES + found * exceptionBytes, step);
                found++;
            }
        }
        output.writeSlice(bytes.slice(0, size));
    }
}
