package io.qfc.format.encoding;

import io.airlift.slice.Slice;
import io.qfc.format.array.ColumnArray;
import io.qfc.format.bytes.Limit;
import io.qfc.format.schema.DataType;

import static java.util.Objects.requireNonNull;

/// Encodes the successive chunks of one column, on one thread, choosing each chunk's encodings by
/// measuring it. What was learned from earlier chunks saves work, but every chunk can be read alone.
public final class ArrayEncoder
{
    private final EncodingRegistry registry;
    private final EncodingGoal goal;
    private final Hints hints = new Hints();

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
        return new Planner(registry, goal).chooseNested(hints, type, array).write();
    }

    /// The memory held between chunks.
    public long retainedBytes()
    {
        return hints.retainedBytes();
    }
}
