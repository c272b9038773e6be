package io.qfc.plugin.expression.function;

import io.airlift.slice.SliceUtf8;
import io.qfc.format.array.BinaryArray;
import io.qfc.format.array.FlatArray;
import io.qfc.format.array.LongArray;
import io.qfc.format.array.Scalar;
import io.qfc.format.schema.DataType;
import io.qfc.format.statistics.ColumnStatistics;
import io.qfc.format.statistics.Statistic;
import io.qfc.plugin.plan.ScanExpression;
import io.trino.spi.type.VarcharType;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/// `length` of a `varchar`, in code points.
record TextLength()
        implements UnaryFunction
{
    static Optional<BoundFunction> bind(ScanExpression.Call call)
    {
        ScanExpression text = call.arguments().getFirst();
        return call.matches("length", 1) && text.type() instanceof VarcharType ? BoundFunction.of(new TextLength(), text) : Optional.empty();
    }

    @Override
    public DataType resultType()
    {
        return DataType.Primitive.INT64;
    }

    @Override
    public boolean cannotFail(List<ColumnStatistics> arguments)
    {
        return true;
    }

    @Override
    public FlatArray compute(FlatArray values)
    {
        long[] lengths = new long[values.length()];
        Arrays.setAll(lengths, row -> SliceUtf8.countCodePoints(((BinaryArray) values).get(row)));
        return new LongArray(lengths, null);
    }

    @Override
    public Bounds bounds(Bounds argument)
    {
        return new Bounds(Statistic.bound(Scalar.of(0)), Statistic.bound(Scalar.of(Integer.MAX_VALUE)));
    }
}
