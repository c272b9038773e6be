package io.qfc.format.encoding;

import com.github.luben.zstd.Zstd;
import io.airlift.slice.Slice;
import io.qfc.format.array.ColumnArray;
import io.qfc.format.bytes.Limit;
import io.qfc.format.schema.DataType;

import java.util.List;

import static java.util.Objects.requireNonNull;

/// Encodes the successive chunks of one column, on one thread, choosing each chunk's encodings by
/// measuring it. What was learned from earlier chunks saves work, but every chunk can be read alone.
public final class ArrayEncoder
{
    private static final int MIN_TRIAL_BYTES = 256;
    private static final int CHUNKS_BETWEEN_TRIALS = 7;
    private static final int TRIAL_LEVEL = 3;
    /// Each later style is slower to read, and must be this much smaller.
    private static final double MARGIN = 0.99;

    private final EncodingRegistry registry;
    private final EncodingGoal goal;
    private final Hints hints = new Hints();
    private Style style = Style.PACKED;
    private int chunksUntilTrial;

    public ArrayEncoder(EncodingRegistry registry, EncodingGoal goal)
    {
        this.registry = requireNonNull(registry, "registry is null");
        this.goal = requireNonNull(goal, "goal is null");
    }

    /// The bytes to give to [EncodingRegistry#open], with the type and the row count.
    ///
    /// @throws io.qfc.format.bytes.LimitExceededException if the array or one of its values is past a [Limit]
    public Slice encode(DataType type, ColumnArray array)
    {
        Limit.CHUNK_ROWS.check(array.length());
        if (goal == EncodingGoal.FAST) {
            return encode(type, array, Style.PACKED);
        }
        if (chunksUntilTrial > 0) {
            chunksUntilTrial--;
            return encode(type, array, style);
        }
        return encodeSmallest(type, array);
    }

    /// Tries every style and compares their sizes after zstd.
    private Slice encodeSmallest(DataType type, ColumnArray array)
    {
        Slice best = encode(type, array, Style.PACKED);
        if (best.length() < MIN_TRIAL_BYTES) {
            return best;
        }
        style = Style.PACKED;
        double sizeToBeat = compressedSize(best) * MARGIN;
        for (Style rival : List.of(Style.BYTE_ALIGNED, Style.RAW)) {
            Slice bytes = encode(type, array, rival);
            long size = compressedSize(bytes);
            if (size < sizeToBeat) {
                best = bytes;
                style = rival;
                sizeToBeat = size * MARGIN;
            }
        }
        chunksUntilTrial = CHUNKS_BETWEEN_TRIALS;
        return best;
    }

    private static long compressedSize(Slice bytes)
    {
        return Math.min(bytes.length(), Zstd.compress(bytes.getBytes(), TRIAL_LEVEL).length);
    }

    private Slice encode(DataType type, ColumnArray array, Style family)
    {
        return new Planner(registry, goal, family).chooseNested(hints, type, array).write();
    }

    /// The memory held between chunks.
    public long retainedBytes()
    {
        return hints.retainedBytes();
    }
}
