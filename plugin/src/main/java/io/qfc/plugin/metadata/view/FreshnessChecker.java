package io.qfc.plugin.metadata.view;

import com.google.common.collect.Comparators;
import io.qfc.metastore.catalog.Relation;
import io.qfc.metastore.error.MetastoreException;
import io.qfc.metastore.manifest.TableId;
import io.qfc.metastore.table.Snapshot;
import io.qfc.plugin.metadata.ViewDocument;
import io.qfc.plugin.metadata.view.RefreshRecord.SourceTable;
import io.qfc.plugin.metadata.view.RefreshRecord.SourceView;
import io.qfc.plugin.transaction.DerivedName;
import io.qfc.plugin.transaction.QfcTransaction;
import io.trino.spi.connector.ConnectorSession;
import io.trino.spi.connector.MaterializedViewFreshness;
import io.trino.spi.connector.SchemaTableName;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

import static io.qfc.plugin.transaction.RelationNames.toTrinoName;
import static io.trino.spi.connector.MaterializedViewFreshness.Freshness.FRESH;
import static io.trino.spi.connector.MaterializedViewFreshness.Freshness.FRESH_WITHIN_GRACE_PERIOD;
import static io.trino.spi.connector.MaterializedViewFreshness.Freshness.STALE;
import static io.trino.spi.connector.MaterializedViewFreshness.Freshness.UNKNOWN;
import static java.util.Objects.requireNonNull;

/// Compares what a materialized view's last refresh read with what is there now. A view is fresh only if its query,
/// run now in the session that asks, would give the stored rows.
public final class FreshnessChecker
{
    private final QfcTransaction transaction;

    public FreshnessChecker(QfcTransaction transaction)
    {
        this.transaction = requireNonNull(transaction, "transaction is null");
    }

    public MaterializedViewFreshness of(ConnectorSession session, SchemaTableName name, boolean considerGracePeriod)
    {
        Relation view = transaction.findRelation(name, Relation.Kind.MATERIALIZED_VIEW).orElse(null);
        RefreshRecord refresh = view == null ? null : RefreshRecord.of(transaction.table(view.tableId().orElseThrow()).snapshot()).orElse(null);
        if (view == null || refresh == null) {
            return new MaterializedViewFreshness(STALE, Optional.empty());
        }
        Instant refreshed = Instant.ofEpochMilli(refresh.startMillis());
        if (considerGracePeriod && isWithinGracePeriod(session, view, refreshed)) {
            return new MaterializedViewFreshness(FRESH_WITHIN_GRACE_PERIOD, Optional.empty());
        }
        try {
            return compareSources(session, view, refresh);
        }
        catch (MetastoreException.NotFound | MetastoreException.Unreadable _) {
            // A source has been dropped or damaged, or the snapshot that would date its change has expired
            return staleSince(refreshed);
        }
    }

    private MaterializedViewFreshness compareSources(ConnectorSession session, Relation view, RefreshRecord refresh)
    {
        Instant refreshed = Instant.ofEpochMilli(refresh.startMillis());

        List<Relation> views = new ArrayList<>(List.of(view));
        for (SourceView read : refresh.views()) {
            Relation now = transaction.findRelation(new SchemaTableName(read.schema(), read.name())).orElse(null);
            if (now == null || !SourceView.of(now).equals(read)) {
                return staleSince(refreshed);
            }
            views.add(now);
        }

        Map<SourceTable, Snapshot> tables = new LinkedHashMap<>();
        for (SourceTable read : refresh.tables()) {
            TableId tableId = transaction.findTable(read.tableName()).orElse(null);
            if (tableId == null || !tableId.value().equals(read.tableId())) {
                return staleSince(refreshed);
            }
            tables.put(read, transaction.table(tableId).snapshot());
        }

        // This is worked out again, and not taken from the record, because an older server may have overlooked some of it
        QueryDependencies dependencies = QueryDependencies.of(views, tables.values().stream().map(Snapshot::definition).toList());
        boolean provable = refresh.complete()
                && !dependencies.untracked()
                && (!dependencies.timeZone() || refresh.hasTimeZoneOf(session))
                && (!dependencies.locale() || refresh.hasLocaleOf(session));

        List<Instant> changes = new ArrayList<>();
        tables.forEach((read, latest) -> {
            if (read.followsLatest()) {
                tableChange(read, latest, dependencies, refreshed)
                        .or(() -> sourceViewChange(session, read, views, refreshed))
                        .ifPresent(changes::add);
            }
        });
        if (!changes.isEmpty()) {
            return staleSince(provable ? Collections.min(changes) : refreshed);
        }
        if (!provable) {
            return new MaterializedViewFreshness(UNKNOWN, Optional.of(refreshed));
        }
        return new MaterializedViewFreshness(FRESH, Optional.empty());
    }

    /// Empty if the table reads as it did. Otherwise a time up to which it still did.
    private Optional<Instant> tableChange(SourceTable read, Snapshot latest, QueryDependencies dependencies, Instant refreshed)
    {
        SourceTable now = SourceTable.of(read.tableName(), latest, transaction.table(latest.tableId()).directory(), false);
        if (transaction.table(latest.tableId()).hasStagedChanges()) {
            return Optional.of(refreshed);
        }
        if (dependencies.paths() && !now.paths().equals(read.paths())) {
            // The warehouse may have been moved, which leaves no commit to date the change by
            return Optional.of(refreshed);
        }
        if (now.hasSameColumns(read) && now.dataVersion() == read.dataVersion()) {
            return Optional.empty();
        }
        Snapshot next = latest.commit().parentVersion() == read.version() ? latest : transaction.table(latest.tableId()).snapshot(read.version() + 1);
        return Optional.of(transaction.table(next.tableId()).timeOf(next.commit()));
    }

    /// A refresh that read the stored rows of another materialized view holds only while queries still get those rows.
    /// Once that view is stale and past its grace period they get the rows of its query, although nothing stored has changed.
    private Optional<Instant> sourceViewChange(ConnectorSession session, SourceTable read, List<Relation> views, Instant refreshed)
    {
        for (Relation source : views) {
            SchemaTableName name = toTrinoName(source.name());
            if (DerivedName.storageOf(name).equals(read.tableName())) {
                MaterializedViewFreshness freshness = of(session, name, true);
                if (readsStoredRows(session, source, freshness)) {
                    return Optional.empty();
                }
                return Optional.of(Comparators.max(refreshed, freshness.getLastKnownFreshTime().orElse(refreshed)));
            }
        }
        return Optional.empty();
    }

    /// The rule by which the engine chooses between a materialized view's stored rows and its query.
    private static boolean readsStoredRows(ConnectorSession session, Relation view, MaterializedViewFreshness freshness)
    {
        if (freshness.getFreshness() == FRESH || freshness.getFreshness() == FRESH_WITHIN_GRACE_PERIOD) {
            return true;
        }
        return freshness.getLastKnownFreshTime().filter(lastFresh -> isWithinGracePeriod(session, view, lastFresh)).isPresent();
    }

    private static boolean isWithinGracePeriod(ConnectorSession session, Relation view, Instant lastFresh)
    {
        long graceMillis = ViewDocument.of(view).gracePeriodMillis().orElse(Long.MAX_VALUE);
        // A period of zero allows no staleness, whatever the clocks say
        return graceMillis > 0 && Duration.between(lastFresh, session.getStart()).toMillis() <= graceMillis;
    }

    private static MaterializedViewFreshness staleSince(Instant lastFresh)
    {
        return new MaterializedViewFreshness(STALE, Optional.of(lastFresh));
    }
}
