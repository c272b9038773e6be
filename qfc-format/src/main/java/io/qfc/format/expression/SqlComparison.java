package io.qfc.format.expression;

import io.qfc.format.array.Bitmaps;
import io.qfc.format.array.FlatArray;
import io.qfc.format.array.IntegerArray;
import io.qfc.format.array.NarrowOrder;
import io.qfc.format.array.RowMask;
import io.qfc.format.array.Scalar;
import io.qfc.format.array.ValueOrder;
import io.qfc.format.statistics.ColumnStatistics;
import io.qfc.format.statistics.Statistic;

import java.util.stream.IntStream;

/// SQL's comparison of two values of one ordered type. It is three-valued: with a null, it is
/// neither true nor false. NaN is neither equal to, nor less or greater than, anything.
/// [#IDENTICAL] is the exception: it is [GroupingEquality], and always true or false.
public enum SqlComparison
{
    EQUAL,
    LESS_THAN,
    LESS_THAN_OR_EQUAL,
    IDENTICAL;

    /// Keeps the rows for which the comparison has the value `outcome`.
    void refine(ValueOrder order, FlatArray left, FlatArray right, boolean outcome, RowMask mask)
    {
        RowMask holds = mask.copy();
        holds.retain(Bitmaps.intersect(left.validity(), right.validity()));
        if (this != IDENTICAL) {
            mask.retain(holds.words());
        }
        refineValues(order, left, right, holds);
        if (this == IDENTICAL && left.mayHaveNulls() && right.mayHaveNulls()) {
            RowMask bothNull = mask.copy();
            bothNull.retainIf(row -> left.isNull(row) && right.isNull(row));
            holds.addAll(bothNull);
        }
        if (outcome) {
            mask.retain(holds.words());
        }
        else {
            mask.removeAll(holds);
        }
    }

    private void refineValues(ValueOrder order, FlatArray left, FlatArray right, RowMask holds)
    {
        if (!(order instanceof NarrowOrder narrow)) {
            holds.retainIf(row -> accepts(order.compare(left, row, right, row)));
            return;
        }
        long[] leftKeys = narrow.keys((IntegerArray) left);
        long[] rightKeys = narrow.keys((IntegerArray) right);
        holds.retain(ComparisonKernels.compare(this, leftKeys, rightKeys));
        if (narrow.hasNaN() && this != IDENTICAL) {
            holds.retainIf(row -> leftKeys[row] != NarrowOrder.NAN_KEY && rightKeys[row] != NarrowOrder.NAN_KEY);
        }
    }

    /// Whether it holds of two values that compare with this sign.
    boolean accepts(int sign)
    {
        return switch (this) {
            case EQUAL, IDENTICAL -> sign == 0;
            case LESS_THAN -> sign < 0;
            case LESS_THAN_OR_EQUAL -> sign <= 0;
        };
    }

    Verdict judge(ValueOrder order, ColumnStatistics left, ColumnStatistics right, boolean outcome)
    {
        if (this != IDENTICAL && (left.isAllNull() || right.isAllNull())) {
            return Verdict.NONE;
        }
        boolean nulls = left.mayHaveNulls() || right.mayHaveNulls();
        boolean nans = order.hasNaN() && (left.mayHaveNaN() || right.mayHaveNaN());
        int leastSign = sign(order, left.min(), right.max(), -1);
        int greatestSign = sign(order, left.max(), right.min(), 1);
        boolean mayHold = (this == IDENTICAL && (nulls || nans)) || IntStream.rangeClosed(leastSign, greatestSign).anyMatch(this::accepts);
        boolean mayNotHold = nans || (this == IDENTICAL && nulls) || !IntStream.rangeClosed(leastSign, greatestSign).allMatch(this::accepts);
        return Verdict.of(outcome ? mayHold : mayNotHold, nulls || (outcome ? mayNotHold : mayHold));
    }

    private static int sign(ValueOrder order, Statistic<Scalar> left, Statistic<Scalar> right, int ifUnknown)
    {
        return left.boundValue().flatMap(first -> right.boundValue().map(second -> Integer.signum(order.compare(first, second)))).orElse(ifUnknown);
    }
}
