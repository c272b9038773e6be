package io.qfc.plugin.upkeep;

import com.google.common.cache.CacheBuilder;
import com.google.common.collect.Comparators;
import com.google.inject.Inject;
import io.airlift.units.Duration;
import io.qfc.metastore.manifest.TableId;
import io.qfc.metastore.table.Cleanup;
import io.qfc.metastore.table.Retention;
import io.qfc.plugin.maintenance.RetentionConfig;
import io.qfc.plugin.metadata.property.UpkeepProperties;
import io.qfc.plugin.transaction.TableTransaction;
import io.trino.spi.connector.SchemaTableName;

import java.time.Instant;
import java.util.Collections;
import java.util.Optional;
import java.util.Set;

import static java.util.Objects.requireNonNull;

/// Expires snapshots where a retention is set, and removes orphans along with that.
final class ExpiryTask
        implements UpkeepTask
{
    /// Looking for orphans reads the whole history, so it is done this seldom.
    private static final java.time.Duration ORPHAN_INTERVAL = java.time.Duration.ofDays(1);

    private final Optional<Duration> catalogRetention;
    private final RetentionConfig minimums;
    private final UpkeepStats stats;
    private final Set<TableId> lookedForOrphans = Collections.newSetFromMap(CacheBuilder.newBuilder().expireAfterWrite(ORPHAN_INTERVAL).<TableId, Boolean>build().asMap());

    @Inject
    ExpiryTask(UpkeepConfig config, RetentionConfig minimums, UpkeepStats stats)
    {
        this.catalogRetention = config.getSnapshotRetention();
        this.minimums = requireNonNull(minimums, "minimums is null");
        this.stats = requireNonNull(stats, "stats is null");
    }

    @Override
    public String name()
    {
        return "expiry";
    }

    @Override
    public Outlook inspect(SchemaTableName name, TableTransaction table, Instant now)
    {
        // A cluster with a lower minimum may have set the table's retention.
        Duration retention = UpkeepProperties.snapshotRetention(table.snapshot().definition())
                .map(own -> Comparators.max(own, minimums.getExpireSnapshotsMinRetention()))
                .or(() -> catalogRetention)
                .orElse(null);
        Instant superseded = retention == null ? null : table.oldestSupersededAt().orElse(null);
        if (retention == null || superseded == null) {
            return new Outlook.Idle();
        }
        Instant due = superseded.plusMillis(retention.toMillis()).plusMillis(Granularity.millis(retention));
        return due.isAfter(now) ? new Outlook.NotBefore(due) : new Outlook.Due(() -> expire(table, retention));
    }

    private Optional<Outlook> expire(TableTransaction table, Duration retention)
    {
        Cleanup expired = table.expireSnapshots(toRetention(retention), 1);
        stats.countCleanup(expired);
        if (lookedForOrphans.add(table.directory().id())) {
            stats.countCleanup(table.removeOrphanFiles(toRetention(Comparators.max(retention, minimums.getRemoveOrphanFilesMinRetention()))));
        }
        // The entry that made it look due may have only served clean-up.
        return expired.expiredSnapshots() > 0 ? Optional.empty() : Optional.of(new Outlook.NotBefore(Instant.now().plusMillis(Granularity.millis(retention))));
    }

    private static Retention toRetention(Duration duration)
    {
        return new Retention(duration.toJavaTime(), duration.toJavaTime());
    }
}
