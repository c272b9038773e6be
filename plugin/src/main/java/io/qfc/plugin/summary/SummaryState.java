package io.qfc.plugin.summary;

import io.airlift.slice.Slice;
import io.airlift.slice.Slices;
import io.qfc.format.summary.Summary;
import io.qfc.format.summary.SummaryFactory;
import io.qfc.plugin.type.StateNames;
import io.qfc.plugin.type.StateType;
import io.trino.spi.block.Block;
import io.trino.spi.block.BlockBuilder;
import io.trino.spi.function.AccumulatorState;
import io.trino.spi.function.AccumulatorStateFactory;
import io.trino.spi.function.AccumulatorStateMetadata;
import io.trino.spi.function.AccumulatorStateSerializer;
import io.trino.spi.function.GroupedAccumulatorState;
import io.trino.spi.type.Type;
import org.jspecify.annotations.Nullable;

import java.util.Arrays;
import java.util.function.Consumer;
import java.util.function.Function;

import static io.airlift.slice.SizeOf.sizeOf;
import static io.trino.spi.type.VarbinaryType.VARBINARY;

/// The summaries of an aggregation, one for each group, and the memory they hold.
@AccumulatorStateMetadata(stateFactoryClass = SummaryState.Factory.class, stateSerializerClass = SummaryState.Serializer.class)
public final class SummaryState
        implements GroupedAccumulatorState
{
    private @Nullable Summary[] summaries = new Summary[1];
    private int group;
    private long summaryBytes;
    /// The serializer does not know the state's type, so it leaves the bytes for [#combine] to read.
    private Slice received = Slices.EMPTY_SLICE;

    private SummaryState() {}

    /// Changes the current group's summary, whose class must implement `I`.
    <I> void add(Type type, Class<I> input, Consumer<I> change)
    {
        try {
            Summary summary = summaries[group];
            if (summary == null) {
                summary = ((StateType) type).summaries().create();
                adopt(summary);
            }
            long before = summary.retainedBytes();
            change.accept(input.cast(summary));
            summaryBytes += summary.retainedBytes() - before;
        }
        catch (RuntimeException e) {
            throw SummaryErrors.translate("build", type, e);
        }
    }

    void merge(Type type, Slice bytes)
    {
        try {
            Summary other = ((StateType) type).summaries().read(bytes, StateNames::sqlName);
            Summary summary = summaries[group];
            if (summary == null) {
                adopt(other);
                return;
            }
            long before = summary.retainedBytes();
            summary.merge(other);
            summaryBytes += summary.retainedBytes() - before;
        }
        catch (RuntimeException e) {
            throw SummaryErrors.translate("merge", type, e);
        }
    }

    void combine(Type type, SummaryState deserialized)
    {
        merge(type, deserialized.received);
    }

    void output(Type type, BlockBuilder output)
    {
        try {
            write(Summary::toBytes, output);
        }
        catch (RuntimeException e) {
            throw SummaryErrors.translate("merge", type, e);
        }
    }

    private void write(Function<Summary, Slice> form, BlockBuilder output)
    {
        Summary summary = summaries[group];
        if (summary == null) {
            output.appendNull();
        }
        else {
            VARBINARY.writeSlice(output, form.apply(summary));
        }
    }

    private void adopt(Summary summary)
    {
        summaries[group] = summary;
        summaryBytes += summary.retainedBytes();
    }

    @Override
    public void setGroupId(int groupId)
    {
        group = groupId;
    }

    @Override
    public void ensureCapacity(int size)
    {
        if (size > summaries.length) {
            summaries = Arrays.copyOf(summaries, Math.max(size, summaries.length + summaries.length / 2));
        }
    }

    @Override
    public long getEstimatedSize()
    {
        return sizeOf(summaries) + summaryBytes;
    }

    /// Row pattern recognition copies the state of an ungrouped aggregation.
    @Override
    public AccumulatorState copy()
    {
        SummaryState copy = new SummaryState();
        Summary summary = summaries[group];
        if (summary != null) {
            copy.adopt(new SummaryFactory(summary.type()).read(summary.toPartialBytes()));
        }
        return copy;
    }

    public static final class Factory
            implements AccumulatorStateFactory<SummaryState>
    {
        @Override
        public SummaryState createSingleState()
        {
            return new SummaryState();
        }

        @Override
        public SummaryState createGroupedState()
        {
            return new SummaryState();
        }
    }

    public static final class Serializer
            implements AccumulatorStateSerializer<SummaryState>
    {
        @Override
        public Type getSerializedType()
        {
            return VARBINARY;
        }

        @Override
        public void serialize(SummaryState state, BlockBuilder output)
        {
            state.write(Summary::toPartialBytes, output);
        }

        @Override
        public void deserialize(Block block, int index, SummaryState state)
        {
            state.received = VARBINARY.getSlice(block, index);
        }
    }
}
