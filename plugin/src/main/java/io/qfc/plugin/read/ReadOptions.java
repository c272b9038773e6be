package io.qfc.plugin.read;

import io.qfc.plugin.config.ScanSessionProperties;
import io.trino.spi.connector.ConnectorSession;
import io.trino.spi.security.ConnectorIdentity;

import java.util.Optional;

/// How a scan reads files. A query takes these from its session, and background work needs none to have them.
///
/// @param identity under which data files are opened
/// @param session in which the engine computes functions for the scan
public record ReadOptions(ConnectorIdentity identity, boolean usesSegmentCache, boolean usesBloomFilters, Optional<ConnectorSession> session)
{
    /// Background work reads each file once, and must not push the segments of queries out of the cache.
    public static final ReadOptions BACKGROUND = new ReadOptions(ConnectorIdentity.ofUser("qfc"), false, true, Optional.empty());

    public static ReadOptions of(ConnectorSession session)
    {
        return new ReadOptions(session.getIdentity(), ScanSessionProperties.isSegmentCacheEnabled(session), ScanSessionProperties.isBloomFiltersEnabled(session), Optional.of(session));
    }
}
