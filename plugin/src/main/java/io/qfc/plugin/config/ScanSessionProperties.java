package io.qfc.plugin.config;

import com.google.common.collect.ImmutableList;
import com.google.inject.Inject;
import io.airlift.units.DataSize;
import io.airlift.units.Duration;
import io.trino.plugin.base.session.SessionPropertiesProvider;
import io.trino.spi.connector.ConnectorSession;
import io.trino.spi.session.PropertyMetadata;

import java.util.List;

import static io.trino.plugin.base.session.PropertyMetadataUtil.dataSizeProperty;
import static io.trino.plugin.base.session.PropertyMetadataUtil.durationProperty;
import static io.trino.spi.session.PropertyMetadata.booleanProperty;

/// The session properties that bear on reading. None of them changes a result.
public final class ScanSessionProperties
        implements SessionPropertiesProvider
{
    public static final String PREDICATE_PUSHDOWN_ENABLED = "predicate_pushdown_enabled";
    public static final String EXPRESSION_PUSHDOWN_ENABLED = "expression_pushdown_enabled";
    public static final String LIMIT_PUSHDOWN_ENABLED = "limit_pushdown_enabled";
    public static final String TOPN_PUSHDOWN_ENABLED = "topn_pushdown_enabled";

    public static final String JOIN_PUSHDOWN_ENABLED = "join_pushdown_enabled";
    private static final String PROJECTION_PUSHDOWN_ENABLED = "projection_pushdown_enabled";
    private static final String GROUPED_PAGES_ENABLED = "grouped_pages_enabled";
    private static final String BLOOM_FILTERS_ENABLED = "bloom_filters_enabled";
    private static final String BUCKET_EXECUTION_ENABLED = "bucket_execution_enabled";
    private static final String DYNAMIC_FILTER_PUSHDOWN_ENABLED = "dynamic_filter_pushdown_enabled";
    private static final String DYNAMIC_ROW_FILTERING_ENABLED = "dynamic_row_filtering_enabled";
    private static final String DYNAMIC_FILTERING_WAIT_TIMEOUT = "dynamic_filtering_wait_timeout";
    private static final String STATISTICS_ENABLED = "statistics_enabled";
    private static final String SEGMENT_CACHE_ENABLED = "segment_cache_enabled";
    private static final String MAX_SPLIT_SIZE = "max_split_size";

    private final List<PropertyMetadata<?>> properties;

    @Inject
    public ScanSessionProperties(ScanConfig config)
    {
        properties = ImmutableList.of(
                booleanProperty(PREDICATE_PUSHDOWN_ENABLED, "Prune and filter by WHERE predicates in the scan", true, false),
                booleanProperty(EXPRESSION_PUSHDOWN_ENABLED, "Also take predicates that are not ranges of one column, such as LIKE and OR", true, false),
                booleanProperty(PROJECTION_PUSHDOWN_ENABLED, "Read only the fields of a row that a query uses", true, false),
                booleanProperty(LIMIT_PUSHDOWN_ENABLED, "Stop reading once a LIMIT is met", true, false),
                booleanProperty(TOPN_PUSHDOWN_ENABLED, "Read only the rows that can be among the first of ORDER BY ... LIMIT", true, false),
                booleanProperty(JOIN_PUSHDOWN_ENABLED, "Join small tables to large ones in the scan", true, false),
                booleanProperty(GROUPED_PAGES_ENABLED, "Bring equal keys together in the rows that the engine is likely to aggregate", true, false),
                booleanProperty(BLOOM_FILTERS_ENABLED, "Skip zones by their bloom filters", true, false),
                booleanProperty(BUCKET_EXECUTION_ENABLED, "Join and group by a table's buckets without a shuffle", true, false),
                booleanProperty(DYNAMIC_FILTER_PUSHDOWN_ENABLED, "Skip files and zones by the dynamic filters of joins", true, false),
                booleanProperty(DYNAMIC_ROW_FILTERING_ENABLED, "Also drop rows by dynamic filters before decoding other columns", true, false),
                durationProperty(DYNAMIC_FILTERING_WAIT_TIMEOUT, "How long split generation waits for dynamic filters", config.getDynamicFilteringWaitTimeout(), false),
                booleanProperty(STATISTICS_ENABLED, "Give table statistics to the planner", true, false),
                booleanProperty(SEGMENT_CACHE_ENABLED, "Use and fill the cache of segments", true, false),
                dataSizeProperty(MAX_SPLIT_SIZE, "Stored size above which a file is read by several splits", config.getMaxSplitSize(), false));
    }

    @Override
    public List<PropertyMetadata<?>> getSessionProperties()
    {
        return properties;
    }

    public static boolean isPredicatePushdownEnabled(ConnectorSession session)
    {
        return session.getProperty(PREDICATE_PUSHDOWN_ENABLED, Boolean.class);
    }

    public static boolean isExpressionPushdownEnabled(ConnectorSession session)
    {
        return session.getProperty(EXPRESSION_PUSHDOWN_ENABLED, Boolean.class);
    }

    public static boolean isProjectionPushdownEnabled(ConnectorSession session)
    {
        return session.getProperty(PROJECTION_PUSHDOWN_ENABLED, Boolean.class);
    }

    public static boolean isLimitPushdownEnabled(ConnectorSession session)
    {
        return session.getProperty(LIMIT_PUSHDOWN_ENABLED, Boolean.class);
    }

    public static boolean isTopNPushdownEnabled(ConnectorSession session)
    {
        return session.getProperty(TOPN_PUSHDOWN_ENABLED, Boolean.class);
    }

    public static boolean isJoinPushdownEnabled(ConnectorSession session)
    {
        return session.getProperty(JOIN_PUSHDOWN_ENABLED, Boolean.class);
    }

    public static boolean isGroupedPagesEnabled(ConnectorSession session)
    {
        return session.getProperty(GROUPED_PAGES_ENABLED, Boolean.class);
    }

    public static boolean isBloomFiltersEnabled(ConnectorSession session)
    {
        return session.getProperty(BLOOM_FILTERS_ENABLED, Boolean.class);
    }

    public static boolean isBucketExecutionEnabled(ConnectorSession session)
    {
        return session.getProperty(BUCKET_EXECUTION_ENABLED, Boolean.class);
    }

    public static boolean isDynamicFilterPushdownEnabled(ConnectorSession session)
    {
        return session.getProperty(DYNAMIC_FILTER_PUSHDOWN_ENABLED, Boolean.class);
    }

    public static boolean isDynamicRowFilteringEnabled(ConnectorSession session)
    {
        return session.getProperty(DYNAMIC_ROW_FILTERING_ENABLED, Boolean.class);
    }

    public static Duration dynamicFilteringWaitTimeout(ConnectorSession session)
    {
        return session.getProperty(DYNAMIC_FILTERING_WAIT_TIMEOUT, Duration.class);
    }

    public static boolean isStatisticsEnabled(ConnectorSession session)
    {
        return session.getProperty(STATISTICS_ENABLED, Boolean.class);
    }

    public static boolean isSegmentCacheEnabled(ConnectorSession session)
    {
        return session.getProperty(SEGMENT_CACHE_ENABLED, Boolean.class);
    }

    public static DataSize maxSplitSize(ConnectorSession session)
    {
        return session.getProperty(MAX_SPLIT_SIZE, DataSize.class);
    }
}
