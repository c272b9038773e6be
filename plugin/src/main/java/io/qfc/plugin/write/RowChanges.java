package io.qfc.plugin.write;

import com.google.inject.Inject;
import io.airlift.slice.Slice;
import io.qfc.metastore.manifest.DataFile;
import io.qfc.metastore.table.Operation;
import io.qfc.metastore.table.Transaction;
import io.qfc.plugin.error.Failures;
import io.qfc.plugin.handle.QfcMergeHandle;
import io.qfc.plugin.handle.QfcTableHandle;
import io.trino.spi.connector.ConnectorTableHandle;

import java.util.Collection;
import java.util.Iterator;
import java.util.Optional;

import static java.util.Objects.requireNonNull;

/// The coordinator's side of DELETE, UPDATE, MERGE and TRUNCATE. A change applies to the rows of the
/// snapshot that it read, and conflicts only with another change to one of the same files.
public final class RowChanges
{
    private final Writes writes;
    private final MatchingFiles matchingFiles;

    @Inject
    public RowChanges(Writes writes, MatchingFiles matchingFiles)
    {
        this.writes = requireNonNull(writes, "writes is null");
        this.matchingFiles = requireNonNull(matchingFiles, "matchingFiles is null");
    }

    public QfcMergeHandle beginMerge(QfcTableHandle table)
    {
        return new QfcMergeHandle(table, writes.beginInsert(table));
    }

    public void finishMerge(QfcMergeHandle merge, Collection<Slice> fragments)
    {
        SinkResult result = writes.receive(merge.write(), fragments);
        Operation operation = result.added().files().isEmpty() ? Operation.DELETE : Operation.UPDATE;
        Failures.run("change rows of table " + merge.write().name(), () -> {
            Transaction transaction = writes.begin(merge.write(), operation).add(result.added());
            result.deleted().forEach(transaction::deleteRows);
            transaction.commit();
        });
    }

    /// Empty unless the rows can be deleted by dropping files, without reading any.
    public Optional<ConnectorTableHandle> applyDelete(QfcTableHandle table)
    {
        return matchingFiles.coversWholeFiles(table) ? Optional.of(table) : Optional.empty();
    }

    /// @return the number of rows deleted
    public long deleteFiles(QfcTableHandle table)
    {
        return Failures.call("delete from table " + table.name(), () -> {
            Transaction transaction = writes.begin(writes.beginInsert(table), Operation.DELETE);
            long rows = 0;
            for (Iterator<DataFile> files = matchingFiles.list(table); files.hasNext(); ) {
                DataFile file = files.next();
                transaction.remove(file.name());
                rows += file.liveRowCount();
            }
            transaction.commit();
            return rows;
        });
    }

    public void truncate(QfcTableHandle table)
    {
        Failures.run("truncate table " + table.name(), () -> writes.begin(writes.beginInsert(table), Operation.OVERWRITE).removeAll().commit());
    }
}
