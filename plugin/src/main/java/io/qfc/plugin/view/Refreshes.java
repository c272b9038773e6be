package io.qfc.plugin.view;

import com.google.inject.Inject;
import io.airlift.slice.Slice;
import io.qfc.metastore.error.MetastoreException;
import io.qfc.metastore.manifest.DataFile;
import io.qfc.metastore.table.Operation;
import io.qfc.metastore.table.Snapshot;
import io.qfc.metastore.table.Transaction;
import io.qfc.plugin.catalog.CatalogTransaction;
import io.qfc.plugin.catalog.DerivedName;
import io.qfc.plugin.catalog.IncrementalScans;
import io.qfc.plugin.catalog.Snapshots;
import io.qfc.plugin.catalog.ViewDocument;
import io.qfc.plugin.error.Failures;
import io.qfc.plugin.handle.QfcTableHandle;
import io.qfc.plugin.handle.QfcWriteHandle;
import io.qfc.plugin.handle.RefreshHandle;
import io.qfc.plugin.view.RefreshRecord.SourceTable;
import io.qfc.plugin.view.RefreshRecord.SourceView;
import io.qfc.plugin.write.Writes;
import io.trino.spi.RefreshType;
import io.trino.spi.TrinoException;
import io.trino.spi.connector.ConnectorSession;
import io.trino.spi.connector.ConnectorTableHandle;

import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

import static io.qfc.plugin.catalog.Names.toTrinoName;
import static io.trino.spi.StandardErrorCode.TRANSACTION_ALREADY_ABORTED;
import static java.util.Objects.requireNonNull;

/// REFRESH MATERIALIZED VIEW. It replaces the stored rows or, when the query only filters and projects
/// one table that has only been added to, appends what the new files yield. Either is one commit.
public final class Refreshes
{
    /// What a query can learn of the time or the session. A match within a string only costs full refreshes.
    private static final Pattern SESSION_VALUE = Pattern.compile(
            "\\b(now\"?\\s*\\(|(localtime|localtimestamp|current_(date|time|timestamp|timezone|user|groups|catalog|schema|path))\\b)",
            Pattern.CASE_INSENSITIVE);

    private final Snapshots snapshots;
    private final Writes writes;
    private final IncrementalScans incrementalScans;

    @Inject
    public Refreshes(Snapshots snapshots, Writes writes, IncrementalScans incrementalScans)
    {
        this.snapshots = requireNonNull(snapshots, "snapshots is null");
        this.writes = requireNonNull(writes, "writes is null");
        this.incrementalScans = requireNonNull(incrementalScans, "incrementalScans is null");
    }

    public RefreshHandle begin(CatalogTransaction transaction, ConnectorSession session, QfcTableHandle storage, List<ConnectorTableHandle> sources, boolean hasForeignSources, RefreshType type)
    {
        Optional<List<DataFile>> added = RefreshRecord.of(snapshots.get(storage))
                .filter(_ -> type == RefreshType.INCREMENTAL && !hasForeignSources && sources.size() == 1)
                .filter(last -> last.complete() && last.tables().size() == 1 && last.views().equals(sourceViews(transaction, storage)))
                .flatMap(last -> addedFiles(last.tables().getFirst(), (QfcTableHandle) sources.getFirst()));
        added.ifPresent(files -> incrementalScans.confine(session.getQueryId(), files));
        return new RefreshHandle(QfcWriteHandle.begin(storage), added.isPresent());
    }

    private Optional<List<DataFile>> addedFiles(SourceTable read, QfcTableHandle source)
    {
        Snapshot snapshot = snapshots.get(source);
        if (!SourceTable.of(source.name(), snapshot).hasSameColumns(read)) {
            return Optional.empty();
        }
        try {
            return snapshot.appendedSince(snapshots.get(source.tableId(), read.version()));
        }
        catch (MetastoreException.NotFound _) {
            // The snapshot that was read has expired
            return Optional.empty();
        }
    }

    /// @param complete whether `sources` are all that the rows depend on
    public void finish(CatalogTransaction transaction, ConnectorSession session, QfcTableHandle storage, RefreshHandle refresh, Collection<Slice> fragments, List<ConnectorTableHandle> sources, boolean complete)
    {
        if (refresh.incremental() && incrementalScans.files(session.getQueryId()).isEmpty()) {
            // The query has been cleaned up, perhaps before its scan began, which would then have read every file
            throw new TrinoException(TRANSACTION_ALREADY_ABORTED, "The refresh of %s was cancelled".formatted(storage.name()));
        }
        QfcWriteHandle write = refresh.write();
        List<SourceTable> tables = sources.stream().map(QfcTableHandle.class::cast).map(source -> SourceTable.of(source.name(), snapshots.get(source))).distinct().toList();
        RefreshRecord record = new RefreshRecord(session.getStart().toEpochMilli(), complete && !readsSession(transaction), tables, sourceViews(transaction, storage));
        Failures.run("refresh " + storage.name(), () -> {
            // Two refreshes must not both append the same rows
            Transaction commit = refresh.incremental()
                    ? writes.begin(write, Operation.APPEND).requireUnchangedRows()
                    : writes.begin(write, Operation.OVERWRITE).removeAll();
            commit.add(Writes.writtenFiles(fragments)).putSummary(RefreshRecord.SUMMARY_KEY, record.toJson()).commit();
        });
    }

    public void cleanUp(ConnectorSession session)
    {
        incrementalScans.release(session.getQueryId());
    }

    /// The engine's own test for such queries overlooks `now()`, and whatever is inside a view.
    private static boolean readsSession(CatalogTransaction transaction)
    {
        return transaction.viewsSeen().stream().anyMatch(view -> SESSION_VALUE.matcher(ViewDocument.of(view).sql()).find());
    }

    private static List<SourceView> sourceViews(CatalogTransaction transaction, QfcTableHandle storage)
    {
        return transaction.viewsSeen().stream()
                .filter(view -> !DerivedName.storageOf(toTrinoName(view.name())).equals(storage.name()))
                .map(SourceView::of)
                .toList();
    }
}
