package io.qfc.plugin.pushdown;

import io.qfc.plugin.config.ScanSessionProperties;
import io.qfc.plugin.handle.Grouping;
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

/// Lets a scan leave out rows, or groups, that cannot be among the first. The engine keeps its own step, to merge what the splits return.
///
/// It must even for one split: without that step, it does not keep pages in order on their way to an OFFSET.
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
        List<Ordering.Key> keys = items.stream().map(item -> new Ordering.Key((QfcColumnHandle) requireNonNull(assignments.get(item.getName())), item.getSortOrder())).toList();
        return push(pushdown, new Ordering(keys, (int) limit)).map(ordered -> new TopNApplicationResult<>(table.withPushdown(ordered), false, false));
    }

    private static Optional<Pushdown> push(Pushdown pushdown, Ordering ordering)
    {
        Grouping grouping = pushdown.grouping().orElse(null);
        Optional<Ordering> earlier = grouping == null ? pushdown.ordering() : grouping.top();
        if (earlier.filter(pushed -> !pushed.keys().equals(ordering.keys()) || pushed.limit() <= ordering.limit()).isPresent()) {
            return Optional.empty();
        }
        if (grouping != null) {
            return Optional.of(pushdown.withGrouping(new Grouping(grouping.keys(), grouping.measures(), Optional.of(ordering))));
        }
        return ordering.keys().stream().allMatch(key -> key.column().isFromFields()) ? Optional.of(pushdown.withOrdering(ordering)) : Optional.empty();
    }
}
