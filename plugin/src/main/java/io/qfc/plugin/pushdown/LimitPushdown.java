package io.qfc.plugin.pushdown;

import io.qfc.plugin.config.ScanSessionProperties;
import io.qfc.plugin.handle.QfcTableHandle;
import io.trino.spi.connector.ConnectorSession;
import io.trino.spi.connector.ConnectorTableHandle;
import io.trino.spi.connector.LimitApplicationResult;

import java.util.Optional;

/// Lets a scan stop early. The engine keeps its own limit, since several splits may each fill it.
public final class LimitPushdown
{
    private LimitPushdown() {}

    public static Optional<LimitApplicationResult<ConnectorTableHandle>> apply(ConnectorSession session, QfcTableHandle table, long limit)
    {
        if (!ScanSessionProperties.isLimitPushdownEnabled(session) || table.pushdown().ordering().isPresent() || table.pushdown().limit().orElse(Long.MAX_VALUE) <= limit) {
            return Optional.empty();
        }
        return Optional.of(new LimitApplicationResult<>(table.withPushdown(table.pushdown().withLimit(limit)), false, false));
    }
}
