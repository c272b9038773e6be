package io.qfc.plugin.expression.function;

import io.qfc.format.array.Bitmaps;
import io.qfc.format.array.ColumnArray;
import io.qfc.format.array.FlatArray;
import io.qfc.format.array.RowMask;
import io.qfc.format.expression.Expression;
import io.qfc.format.expression.RowPredicate;
import io.qfc.format.expression.SqlComparison;
import io.qfc.format.schema.DataType;
import io.qfc.format.schema.FieldPath;
import io.qfc.format.statistics.ColumnStatistics;
import io.qfc.format.statistics.Statistic;
import io.qfc.plugin.plan.ScanExpression;

import java.util.List;
import java.util.Optional;

/// NULLIF of two values of one type.
record NullIf(DataType resultType)
        implements ScanFunction
{
    static Optional<BoundFunction> bind(ScanExpression.Call call)
    {
        if (!call.matches("$nullif", 2) || !call.arguments().stream().allMatch(argument -> argument.type().equals(call.type()))) {
            return Optional.empty();
        }
        return Optional.of(new BoundFunction(new NullIf(call.storageType()), call.arguments()));
    }

    @Override
    public boolean cannotFail(List<ColumnStatistics> arguments)
    {
        return true;
    }

    @Override
    public ColumnArray apply(List<ColumnArray> arguments)
    {
        FlatArray values = arguments.getFirst().flatten();
        RowMask equal = RowMask.all(values.length());
        isEqual().refine(path -> path.column() == 0 ? values : arguments.getLast(), equal);
        RowMask present = RowMask.all(values.length());
        present.retain(values.validity());
        present.removeAll(equal);
        return values.withValidity(Bitmaps.nullIfFull(present.words(), values.length()));
    }

    @Override
    public ColumnStatistics statistics(List<ColumnStatistics> arguments)
    {
        ColumnStatistics values = arguments.getFirst();
        return switch (isEqual().judge(path -> arguments.get(path.column()), values.rowCount())) {
            case NONE -> values;
            case ALL -> ColumnStatistics.allNull(values.rowCount());
            case SOME -> new ColumnStatistics(
                    values.rowCount(),
                    Statistic.unknown(),
                    values.nanCount(),
                    values.min().asBound(),
                    values.max().asBound(),
                    Statistic.unknown(),
                    values.valueBytes().asBound());
        };
    }

    private RowPredicate isEqual()
    {
        return new RowPredicate.Compare(SqlComparison.EQUAL, new Expression.Reference(FieldPath.of(0), resultType), new Expression.Reference(FieldPath.of(1), resultType), true);
    }
}
