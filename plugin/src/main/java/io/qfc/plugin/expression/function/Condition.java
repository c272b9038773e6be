package io.qfc.plugin.expression.function;

import io.qfc.format.expression.Expression;
import io.qfc.format.expression.RowPredicate;

/// A boolean function that the format can evaluate as a predicate, and so on encoded data and on statistics.
///
/// SQL's conditions are true, false or null, and NOT swaps only the first two. So a condition is told which
/// `outcome` is asked for, and gives the predicate that holds where it has that outcome.
public interface Condition
{
    RowPredicate where(boolean outcome, Operands operands);

    /// Whether the condition can be null although none of its operands is.
    default boolean mayBeNullOfValues()
    {
        return false;
    }

    /// The arguments of one call of a condition.
    interface Operands
    {
        int count();

        Expression value(int position);

        /// The predicate that holds where a boolean operand has the value `outcome`.
        RowPredicate where(int position, boolean outcome);
    }
}
