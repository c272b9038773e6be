package io.qfc.plugin.plan;

import io.qfc.format.compute.sort.SortKey;
import io.qfc.plugin.type.TypeMapping;
import io.trino.spi.connector.SortOrder;

/// One key of a [Plan.TopN].
public record SortColumn(QfcColumnHandle column, SortOrder order)
{
    /// This key, for values at `position` in a batch.
    public SortKey at(int position)
    {
        return SortKey.of(position, TypeMapping.toStorageType(column.type()), order.isAscending(), order.isNullsFirst());
    }

    @Override
    public String toString()
    {
        return column.name() + " " + order;
    }
}
