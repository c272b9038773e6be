package io.qfc.plugin.expression.function;

import io.qfc.format.array.Bitmaps;
import io.qfc.format.array.ColumnArray;
import io.qfc.format.array.ColumnArrays;
import io.qfc.format.array.FlatArray;
import io.qfc.format.array.IntegerArray;
import io.qfc.format.array.NarrowOrder;
import io.qfc.format.array.RowMask;
import io.qfc.format.array.ValueOrder;
import io.qfc.format.schema.DataType;
import io.qfc.format.statistics.ColumnStatistics;
import io.qfc.format.statistics.Statistic;
import io.qfc.plugin.plan.ScanExpression;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntPredicate;

import static java.util.function.Function.identity;

/// COALESCE, `greatest` and `least`, which each choose one of their arguments in every row.
record Choice(DataType resultType, Rule rule)
        implements ScanFunction
{
    enum Rule
    {
        FIRST_NOT_NULL,
        /// Null if any argument is. Any number beats NaN, and the first of equal values wins.
        GREATEST,
        LEAST,
    }

    static Optional<BoundFunction> bind(ScanExpression.Call call)
    {
        Rule rule = Map.of("$coalesce", Rule.FIRST_NOT_NULL, "greatest", Rule.GREATEST, "least", Rule.LEAST).get(call.function());
        if (rule == null || !call.arguments().stream().allMatch(argument -> argument.type().equals(call.type()))) {
            return Optional.empty();
        }
        return Optional.of(new BoundFunction(new Choice(call.storageType(), rule), call.arguments()));
    }

    @Override
    public boolean cannotFail(List<ColumnStatistics> arguments)
    {
        return true;
    }

    @Override
    public ColumnArray apply(List<ColumnArray> arguments)
    {
        ColumnArray chosen = arguments.getFirst();
        for (ColumnArray next : arguments.subList(1, arguments.size())) {
            if (rule != Rule.FIRST_NOT_NULL || chosen.mayHaveNulls()) {
                chosen = choose(chosen.flatten(), next.flatten());
            }
        }
        return chosen;
    }

    private FlatArray choose(FlatArray held, FlatArray next)
    {
        RowMask replaced = RowMask.all(held.length());
        if (rule == Rule.FIRST_NOT_NULL) {
            replaced.retainIf(held::isNull);
        }
        else {
            replaced.retainIf(beats(next, held));
        }

        int[] rows = new int[held.length()];
        Arrays.setAll(rows, row -> replaced.contains(row) ? row + rows.length : row);
        FlatArray chosen = ColumnArrays.concat(List.of(held, next)).flatten().take(rows);
        return rule == Rule.FIRST_NOT_NULL ? chosen : chosen.withValidity(Bitmaps.intersect(held.validity(), next.validity()));
    }

    private IntPredicate beats(FlatArray next, FlatArray held)
    {
        ValueOrder order = ValueOrder.of(resultType).orElseThrow();
        if (!(order instanceof NarrowOrder narrow)) {
            int sign = rule == Rule.GREATEST ? 1 : -1;
            return row -> !next.isNull(row) && !held.isNull(row) && sign * order.compare(next, row, held, row) > 0;
        }
        long[] nextKeys = narrow.keys((IntegerArray) next);
        long[] heldKeys = narrow.keys((IntegerArray) held);
        return row -> narrow.prefers(nextKeys[row], heldKeys[row], rule == Rule.GREATEST);
    }

    @Override
    public ColumnStatistics statistics(List<ColumnStatistics> arguments)
    {
        ColumnStatistics first = arguments.getFirst();
        if (rule == Rule.FIRST_NOT_NULL && !first.mayHaveNulls()) {
            return first;
        }
        ColumnStatistics all = arguments.stream().reduce(ColumnStatistics.EMPTY, (left, right) -> left.merge(resultType, right));
        Statistic<Long> nanCount = all.mayHaveNaN() ? Statistic.unknown() : Statistic.exact(0L);
        Bounds bounds = Bounds.of(all).estimate(identity(), identity());
        if (rule != Rule.FIRST_NOT_NULL) {
            return Operands.resultStatistics(arguments, nanCount, bounds);
        }
        if (all.isAllNull()) {
            return ColumnStatistics.allNull(first.rowCount());
        }
        Statistic<Long> nullCount = arguments.stream().allMatch(ColumnStatistics::mayHaveNulls) ? first.nullCount().asBound() : Statistic.exact(0L);
        return new ColumnStatistics(first.rowCount(), nullCount, nanCount, bounds.min(), bounds.max(), Statistic.unknown(), all.valueBytes().asBound());
    }
}
