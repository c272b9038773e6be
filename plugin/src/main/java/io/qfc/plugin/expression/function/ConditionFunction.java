package io.qfc.plugin.expression.function;

import com.google.common.base.Suppliers;
import io.qfc.format.array.Bitmaps;
import io.qfc.format.array.ByteArray;
import io.qfc.format.array.ColumnArray;
import io.qfc.format.array.RowMask;
import io.qfc.format.array.Scalar;
import io.qfc.format.expression.Expression;
import io.qfc.format.expression.RowPredicate;
import io.qfc.format.expression.ValueRange;
import io.qfc.format.expression.ValueSet;
import io.qfc.format.expression.Verdict;
import io.qfc.format.schema.DataType;
import io.qfc.format.schema.FieldPath;
import io.qfc.format.statistics.ColumnStatistics;
import io.qfc.format.statistics.Statistic;
import io.qfc.plugin.plan.ScanExpression;
import io.qfc.plugin.type.TypeMapping;
import org.jspecify.annotations.Nullable;

import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;

/// A [Condition] as a value: true where it holds, false where its opposite does, and null elsewhere.
public final class ConditionFunction
        implements ScanFunction
{
    private static final DataType BOOLEAN = DataType.Primitive.BOOLEAN;

    private final Condition condition;
    private final List<DataType> operandTypes;
    /// Over the operands as the fields of a row. They are made on demand, since a filter does not use them.
    private final Supplier<RowPredicate> whenTrue;
    private final Supplier<RowPredicate> whenFalse;

    private ConditionFunction(Condition condition, List<DataType> operandTypes)
    {
        this.condition = condition;
        this.operandTypes = operandTypes;
        this.whenTrue = Suppliers.memoize(() -> condition.where(true, new FieldOperands(operandTypes)));
        this.whenFalse = Suppliers.memoize(() -> condition.where(false, new FieldOperands(operandTypes)));
    }

    static Optional<BoundFunction> bind(Condition condition, List<ScanExpression> operands)
    {
        List<DataType> types = operands.stream().map(operand -> TypeMapping.toStorageType(operand.type())).toList();
        return Optional.of(new BoundFunction(new ConditionFunction(condition, types), operands));
    }

    /// The predicate that holds where a boolean value is `outcome`.
    public static RowPredicate is(Expression value, boolean outcome)
    {
        return new RowPredicate.Test(value, ValueSet.of(BOOLEAN, ValueRange.equalTo(toScalar(outcome))));
    }

    private static Scalar toScalar(boolean value)
    {
        return Scalar.of(value ? 1 : 0);
    }

    public Condition condition()
    {
        return condition;
    }

    @Override
    public DataType resultType()
    {
        return BOOLEAN;
    }

    @Override
    public boolean cannotFail(List<ColumnStatistics> arguments)
    {
        return true;
    }

    @Override
    public ColumnArray apply(List<ColumnArray> arguments)
    {
        int rowCount = arguments.getFirst().length();
        RowMask holds = RowMask.all(rowCount);
        whenTrue.get().refine(path -> arguments.get(path.column()), holds);

        RowMask known = RowMask.all(rowCount);
        known.removeAll(holds);
        if (condition.mayBeNullOfValues() || arguments.stream().anyMatch(ColumnArray::mayHaveNulls)) {
            whenFalse.get().refine(path -> arguments.get(path.column()), known);
        }
        known.addAll(holds);

        byte[] values = new byte[rowCount];
        for (int row : holds.toRows()) {
            values[row] = 1;
        }
        return new ByteArray(values, Bitmaps.nullIfFull(known.words(), rowCount));
    }

    @Override
    public ColumnStatistics statistics(List<ColumnStatistics> arguments)
    {
        long rowCount = arguments.getFirst().rowCount();
        Verdict holds = whenTrue.get().judge(path -> arguments.get(path.column()), rowCount);
        Verdict fails = whenFalse.get().judge(path -> arguments.get(path.column()), rowCount);
        if (holds == Verdict.NONE && fails == Verdict.NONE) {
            return ColumnStatistics.allNull(rowCount);
        }
        if (holds == Verdict.ALL || fails == Verdict.ALL) {
            return ColumnStatistics.constant(BOOLEAN, toScalar(holds == Verdict.ALL), rowCount);
        }
        Statistic<Scalar> min = Statistic.bound(toScalar(fails == Verdict.NONE));
        Statistic<Scalar> max = Statistic.bound(toScalar(holds != Verdict.NONE));
        return new ColumnStatistics(rowCount, Statistic.unknown(), Statistic.exact(0L), min, max, Statistic.unknown(), Statistic.unknown());
    }

    @Override
    public boolean equals(@Nullable Object other)
    {
        return other instanceof ConditionFunction that && condition.equals(that.condition) && operandTypes.equals(that.operandTypes);
    }

    @Override
    public int hashCode()
    {
        return Objects.hash(condition, operandTypes);
    }

    private record FieldOperands(List<DataType> types)
            implements Condition.Operands
    {
        @Override
        public int count()
        {
            return types.size();
        }

        @Override
        public Expression value(int position)
        {
            return new Expression.Reference(FieldPath.of(position), types.get(position));
        }

        @Override
        public RowPredicate where(int position, boolean outcome)
        {
            return is(value(position), outcome);
        }
    }
}
