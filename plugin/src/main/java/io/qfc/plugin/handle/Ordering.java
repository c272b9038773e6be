package io.qfc.plugin.handle;

import com.google.common.collect.ImmutableList;
import io.qfc.format.compute.sort.SortKey;
import io.qfc.plugin.type.TypeMapping;
import io.trino.spi.connector.SortOrder;

import java.util.List;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.stream.Collectors.joining;

/// ORDER BY ... LIMIT. A scan may leave out any row that is not among the first `limit`; the engine still orders those it gets.
public record Ordering(List<Key> keys, int limit)
{
    public record Key(QfcColumnHandle column, SortOrder order)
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

    public Ordering
    {
        keys = ImmutableList.copyOf(keys);
        checkArgument(!keys.isEmpty() && limit > 0, "an ordering needs a key and a row");
    }

    @Override
    public String toString()
    {
        return keys.stream().map(Key::toString).collect(joining(", ", " ORDER BY ", " LIMIT " + limit));
    }
}
