package io.qfc.plugin.expression.function;

import io.qfc.format.array.ColumnArray;
import io.qfc.format.array.ColumnArrays;
import io.qfc.format.array.FlatArray;
import io.qfc.format.array.IntegerArray;
import io.qfc.format.array.LongArray;
import io.qfc.format.array.Scalar;
import io.qfc.format.array.ValueOrder;
import io.qfc.format.array.WideArray;
import io.qfc.format.expression.Expression;
import io.qfc.format.expression.RowPredicate;
import io.qfc.format.expression.ValuePredicate;
import io.qfc.format.expression.ValueSet;
import io.qfc.format.schema.DataType;
import io.qfc.format.schema.PhysicalType;
import io.qfc.format.statistics.ColumnStatistics;
import io.qfc.metastore.definition.Widening;
import io.qfc.plugin.plan.ScanExpression;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;

import static com.google.common.base.Preconditions.checkArgument;

/// A cast that keeps every value: one of the [Widening]s that a column's type may undergo.
public record WideningCast(DataType from, DataType resultType)
        implements ScanFunction
{
    public WideningCast
    {
        checkArgument(Widening.isAllowed(from, resultType), "%s does not widen to %s", from, resultType);
    }

    static Optional<BoundFunction> bind(ScanExpression.Call call)
    {
        if (!call.matches(ScanExpression.Call.CAST, 1) || !Widening.isAllowed(call.storageType(0), call.storageType())) {
            return Optional.empty();
        }
        return BoundFunction.of(new WideningCast(call.storageType(0), call.storageType()), call.arguments().getFirst());
    }

    /// The expression beneath any casts that only widen an integer or a decimal.
    public static ScanExpression withoutExactWidening(ScanExpression expression)
    {
        if (expression instanceof ScanExpression.Call call && ExactTypes.isExact(call.storageType()) && bind(call).isPresent()) {
            return withoutExactWidening(call.arguments().getFirst());
        }
        return expression;
    }

    /// A test of `input`, moved beneath the casts that leave raw values as they are. It then runs on
    /// encoded data and prunes by buckets and bloom filters, as it does on the column itself.
    public static RowPredicate test(Expression input, ValuePredicate predicate)
    {
        if (input instanceof Expression.Call(WideningCast(DataType from, DataType to), List<Expression> arguments)
                && predicate instanceof ValueSet set
                && ValueOrder.of(from).equals(ValueOrder.of(to))) {
            return test(arguments.getFirst(), new ValueSet(from, set.ranges(), set.nullAllowed(), set.nanAllowed()));
        }
        return new RowPredicate.Test(input, predicate);
    }

    @Override
    public boolean cannotFail(List<ColumnStatistics> arguments)
    {
        return true;
    }

    @Override
    public ColumnArray apply(List<ColumnArray> arguments)
    {
        return from.physicalType() == resultType.physicalType() ? arguments.getFirst() : ColumnArrays.mapValues(arguments.getFirst(), this::widen);
    }

    @Override
    public boolean keepsOrder(List<Scalar> least, List<Scalar> greatest)
    {
        return true;
    }

    private FlatArray widen(FlatArray array)
    {
        long[] values = ((IntegerArray) array).toLongs();
        if (resultType.physicalType() == PhysicalType.WIDE) {
            boolean decimal = resultType instanceof DataType.Decimal;
            long[] pairs = new long[2 * values.length];
            for (int row = 0; row < values.length; row++) {
                pairs[2 * row] = decimal ? values[row] >> (Long.SIZE - 1) : values[row];
                pairs[2 * row + 1] = decimal ? values[row] : 0;
            }
            return new WideArray(pairs, array.validity());
        }
        if (resultType == DataType.Primitive.FLOAT64) {
            return new LongArray(Arrays.stream(values).map(bits -> Double.doubleToRawLongBits(Float.intBitsToFloat((int) bits))).toArray(), array.validity());
        }
        return IntegerArray.of(resultType.physicalType(), values, array.validity());
    }

    @Override
    public ColumnStatistics statistics(List<ColumnStatistics> arguments)
    {
        return Widening.widen(from, resultType, arguments.getFirst());
    }
}
