package io.qfc.plugin.config;

import com.google.common.collect.ImmutableList;
import com.google.inject.Inject;
import io.airlift.units.DataSize;
import io.trino.plugin.base.session.SessionPropertiesProvider;
import io.trino.spi.connector.ConnectorSession;
import io.trino.spi.session.PropertyMetadata;

import java.util.List;

import static io.trino.plugin.base.session.PropertyMetadataUtil.dataSizeProperty;
import static io.trino.spi.session.PropertyMetadata.booleanProperty;
import static io.trino.spi.session.PropertyMetadata.longProperty;

/// The session properties that bear on pushed aggregations. None of them changes a result.
public final class AggregationSessionProperties
        implements SessionPropertiesProvider
{
    public static final String AGGREGATION_PUSHDOWN_ENABLED = "aggregation_pushdown_enabled";
    private static final String ROLLUPS_ENABLED = "rollups_enabled";
    private static final String RESULT_CACHE_ENABLED = "result_cache_enabled";
    private static final String AGGREGATION_MAX_MEMORY = "aggregation_max_memory";
    private static final String AGGREGATION_MAX_SINGLE_NODE_ROWS = "aggregation_max_single_node_rows";
    /// Hidden, since it is there for tests to get many splits and threads out of small tables.
    private static final String AGGREGATION_MIN_SPLIT_ROWS = "aggregation_min_split_rows";

    private static final long DEFAULT_MIN_SPLIT_ROWS = 1 << 19;
    private static final int MORSELS_PER_SMALLEST_SPLIT = 4;

    private final List<PropertyMetadata<?>> properties;

    @Inject
    public AggregationSessionProperties(AggregationConfig config)
    {
        properties = ImmutableList.of(
                booleanProperty(AGGREGATION_PUSHDOWN_ENABLED, "Compute GROUP BY and aggregates in the scan where that pays", true, false),
                booleanProperty(ROLLUPS_ENABLED, "Answer aggregations from the rollups that a table declares", true, false),
                booleanProperty(RESULT_CACHE_ENABLED, "Keep what an aggregation computes for each file, and use it again", true, false),
                dataSizeProperty(AGGREGATION_MAX_MEMORY, "Heap that the groups of a query's pushed aggregations may take on a node", config.getMaxMemory(), false),
                longProperty(AGGREGATION_MAX_SINGLE_NODE_ROWS, "Rows that one node may aggregate alone although others could share the work", config.getMaxSingleNodeRows(), false),
                longProperty(AGGREGATION_MIN_SPLIT_ROWS, "Rows below which the input of an aggregation is not worth a split of its own", DEFAULT_MIN_SPLIT_ROWS, true));
    }

    @Override
    public List<PropertyMetadata<?>> getSessionProperties()
    {
        return properties;
    }

    public static boolean isAggregationPushdownEnabled(ConnectorSession session)
    {
        return session.getProperty(AGGREGATION_PUSHDOWN_ENABLED, Boolean.class);
    }

    public static boolean isRollupsEnabled(ConnectorSession session)
    {
        return session.getProperty(ROLLUPS_ENABLED, Boolean.class);
    }

    public static boolean isResultCacheEnabled(ConnectorSession session)
    {
        return session.getProperty(RESULT_CACHE_ENABLED, Boolean.class);
    }

    public static DataSize maxMemory(ConnectorSession session)
    {
        return session.getProperty(AGGREGATION_MAX_MEMORY, DataSize.class);
    }

    public static long minSplitRows(ConnectorSession session)
    {
        return session.getProperty(AGGREGATION_MIN_SPLIT_ROWS, Long.class);
    }

    /// The fewest rows that are worth handing to another thread.
    public static long minMorselRows(ConnectorSession session)
    {
        return Math.max(1, minSplitRows(session) / MORSELS_PER_SMALLEST_SPLIT);
    }

    public static long maxSingleNodeRows(ConnectorSession session)
    {
        return session.getProperty(AGGREGATION_MAX_SINGLE_NODE_ROWS, Long.class);
    }
}
