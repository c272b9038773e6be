package io.qfc.plugin.type;

import io.airlift.slice.Slice;
import io.qfc.format.schema.FieldDataType;
import io.qfc.format.summary.SummaryFactory;
import io.trino.spi.block.Block;
import io.trino.spi.block.BlockBuilder;
import io.trino.spi.type.AbstractVariableWidthType;
import io.trino.spi.type.TypeDescriptor;
import io.trino.spi.type.TypeParameter;
import org.jspecify.annotations.Nullable;

import java.util.List;

import static io.trino.spi.type.VarbinaryType.VARBINARY;
import static java.util.stream.Collectors.joining;

/// The Trino type of one kind of summary state with its parameters. It is neither comparable nor orderable, and coerces to nothing.
public final class StateType
        extends AbstractVariableWidthType
{
    private final SummaryFactory summaries;
    private final String displayName;

    StateType(String name, List<Integer> parameters, FieldDataType.State state)
    {
        super(new TypeDescriptor(name, parameters.stream().map(TypeParameter::numericParameter).toList()), Slice.class);
        summaries = new SummaryFactory(state);
        displayName = render(name, parameters);
    }

    static String render(String name, List<?> parameters)
    {
        return parameters.isEmpty() ? name : parameters.stream().map(String::valueOf).collect(joining(", ", name + "(", ")"));
    }

    public FieldDataType.State state()
    {
        return summaries.type();
    }

    public SummaryFactory summaries()
    {
        return summaries;
    }

    @Override
    public String getDisplayName()
    {
        return displayName;
    }

    /// Clients decode the values of a type they do not know as `varbinary`.
    @Override
    public @Nullable Object getObjectValue(Block block, int position)
    {
        return VARBINARY.getObjectValue(block, position);
    }

    @Override
    public Slice getSlice(Block block, int position)
    {
        return VARBINARY.getSlice(block, position);
    }

    @Override
    public void writeSlice(BlockBuilder builder, Slice value)
    {
        VARBINARY.writeSlice(builder, value);
    }

    @Override
    public void writeSlice(BlockBuilder builder, Slice value, int offset, int length)
    {
        VARBINARY.writeSlice(builder, value, offset, length);
    }
}
