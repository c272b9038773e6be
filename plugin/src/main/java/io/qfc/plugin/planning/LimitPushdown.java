package io.qfc.plugin.planning;

import io.qfc.plugin.config.ScanSessionProperties;
import io.qfc.plugin.diagnostics.DeclinedException;
import io.qfc.plugin.plan.Plan;
import io.qfc.plugin.plan.QfcTableHandle;
import io.qfc.plugin.plan.Stacking;
import io.trino.spi.connector.ConnectorTableHandle;
import io.trino.spi.connector.LimitApplicationResult;

import java.util.Optional;

/// Lets a scan stop early. An aggregation with one split returns just so many groups, which spares the engine a stage.
final class LimitPushdown
{
    private LimitPushdown() {}

    static Optional<LimitApplicationResult<ConnectorTableHandle>> apply(OfferContext context, long count)
    {
        Plan plan = context.plan();
        if (!Stacking.LIMIT.isAllowedOn(plan) || count == Long.MAX_VALUE || (plan instanceof Plan.Limit earlier && earlier.count() <= count)) {
            return Optional.empty();
        }
        return context.log().attempt("limit " + count, () -> {
            if (!ScanSessionProperties.isLimitPushdownEnabled(context.session())) {
                throw DeclinedException.turnedOff(ScanSessionProperties.LIMIT_PUSHDOWN_ENABLED);
            }
            boolean guaranteed = plan.rowSource() instanceof Plan.Aggregate aggregate && aggregate.hasOneSplit();
            return new LimitApplicationResult<>(new QfcTableHandle(new Plan.Limit(plan.rowSource(), count, guaranteed)), guaranteed, false);
        });
    }
}
