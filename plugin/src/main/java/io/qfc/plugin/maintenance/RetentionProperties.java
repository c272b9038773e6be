package io.qfc.plugin.maintenance;

import com.google.common.collect.ImmutableList;
import com.google.inject.Inject;
import io.airlift.units.Duration;
import io.qfc.metastore.table.Retention;
import io.trino.plugin.base.session.SessionPropertiesProvider;
import io.trino.spi.TrinoException;
import io.trino.spi.catalog.CatalogName;
import io.trino.spi.connector.ConnectorSession;
import io.trino.spi.session.PropertyMetadata;

import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;

import static io.trino.plugin.base.session.PropertyMetadataUtil.durationProperty;
import static io.trino.spi.StandardErrorCode.INVALID_PROCEDURE_ARGUMENT;

/// The `retention_threshold` of the clean-up procedures, and the minimums that protect running queries from it.
final class RetentionProperties
        implements SessionPropertiesProvider
{
    static final Duration DEFAULT = new Duration(7, TimeUnit.DAYS);
    static final String THRESHOLD = "retention_threshold";

    private static final String SNAPSHOTS_MINIMUM = "expire_snapshots_min_retention";
    private static final String ORPHANS_MINIMUM = "remove_orphan_files_min_retention";

    private final CatalogName catalogName;
    private final List<PropertyMetadata<?>> properties;

    @Inject
    RetentionProperties(CatalogName catalogName, RetentionConfig config)
    {
        this.catalogName = catalogName;
        properties = ImmutableList.of(
                durationProperty(SNAPSHOTS_MINIMUM, "Shortest retention that expire_snapshots accepts", config.getExpireSnapshotsMinRetention(), false),
                durationProperty(ORPHANS_MINIMUM, "Shortest retention that the removal of orphans accepts", config.getRemoveOrphanFilesMinRetention(), false));
    }

    @Override
    public List<PropertyMetadata<?>> getSessionProperties()
    {
        return properties;
    }

    static PropertyMetadata<Duration> thresholdArgument(String description)
    {
        return durationProperty(THRESHOLD, description, DEFAULT, false);
    }

    static Duration threshold(Map<String, Object> arguments)
    {
        return (Duration) arguments.getOrDefault(THRESHOLD, DEFAULT);
    }

    Retention ofSnapshots(ConnectorSession session, Duration threshold)
    {
        return check(session, threshold, SNAPSHOTS_MINIMUM, "qfc.expire-snapshots.min-retention");
    }

    Retention ofOrphans(ConnectorSession session, Duration threshold)
    {
        return check(session, threshold, ORPHANS_MINIMUM, "qfc.remove-orphan-files.min-retention");
    }

    private Retention check(ConnectorSession session, Duration threshold, String sessionProperty, String catalogProperty)
    {
        Duration minimum = session.getProperty(sessionProperty, Duration.class);
        if (threshold.compareTo(minimum) < 0) {
            throw new TrinoException(INVALID_PROCEDURE_ARGUMENT, "Retention specified (%s) is shorter than the minimum retention configured in the system (%s). To change that, set %s or the session property %s.%s"
                    .formatted(threshold, minimum, catalogProperty, catalogIdentifier(), sessionProperty));
        }
        return new Retention(toPeriod(threshold), toPeriod(minimum));
    }

    /// The catalog's name as it is typed in SET SESSION.
    private String catalogIdentifier()
    {
        String name = catalogName.toString();
        return name.matches("[a-z_][a-z0-9_]*") ? name : "\"" + name.replace("\"", "\"\"") + "\"";
    }

    /// Saturates, so that no threshold is too long.
    private static java.time.Duration toPeriod(Duration duration)
    {
        return java.time.Duration.ofMillis((long) duration.getValue(TimeUnit.MILLISECONDS));
    }
}
