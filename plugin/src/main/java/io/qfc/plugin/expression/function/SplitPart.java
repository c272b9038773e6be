package io.qfc.plugin.expression.function;

import io.airlift.slice.Slice;
import io.airlift.slice.Slices;
import io.qfc.format.array.BinaryArray;
import io.qfc.format.array.ColumnArray;
import io.qfc.format.array.ColumnArrays;
import io.qfc.format.array.RowMask;
import io.qfc.format.schema.DataType;
import io.qfc.format.statistics.ColumnStatistics;
import io.qfc.plugin.plan.ScanExpression;
import io.trino.spi.type.VarcharType;

import java.util.List;
import java.util.Optional;

/// `split_part` with a constant delimiter that is not empty, and a constant position. It takes paths and addresses apart,
/// which often have too many values for the engine's interpreter.
///
/// @param position counts from one
record SplitPart(DataType resultType, Slice delimiter, long position)
        implements ScanFunction
{
    static Optional<BoundFunction> bind(ScanExpression.Call call)
    {
        if (!call.matches("split_part", 3) || !(call.arguments().getFirst().type() instanceof VarcharType)) {
            return Optional.empty();
        }
        Slice delimiter = call.constant(1, Slice.class).orElse(Slices.EMPTY_SLICE);
        long position = call.constantLong(2).orElse(0L);
        if (delimiter.length() == 0 || position < 1) {
            return Optional.empty();
        }
        return BoundFunction.of(new SplitPart(call.storageType(), delimiter, position), call.arguments().getFirst());
    }

    @Override
    public boolean cannotFail(List<ColumnStatistics> arguments)
    {
        return true;
    }

    @Override
    public ColumnArray apply(List<ColumnArray> arguments)
    {
        return ColumnArrays.mapValues(arguments.getFirst(), values -> {
            BinaryArray texts = (BinaryArray) values;
            RowMask hasPart = RowMask.all(texts.length());
            hasPart.retain(texts.validity());
            hasPart.retainIf(row -> start(texts.get(row)) >= 0);
            return Texts.map(texts, this::partOrEmpty).withValidity(hasPart.words());
        });
    }

    /// Where the part begins, or -1 if the text has fewer parts.
    private int start(Slice text)
    {
        int start = 0;
        for (long part = 1; part < position && start >= 0; part++) {
            int found = text.indexOf(delimiter, start);
            start = found < 0 ? -1 : found + delimiter.length();
        }
        return start;
    }

    private Slice partOrEmpty(Slice text)
    {
        int start = start(text);
        if (start < 0) {
            return Slices.EMPTY_SLICE;
        }
        int end = text.indexOf(delimiter, start);
        return text.slice(start, (end < 0 ? text.length() : end) - start);
    }
}
