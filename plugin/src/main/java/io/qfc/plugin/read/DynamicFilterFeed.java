package io.qfc.plugin.read;

import io.qfc.format.expression.RowPredicate;
import io.qfc.format.scan.Enforcement;
import io.qfc.format.scan.RangeScan;
import io.qfc.plugin.config.ScanSessionProperties;
import io.trino.spi.connector.ColumnHandle;
import io.trino.spi.connector.ConnectorSession;
import io.trino.spi.connector.DynamicFilter;
import io.trino.spi.predicate.Domain;

import java.util.HashMap;
import java.util.Map;

/// Passes a join's dynamic filters to a running scan as they arrive.
public final class DynamicFilterFeed
{
    private final DynamicFilter filter;
    private final Enforcement enforcement;
    private final Map<ColumnHandle, Domain> applied = new HashMap<>();
    private boolean complete;

    public DynamicFilterFeed(ConnectorSession session, DynamicFilter filter)
    {
        this.filter = filter;
        this.enforcement = ScanSessionProperties.isDynamicRowFilteringEnabled(session) ? Enforcement.WHILE_SELECTIVE : Enforcement.PRUNE_ONLY;
        this.complete = !ScanSessionProperties.isDynamicFilterPushdownEnabled(session);
    }

    /// Gives `scan`, which is the same on every call, the domains that are new.
    public void feed(OpenFile file, RangeScan scan)
    {
        if (complete) {
            return;
        }
        complete = filter.isComplete();
        Map<ColumnHandle, Domain> domains = filter.getCurrentPredicate().getDomains().orElse(null);
        if (domains == null) {
            scan.addFilter(RowPredicate.FALSE, Enforcement.PRUNE_ONLY);
            complete = true;
            return;
        }
        domains.forEach((column, domain) -> {
            if (!domain.equals(applied.put(column, domain))) {
                scan.addFilter(file.rewrite(file.tableScan().dynamicFilters().compile(column, domain)), enforcement);
            }
        });
    }
}
