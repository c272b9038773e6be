package io.qfc.plugin.expression.function;

import io.airlift.slice.SliceUtf8;
import io.qfc.format.array.BinaryArray;
import io.qfc.format.array.FlatArray;
import io.qfc.format.bytes.ByteWriter;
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
        BinaryArray texts = (BinaryArray) values;
        ByteWriter data = new ByteWriter();
        int[] offsets = new int[texts.length() + 1];
        for (int row = 0; row < texts.length(); row++) {
            data.writeSlice(SliceUtf8.toLowerCase(texts.get(row)));
            offsets[row + 1] = data.size();
        }
        return new BinaryArray(data.toSlice().getBytes(), offsets, null);
    }
}
