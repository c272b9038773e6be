package io.qfc.plugin.expression.function;

import io.airlift.slice.SliceUtf8;
import io.qfc.format.array.FlatArray;
import io.qfc.format.schema.DataType;
import io.qfc.format.statistics.ColumnStatistics;
import io.qfc.plugin.plan.ScanExpression;
import io.trino.spi.type.VarcharType;

import java.util.List;
import java.util.Optional;

/// `lower` of a `varchar`, by the routine that the engine uses.
record Lower(DataType resultType)
        implements UnaryFunction
{
    static Optional<BoundFunction> bind(ScanExpression.Call call)
    {
        if (!call.matches("lower", 1) || !(call.type() instanceof VarcharType)) {
            return Optional.empty();
        }
        return BoundFunction.of(new Lower(call.storageType()), call.arguments().getFirst());
    }

    /// Bytes that are no valid UTF-8 are copied as they are.
    @Override
    public boolean cannotFail(List<ColumnStatistics> arguments)
    {
        return true;
    }

    @Override
    public FlatArray compute(FlatArray values)
    {
        return Texts.map(values, SliceUtf8::toLowerCase);
    }
}
