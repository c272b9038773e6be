package io.qfc.plugin.metadata.view;

import com.google.common.collect.Lists;
import io.airlift.slice.Slice;
import io.qfc.metastore.error.MetastoreException;
import io.qfc.metastore.manifest.DataFile;
import io.qfc.metastore.manifest.FileBatch;
import io.qfc.metastore.table.Operation;
import io.qfc.metastore.table.Snapshot;
import io.qfc.plugin.error.Failures;
import io.qfc.plugin.metadata.view.RefreshRecord.SourceTable;
import io.qfc.plugin.metadata.view.RefreshRecord.SourceView;
import io.qfc.plugin.plan.QfcTableHandle;
import io.qfc.plugin.plan.QfcWriteHandle;
import io.qfc.plugin.plan.RefreshHandle;
import io.qfc.plugin.plan.TableReference;
import io.qfc.plugin.transaction.Author;
import io.qfc.plugin.transaction.DerivedName;
import io.qfc.plugin.transaction.QfcTransaction;
import io.qfc.plugin.transaction.StatementContext;
import io.qfc.plugin.transaction.TableTransaction;
import io.qfc.plugin.write.FragmentTransport;
import io.trino.spi.RefreshType;
import io.trino.spi.TrinoException;
import io.trino.spi.connector.ConnectorSession;

import java.util.Collection;
import java.util.List;
import java.util.Optional;

import static io.qfc.plugin.transaction.RelationNames.toTrinoName;
import static io.trino.spi.StandardErrorCode.TRANSACTION_ALREADY_ABORTED;
import static java.util.Objects.requireNonNull;

/// REFRESH MATERIALIZED VIEW. It replaces the stored rows or, when the query only filters and projects
/// one table that has only been added to, appends what the new files yield. Either is one commit.
public final class MaterializedViewRefresher
{
    private final QfcTransaction transaction;
    private final FragmentTransport transport;

    public MaterializedViewRefresher(QfcTransaction transaction, FragmentTransport transport)
    {
        this.transaction = requireNonNull(transaction, "transaction is null");
        this.transport = requireNonNull(transport, "transport is null");
    }

    public RefreshHandle begin(
            StatementContext statement,
            ConnectorSession session,
            QfcTableHandle storage,
            List<QfcTableHandle> sources,
            boolean hasForeignSources,
            RefreshType type)
    {
        transaction.checkCanWriteAlone();
        Optional<List<DataFile>> added = Optional.empty();
        if (type == RefreshType.INCREMENTAL && !hasForeignSources && sources.size() == 1) {
            added = filesSinceLastRefresh(statement, session, storage, sources.getFirst());
        }
        added.ifPresent(statement::setIncrementalFiles);
        return new RefreshHandle(QfcWriteHandle.begin(storage), added.isPresent());
    }

    /// Empty unless the stored rows are just what this session's query would make of the source's other files.
    private Optional<List<DataFile>> filesSinceLastRefresh(StatementContext statement, ConnectorSession session, QfcTableHandle storage, QfcTableHandle source)
    {
        RefreshRecord last = RefreshRecord.of(snapshotOf(storage)).orElse(null);
        if (last == null || !last.complete() || last.tables().size() != 1) {
            return Optional.empty();
        }
        // The session has to match whatever the query seems to depend on, since a mistake here would mix rows for good
        RefreshRecord next = describe(statement, session, storage, List.of(source), true);
        if (!next.complete() || !next.views().equals(last.views()) || !last.hasTimeZoneOf(session) || !last.hasLocaleOf(session)) {
            return Optional.empty();
        }
        SourceTable before = last.tables().getFirst();
        SourceTable now = next.tables().getFirst();
        boolean readsPaths = QueryDependencies.of(statement.views(), List.of(source.definition())).paths();
        if (!now.hasSameColumns(before) || (readsPaths && !now.paths().equals(before.paths()))) {
            return Optional.empty();
        }
        try {
            TableTransaction table = transaction.table(source.tableId());
            return table.appendedBetween(table.snapshot(before.version()), snapshotOf(source));
        }
        catch (MetastoreException.NotFound _) {
            // The snapshot that was read has expired
            return Optional.empty();
        }
    }

    /// @param complete whether `sources` are all that the rows depend on, as far as the engine knows
    public void finish(
            StatementContext statement,
            ConnectorSession session,
            QfcTableHandle storage,
            RefreshHandle refresh,
            Collection<Slice> fragments,
            List<QfcTableHandle> sources,
            boolean complete)
    {
        if (statement.kind() != StatementContext.Kind.REFRESH) {
            // The statement's context was dropped, and with it the views that it read and the files that its scan was confined to
            throw new TrinoException(TRANSACTION_ALREADY_ABORTED, "The refresh of %s was cancelled".formatted(storage.name()));
        }
        QfcWriteHandle write = refresh.write();
        RefreshRecord record = describe(statement, session, storage, sources, complete);
        FileBatch added = transport.receiveFiles(transaction, write, fragments);
        Operation operation = refresh.incremental() ? Operation.APPEND : Operation.OVERWRITE;
        Failures.run("refresh " + storage.name(), () -> transaction.stage(write, operation, change -> {
            if (refresh.incremental()) {
                // Two refreshes must not both append the same rows.
                change.requireUnchangedRows();
            }
            else {
                change.removeAll();
            }
            change.add(added).putSummary(RefreshRecord.SUMMARY_KEY, record.toJson()).putSummary(Author.STATEMENT, "REFRESH");
        }));
    }

    private RefreshRecord describe(StatementContext statement, ConnectorSession session, QfcTableHandle storage, List<QfcTableHandle> sources, boolean complete)
    {
        List<SourceTable> tables = sources.stream()
                .map(this::describeSource)
                .distinct()
                .toList();
        List<SourceView> views = statement.views().stream()
                .filter(view -> !DerivedName.storageOf(toTrinoName(view.name())).equals(storage.name()))
                .map(SourceView::of)
                .toList();
        QueryDependencies dependencies = QueryDependencies.of(statement.views(), Lists.transform(sources, QfcTableHandle::definition));
        // Row filters and masks differ from user to user, and change without a commit
        boolean tracked = complete && !dependencies.untracked() && !statement.isRestricted();
        return new RefreshRecord(session.getStart().toEpochMilli(), tracked, tables, views, RefreshRecord.timeZoneOf(session), RefreshRecord.localeOf(session));
    }

    private SourceTable describeSource(QfcTableHandle source)
    {
        boolean pinned = source.table().source() == TableReference.Source.NAMED_SNAPSHOT;
        return SourceTable.of(source.name(), snapshotOf(source), transaction.table(source.tableId()).directory(), pinned);
    }

    private Snapshot snapshotOf(QfcTableHandle table)
    {
        return transaction.files(table.table()).snapshot();
    }
}
