package io.qfc.plugin.expression.function;

import com.google.common.base.Ascii;
import com.google.common.base.Enums;
import io.airlift.slice.SliceUtf8;
import io.qfc.format.array.FlatArray;
import io.qfc.format.schema.DataType;
import io.qfc.format.statistics.ColumnStatistics;
import io.qfc.plugin.plan.ScanExpression;
import io.trino.spi.type.VarcharType;

import java.util.List;
import java.util.Optional;

/// `upper` and the trimming of a `varchar`, by the routines that the engine uses.
///
/// @param characters what to trim, if it is not white space
record TextRoutine(DataType resultType, Routine routine, Optional<String> characters)
        implements UnaryFunction
{
    /// Each is named as in SQL.
    enum Routine
    {
        UPPER,
        TRIM,
        LTRIM,
        RTRIM,
    }

    static Optional<BoundFunction> bind(ScanExpression.Call call)
    {
        Routine routine = Enums.getIfPresent(Routine.class, Ascii.toUpperCase(call.function())).orNull();
        ScanExpression text = call.arguments().getFirst();
        Optional<String> characters = call.arguments().size() == 2 ? call.constantText(1) : Optional.empty();
        if (routine == null || !(text.type() instanceof VarcharType) || (call.arguments().size() > 1 && characters.isEmpty())) {
            return Optional.empty();
        }
        return BoundFunction.of(new TextRoutine(call.storageType(), routine, characters), text);
    }

    /// Bytes that are no valid UTF-8 are left as they are.
    @Override
    public boolean cannotFail(List<ColumnStatistics> arguments)
    {
        return true;
    }

    @Override
    public FlatArray compute(FlatArray values)
    {
        int[] codePoints = characters.orElse("").codePoints().toArray();
        return Texts.map(values, switch (routine) {
            case UPPER -> SliceUtf8::toUpperCase;
            case TRIM -> text -> characters.isEmpty() ? SliceUtf8.trim(text) : SliceUtf8.trim(text, codePoints);
            case LTRIM -> text -> characters.isEmpty() ? SliceUtf8.leftTrim(text) : SliceUtf8.leftTrim(text, codePoints);
            case RTRIM -> text -> characters.isEmpty() ? SliceUtf8.rightTrim(text) : SliceUtf8.rightTrim(text, codePoints);
        });
    }
}
