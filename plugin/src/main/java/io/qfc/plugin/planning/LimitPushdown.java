package io.qfc.plugin.planning;

import io.qfc.plugin.config.ScanSessionProperties;
import io.qfc.plugin.plan.Plan;
import io.qfc.plugin.plan.QfcTableHandle;
import io.qfc.plugin.plan.Stacking;
import io.trino.spi.connector.ConnectorSession;
import io.trino.spi.connector.ConnectorTableHandle;
import io.trino.spi.connector.LimitApplicationResult;

import java.util.Optional;

/// Lets a scan stop early.
public final class LimitPushdown
{
    private LimitPushdown() {}

    public static Optional<LimitApplicationResult<ConnectorTableHandle>> apply(ConnectorSession session, Plan plan, long count)
    {
        if (!ScanSessionProperties.isLimitPushdownEnabled(session) || !Stacking.LIMIT.isAllowedOn(plan) || count == Long.MAX_VALUE) {
            return Optional.empty();
        }
        Plan source = plan;
        if (plan instanceof Plan.Limit earlier) {
            if (earlier.count() <= count) {
                return Optional.empty();
            }
            source = earlier.source();
        }
        return Optional.of(new LimitApplicationResult<>(new QfcTableHandle(new Plan.Limit(source, count)), false, false));
    }
}
