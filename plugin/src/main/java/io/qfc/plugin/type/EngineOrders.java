package io.qfc.plugin.type;

import com.google.inject.Inject;
import io.airlift.slice.Slice;
import io.qfc.format.compute.sort.OpaqueOrders;
import io.qfc.format.schema.DataType;
import io.trino.spi.block.Block;
import io.trino.spi.block.VariableWidthBlock;
import io.trino.spi.type.TypeManager;
import io.trino.spi.type.TypeOperators;

import java.lang.invoke.MethodHandle;
import java.util.Comparator;
import java.util.Optional;

import static com.google.common.base.Throwables.throwIfUnchecked;
import static io.trino.spi.function.InvocationConvention.InvocationArgumentConvention.BLOCK_POSITION_NOT_NULL;
import static io.trino.spi.function.InvocationConvention.InvocationReturnConvention.FAIL_ON_NULL;
import static io.trino.spi.function.InvocationConvention.simpleConvention;
import static java.util.Objects.requireNonNull;

/// Orders opaque values, such as those of `number`, with Trino's own operators.
public final class EngineOrders
        implements OpaqueOrders
{
    private final TypeMapping types;
    private final TypeOperators operators;

    @Inject
    public EngineOrders(TypeMapping types, TypeManager typeManager)
    {
        this.types = requireNonNull(types, "types is null");
        this.operators = typeManager.getTypeOperators();
    }

    @Override
    public Comparator<Slice> of(DataType.Opaque type)
    {
        MethodHandle comparison = operators.getComparisonUnorderedLastOperator(types.toTrinoType(type), simpleConvention(FAIL_ON_NULL, BLOCK_POSITION_NOT_NULL, BLOCK_POSITION_NOT_NULL));
        return (left, right) -> {
            try {
                return Long.signum((long) comparison.invokeExact(toBlock(left), 0, toBlock(right), 0));
            }
            catch (Throwable e) {
                throwIfUnchecked(e);
                throw new IllegalStateException(e);
            }
        };
    }

    private static Block toBlock(Slice value)
    {
        return new VariableWidthBlock(1, value, new int[] {0, value.length()}, Optional.empty());
    }
}
