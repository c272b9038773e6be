package io.qfc.plugin.planning;

import io.qfc.plugin.config.ScanSessionProperties;
import io.qfc.plugin.plan.Plan;
import io.qfc.plugin.plan.QfcColumnHandle;
import io.qfc.plugin.plan.QfcTableHandle;
import io.qfc.plugin.plan.SortColumn;
import io.qfc.plugin.plan.Stacking;
import io.trino.spi.connector.ColumnHandle;
import io.trino.spi.connector.ConnectorSession;
import io.trino.spi.connector.ConnectorTableHandle;
import io.trino.spi.connector.SortItem;
import io.trino.spi.connector.TopNApplicationResult;

import java.util.List;
import java.util.Map;
import java.util.Optional;

import static java.lang.Math.toIntExact;
import static java.util.Objects.requireNonNull;

/// Lets a scan leave out rows, or groups, that cannot be among the first. The engine keeps its own step, to merge what the splits return.
///
/// It must do so even for one split: without that step, it does not keep pages in order on their way to an OFFSET.
public final class TopNPushdown
{
    /// For more rows than this, most chunks are decoded anyway, and the scan would sort what the engine sorts again.
    private static final int MAX_COUNT = 100_000;

    private TopNPushdown() {}

    public static Optional<TopNApplicationResult<ConnectorTableHandle>> apply(ConnectorSession session, Plan plan, long count, List<SortItem> items, Map<String, ColumnHandle> assignments)
    {
        if (!ScanSessionProperties.isTopNPushdownEnabled(session) || !Stacking.TOP_N.isAllowedOn(plan) || count < 1 || count > MAX_COUNT) {
            return Optional.empty();
        }
        List<SortColumn> keys = items.stream()
                .map(item -> new SortColumn((QfcColumnHandle) requireNonNull(assignments.get(item.getName())), item.getSortOrder()))
                .toList();
        if (keys.stream().anyMatch(key -> key.column() instanceof QfcColumnHandle.Hidden)) {
            return Optional.empty();
        }

        Plan source = plan;
        if (plan instanceof Plan.TopN earlier) {
            if (!earlier.keys().equals(keys) || earlier.count() <= count) {
                return Optional.empty();
            }
            source = earlier.source();
        }
        return Optional.of(new TopNApplicationResult<>(new QfcTableHandle(new Plan.TopN(source, keys, toIntExact(count))), false, false));
    }
}
