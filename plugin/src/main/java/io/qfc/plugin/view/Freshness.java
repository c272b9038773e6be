package io.qfc.plugin.view;

import com.google.inject.Inject;
import io.qfc.metastore.catalog.Catalog;
import io.qfc.metastore.catalog.Relation;
import io.qfc.metastore.catalog.RelationName;
import io.qfc.metastore.error.MetastoreException;
import io.qfc.metastore.manifest.TableId;
import io.qfc.metastore.table.Snapshot;
import io.qfc.plugin.catalog.CatalogTransaction;
import io.qfc.plugin.catalog.ViewDocument;
import io.qfc.plugin.view.RefreshRecord.SourceTable;
import io.qfc.plugin.view.RefreshRecord.SourceView;
import io.trino.spi.connector.ConnectorSession;
import io.trino.spi.connector.MaterializedViewFreshness;
import io.trino.spi.connector.SchemaTableName;

import java.time.Instant;
import java.util.Comparator;
import java.util.Optional;
import java.util.stream.Stream;

import static io.trino.spi.connector.MaterializedViewFreshness.Freshness.FRESH;
import static io.trino.spi.connector.MaterializedViewFreshness.Freshness.FRESH_WITHIN_GRACE_PERIOD;
import static io.trino.spi.connector.MaterializedViewFreshness.Freshness.STALE;
import static io.trino.spi.connector.MaterializedViewFreshness.Freshness.UNKNOWN;
import static java.util.Objects.requireNonNull;

/// Compares what a materialized view's last refresh read with what is there now. `optimize` and expiry of a source change nothing.
public final class Freshness
{
    private final Catalog catalog;

    @Inject
    public Freshness(Catalog catalog)
    {
        this.catalog = requireNonNull(catalog, "catalog is null");
    }

    public MaterializedViewFreshness of(CatalogTransaction transaction, ConnectorSession session, SchemaTableName name, boolean considerGracePeriod)
    {
        Optional<Relation> view = transaction.findRelation(name, Relation.Kind.MATERIALIZED_VIEW);
        RefreshRecord refresh = view.flatMap(Relation::tableId).map(transaction::snapshot).flatMap(RefreshRecord::of).orElse(null);
        if (refresh == null) {
            return new MaterializedViewFreshness(STALE, Optional.empty());
        }
        long ageMillis = session.getStart().toEpochMilli() - refresh.startMillis();
        if (considerGracePeriod && ageMillis <= ViewDocument.of(view.orElseThrow()).gracePeriodMillis().orElse(Long.MAX_VALUE)) {
            return new MaterializedViewFreshness(FRESH_WITHIN_GRACE_PERIOD, Optional.empty());
        }

        Instant refreshed = Instant.ofEpochMilli(refresh.startMillis());
        Optional<Instant> firstChange = Stream.concat(
                        refresh.views().stream().filter(this::hasChanged).map(_ -> refreshed),
                        refresh.tables().stream().flatMap(table -> firstChange(transaction, table, refreshed).stream()))
                .min(Comparator.naturalOrder());
        if (!refresh.complete()) {
            return new MaterializedViewFreshness(firstChange.isPresent() ? STALE : UNKNOWN, Optional.of(refreshed));
        }
        return new MaterializedViewFreshness(firstChange.isPresent() ? STALE : FRESH, firstChange);
    }

    /// This goes past the transaction, whose look-ups of views become the sources of a refresh.
    private boolean hasChanged(SourceView view)
    {
        return !catalog.find(new RelationName(view.schema(), view.name())).map(SourceView::of).equals(Optional.of(view));
    }

    /// Empty if the table reads as it did. Otherwise a time up to which it still did.
    private Optional<Instant> firstChange(CatalogTransaction transaction, SourceTable read, Instant refreshed)
    {
        try {
            TableId tableId = transaction.findTable(read.tableName()).filter(id -> id.value().equals(read.tableId())).orElse(null);
            if (tableId == null) {
                return Optional.of(refreshed);
            }
            Snapshot latest = transaction.snapshot(tableId);
            SourceTable now = SourceTable.of(read.tableName(), latest);
            if (now.hasSameColumns(read) && now.dataVersion() == read.dataVersion()) {
                return Optional.empty();
            }
            Snapshot next = latest.commit().parentVersion() == read.version() ? latest : catalog.table(tableId).snapshot(read.version() + 1);
            return Optional.of(next.commit().timestamp());
        }
        catch (MetastoreException.NotFound | MetastoreException.Corrupt _) {
            return Optional.of(refreshed);
        }
    }
}
