package io.qfc.plugin.expression;

import io.qfc.format.compute.join.Lookup;
import io.qfc.format.expression.Expression;
import io.qfc.format.expression.RowPredicate;
import io.qfc.format.expression.ValuePredicate;
import io.qfc.plugin.expression.function.WideningCast;
import io.qfc.plugin.plan.Join;
import io.qfc.plugin.plan.QfcColumnHandle;

import java.util.ArrayList;
import java.util.List;

import static com.google.common.base.Preconditions.checkArgument;

/// A join together with the rows of its dimension, of which it takes one layer.
public record BoundJoin(Join join, Lookup lookup, int layer)
{
    /// The joins as one of the passes over a file sees them. The passes go through every combination of layers.
    public static List<BoundJoin> inPass(List<BoundJoin> joins, int pass)
    {
        List<BoundJoin> result = new ArrayList<>();
        int rest = pass;
        for (BoundJoin bound : joins) {
            result.add(new BoundJoin(bound.join(), bound.lookup(), rest % bound.lookup().layerCount()));
            rest /= bound.lookup().layerCount();
        }
        return result;
    }

    public static int passCount(List<BoundJoin> joins)
    {
        return joins.stream().mapToInt(bound -> bound.lookup().layerCount()).reduce(1, Math::multiplyExact);
    }

    /// What a row must pass to be part of the join. A row without a match comes from the first layer alone.
    RowPredicate filter(List<Expression> keys)
    {
        if (join.outer() && layer == 0) {
            return RowPredicate.TRUE;
        }
        return RowPredicate.and(lookup.hasMatch(keys, layer).conjuncts().stream()
                .map(conjunct -> conjunct instanceof RowPredicate.Test(Expression key, ValuePredicate test) ? WideningCast.test(key, test) : conjunct)
                .toList());
    }

    /// @param column one of the dimension's columns or keys
    Expression value(QfcColumnHandle.FromFields column, List<Expression> keys)
    {
        int position = join.dimension().columns().indexOf(column);
        if (position >= 0) {
            return lookup.column(position, keys, layer);
        }
        int key = join.dimension().keys().indexOf(column);
        checkArgument(key >= 0, "The join has not read column %s", column);
        return join.outer() ? lookup.keyIfMatched(key, keys, layer) : keys.get(key);
    }
}
