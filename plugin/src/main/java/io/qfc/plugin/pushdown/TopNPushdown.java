package io.qfc.plugin.pushdown;

import com.google.inject.Inject;
import io.qfc.plugin.config.ScanSessionProperties;
import io.qfc.plugin.handle.Ordering;
import io.qfc.plugin.handle.Pushdown;
import io.qfc.plugin.handle.QfcColumnHandle;
import io.qfc.plugin.handle.QfcTableHandle;
import io.qfc.plugin.split.QfcSplitManager;
import io.trino.spi.connector.ColumnHandle;
import io.trino.spi.connector.ConnectorSession;
import io.trino.spi.connector.ConnectorTableHandle;
import io.trino.spi.connector.SortItem;
import io.trino.spi.connector.TopNApplicationResult;

import java.util.List;
import java.util.Map;
import java.util.Optional;

import static java.util.Objects.requireNonNull;

/// Lets a scan leave out rows, or groups, that cannot be among the first. If the scan is one split, that also orders them,
/// which saves the query a stage. Otherwise the engine keeps its own step, to merge what the splits return.
public final class TopNPushdown
{
    /// With more winners, most chunks are decoded anyway, and the scan would sort what the engine sorts again.
    private static final int MAX_LIMIT = 100_000;

    private final QfcSplitManager splits;

    @Inject
    public TopNPushdown(QfcSplitManager splits)
    {
        this.splits = requireNonNull(splits, "splits is null");
    }

    public Optional<TopNApplicationResult<ConnectorTableHandle>> apply(ConnectorSession session, QfcTableHandle table, long limit, List<SortItem> items, Map<String, ColumnHandle> assignments)
    {
        Pushdown pushdown = table.pushdown();
        if (!ScanSessionProperties.isTopNPushdownEnabled(session) || limit < 1 || limit > MAX_LIMIT || pushdown.limit().isPresent() || pushdown.bucketing().isPresent()) {
            return Optional.empty();
        }
        List<Ordering.Key> keys = items.stream().map(item -> new Ordering.Key((QfcColumnHandle) requireNonNull(assignments.get(item.getName())), item.getSortOrder())).toList();
        if (pushdown.top().filter(earlier -> !earlier.keys().equals(keys) || earlier.limit() <= limit).isPresent()
                || (pushdown.grouping().isEmpty() && !keys.stream().allMatch(key -> key.column().isFromFields()))) {
            return Optional.empty();
        }

        Ordering ordering = new Ordering(keys, (int) limit, false);
        boolean complete = pushdown.top().filter(Ordering::complete).isPresent() || splits.fitsOneSplit(session, table.withPushdown(pushdown.withTop(ordering)));
        return Optional.of(new TopNApplicationResult<>(table.withPushdown(pushdown.withTop(complete ? ordering.completed() : ordering)), complete, false));
    }
}
