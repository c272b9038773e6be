package io.qfc.format.expression;

import io.qfc.format.array.FlatArray;
import io.qfc.format.array.RowMask;
import io.qfc.format.statistics.ColumnStatistics;

/// IS NULL and IS NOT NULL, for values of any type.
public enum NullTest
        implements ValuePredicate
{
    IS_NULL,
    IS_NOT_NULL;

    @Override
    public void refineFlat(FlatArray values, RowMask mask)
    {
        if (this == IS_NOT_NULL) {
            mask.retain(values.validity());
            return;
        }
        RowMask present = mask.copy();
        present.retain(values.validity());
        mask.removeAll(present);
    }

    @Override
    public Verdict judge(ColumnStatistics statistics)
    {
        boolean mayHaveValues = !statistics.isAllNull();
        return this == IS_NULL ? Verdict.of(statistics.mayHaveNulls(), mayHaveValues) : Verdict.of(mayHaveValues, statistics.mayHaveNulls());
    }
}
