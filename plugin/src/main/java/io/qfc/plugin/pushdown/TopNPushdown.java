package io.qfc.plugin.pushdown;

import io.qfc.plugin.config.ScanSessionProperties;
import io.qfc.plugin.handle.Ordering;
import io.qfc.plugin.handle.Pushdown;
import io.qfc.plugin.handle.QfcColumnHandle;
import io.qfc.plugin.handle.QfcTableHandle;
import io.trino.spi.connector.ColumnHandle;
import io.trino.spi.connector.ConnectorSession;
import io.trino.spi.connector.ConnectorTableHandle;
import io.trino.spi.connector.SortItem;
import io.trino.spi.connector.TopNApplicationResult;

import java.util.List;
import java.util.Map;
import java.util.Optional;

import static java.util.Objects.requireNonNull;

/// Lets a scan leave out rows that cannot be among the first. The engine keeps its own step, to merge what the splits return.
public final class TopNPushdown
{
    /// With more winners, most chunks are decoded anyway, and the scan would sort what the engine sorts again.
    private static final int MAX_LIMIT = 100_000;

    private TopNPushdown() {}

    public static Optional<TopNApplicationResult<ConnectorTableHandle>> apply(ConnectorSession session, QfcTableHandle table, long limit, List<SortItem> items, Map<String, ColumnHandle> assignments)
    {
        Pushdown pushdown = table.pushdown();
        if (!ScanSessionProperties.isTopNPushdownEnabled(session) || limit < 1 || limit > MAX_LIMIT || pushdown.limit().isPresent() || pushdown.bucketing().isPresent()) {
            return Optional.empty();
        }
        if (pushdown.grouping().isPresent()) {
            return AggregationPushdown.applyTopN(table, limit, items, assignments);
        }
        List<Ordering.Key> keys = items.stream().map(item -> new Ordering.Key((QfcColumnHandle) requireNonNull(assignments.get(item.getName())), item.getSortOrder())).toList();
        boolean computable = keys.stream().allMatch(key -> key.column().isFromFields());
        boolean tighter = pushdown.ordering().map(earlier -> earlier.keys().equals(keys) && limit < earlier.limit()).orElse(true);
        if (!computable || !tighter) {
            return Optional.empty();
        }
        return Optional.of(new TopNApplicationResult<>(table.withPushdown(pushdown.withOrdering(new Ordering(keys, (int) limit))), false, false));
    }
}
