package io.qfc.plugin.expression.aggregate;

import io.qfc.format.array.BinaryArray;
import io.qfc.format.array.ColumnArray;
import io.qfc.format.array.ColumnArrays;
import io.qfc.format.array.FlatArray;
import io.qfc.format.array.RecordBatch;
import io.qfc.format.array.Scalar;
import io.qfc.format.compute.aggregate.Accumulator;
import io.qfc.format.schema.PhysicalType;
import org.jspecify.annotations.Nullable;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.Supplier;

import static io.airlift.slice.SizeOf.sizeOf;
import static io.airlift.slice.SizeOf.sizeOfObjectArray;
import static java.util.Objects.requireNonNull;

/// Holds one of the engine's own sketches for each group. Its state and its results are their serialized form.
/// As it stands it merges sketches, and a subclass builds them from values.
class SketchAccumulator<S>
        implements Accumulator
{
    private final SketchKind<S> kind;
    /// A group has no sketch until it has a row.
    private final List<@Nullable S> sketches = new ArrayList<>();
    /// The size of each sketch when it was last measured, or less than zero while a batch is about to change it.
    private int[] sizes = {};
    private long sketchBytes;

    SketchAccumulator(SketchKind<S> kind)
    {
        this.kind = requireNonNull(kind, "kind is null");
    }

    @Override
    public final void grow(int capacity)
    {
        sketches.addAll(Collections.nCopies(capacity - sketches.size(), null));
        sizes = Arrays.copyOf(sizes, capacity);
    }

    @Override
    public void add(int[] groups, RecordBatch arguments)
    {
        mergeState(groups, arguments);
    }

    /// The sketch of a group, which is made if there is none. After changing some, call [#measure].
    final S sketch(int group, Supplier<S> empty)
    {
        S sketch = sketches.get(group);
        if (sketch == null) {
            sketch = empty.get();
            sketches.set(group, sketch);
        }
        return sketch;
    }

    /// Measures the sketches of the groups again, each once.
    final void measure(int[] groups)
    {
        for (int group : groups) {
            if (sizes[group] >= 0) {
                sketchBytes -= sizes[group];
                sizes[group] = -1;
            }
        }
        for (int group : groups) {
            if (sizes[group] < 0) {
                sizes[group] = kind.size().applyAsInt(requireNonNull(sketches.get(group)));
                sketchBytes += sizes[group];
            }
        }
    }

    @Override
    public final void mergeState(int[] groups, RecordBatch state)
    {
        BinaryArray serialized = (BinaryArray) state.column(0).flatten();
        for (int row = 0; row < groups.length; row++) {
            S other = kind.reader().apply(serialized.get(row));
            S sketch = sketches.get(groups[row]);
            if (sketch == null) {
                sketches.set(groups[row], other);
            }
            else {
                kind.merger().accept(sketch, other);
            }
        }
        measure(groups);
    }

    @Override
    public final List<ColumnArray> exportState(int groupCount)
    {
        return List.of(serialize(0, groupCount));
    }

    @Override
    public FlatArray results(int firstGroup, long[] rowCounts)
    {
        return serialize(firstGroup, rowCounts.length);
    }

    private FlatArray serialize(int firstGroup, int groupCount)
    {
        List<@Nullable Scalar> serialized = new ArrayList<>(groupCount);
        for (S sketch : sketches.subList(firstGroup, firstGroup + groupCount)) {
            serialized.add(sketch == null ? null : Scalar.of(kind.writer().apply(sketch)));
        }
        return ColumnArrays.of(PhysicalType.BINARY, serialized);
    }

    @Override
    public final long retainedBytes()
    {
        return sizeOfObjectArray(sketches.size()) + sizeOf(sizes) + sketchBytes;
    }
}
