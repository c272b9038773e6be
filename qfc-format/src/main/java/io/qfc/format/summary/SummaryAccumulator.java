package io.qfc.format.summary;

import io.airlift.slice.Slice;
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
import java.util.List;
import java.util.function.Function;
import java.util.function.ObjIntConsumer;

import static io.airlift.slice.SizeOf.sizeOfObjectArray;
import static java.util.Objects.requireNonNull;

/// Holds a [Summary] for each group. Its partial state is each summary's [partial bytes][Summary#toPartialBytes],
/// and its results are the bytes that are stored.
abstract class SummaryAccumulator
        implements Accumulator
{
    private final SummaryFactory factory;
    /// A group has no summary until it has a row.
    private @Nullable Summary[] summaries = {};
    private long summaryBytes;

    SummaryAccumulator(SummaryFactory factory)
    {
        this.factory = requireNonNull(factory, "factory is null");
    }

    @Override
    public final void grow(int capacity)
    {
        summaries = Arrays.copyOf(summaries, capacity);
    }

    /// Has `rowAdder` add row `i` to the summary of group `groups[i]`.
    final void addRows(int[] groups, ObjIntConsumer<Summary> rowAdder)
    {
        for (int row = 0; row < groups.length; row++) {
            Summary summary = summaries[groups[row]];
            if (summary == null) {
                summary = factory.create();
                adopt(groups[row], summary);
            }
            long bytesBefore = summary.retainedBytes();
            rowAdder.accept(summary, row);
            summaryBytes += summary.retainedBytes() - bytesBefore;
        }
    }

    @Override
    public final void mergeState(int[] groups, RecordBatch state)
    {
        BinaryArray states = (BinaryArray) state.column(0).flatten();
        for (int row = 0; row < groups.length; row++) {
            Summary other = factory.read(states.get(row));
            Summary summary = summaries[groups[row]];
            if (summary == null) {
                // The first state is adopted, not merged into an empty one, so that it keeps its own hash seed
                adopt(groups[row], other);
                continue;
            }
            long bytesBefore = summary.retainedBytes();
            try {
                summary.merge(other);
            }
            catch (IllegalArgumentException | ArithmeticException e) {
                throw mergeFailure(e);
            }
            summaryBytes += summary.retainedBytes() - bytesBefore;
        }
    }

    /// What to throw where two summaries refuse to be merged.
    RuntimeException mergeFailure(RuntimeException failure)
    {
        return failure;
    }

    private void adopt(int group, Summary summary)
    {
        summaries[group] = summary;
        summaryBytes += summary.retainedBytes();
    }

    @Override
    public final List<ColumnArray> exportState(int groupCount)
    {
        return List.of(serialize(0, groupCount, Summary::toPartialBytes));
    }

    @Override
    public final FlatArray results(int firstGroup, long[] rowCounts)
    {
        return serialize(firstGroup, rowCounts.length, Summary::toBytes);
    }

    private FlatArray serialize(int firstGroup, int groupCount, Function<Summary, Slice> form)
    {
        List<@Nullable Scalar> states = new ArrayList<>(groupCount);
        for (int group = firstGroup; group < firstGroup + groupCount; group++) {
            Summary summary = summaries[group];
            states.add(summary == null ? null : Scalar.of(form.apply(summary)));
        }
        return ColumnArrays.of(PhysicalType.BINARY, states);
    }

    @Override
    public final long retainedBytes()
    {
        return sizeOfObjectArray(summaries.length) + summaryBytes;
    }
}
