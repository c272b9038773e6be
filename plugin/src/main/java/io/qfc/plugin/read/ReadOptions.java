package io.qfc.plugin.read;

import io.qfc.plugin.config.ScanSessionProperties;
import io.trino.spi.connector.ConnectorSession;
import io.trino.spi.security.ConnectorIdentity;

/// How a scan reads files. A query takes these from its session, and background work needs none to have them.
///
/// @param identity under which data files are opened
public record ReadOptions(ConnectorIdentity identity, boolean usesSegmentCache, boolean usesBloomFilters)
{
    /// Background work reads each file once, and must not push the segments of queries out of the cache.
    public static final ReadOptions BACKGROUND = new ReadOptions(ConnectorIdentity.ofUser("qfc"), false, true);

    public static ReadOptions of(ConnectorSession session)
    {
        return new ReadOptions(session.getIdentity(), ScanSessionProperties.isSegmentCacheEnabled(session), ScanSessionProperties.isBloomFiltersEnabled(session));
    }
}
