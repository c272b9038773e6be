package io.qfc.plugin.write;

import com.google.inject.Inject;
import io.airlift.slice.Slice;
import io.qfc.metastore.table.Operation;
import io.qfc.metastore.table.Transaction;
import io.qfc.plugin.error.Failures;
import io.qfc.plugin.handle.QfcMergeHandle;
import io.qfc.plugin.handle.QfcTableHandle;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;

import static java.util.Objects.requireNonNull;

/// The coordinator's side of DELETE, UPDATE, MERGE and TRUNCATE. A change applies to the rows of the
/// snapshot that it read, and conflicts only with another change to one of the same files.
public final class RowChanges
{
    private final Writes writes;

    @Inject
    public RowChanges(Writes writes)
    {
        this.writes = requireNonNull(writes, "writes is null");
    }

    public QfcMergeHandle beginMerge(QfcTableHandle table)
    {
        return new QfcMergeHandle(table, writes.beginInsert(table));
    }

    public void finishMerge(QfcMergeHandle merge, Collection<Slice> fragments)
    {
        Failures.run("change rows of table " + merge.write().name(), () -> {
            List<MergeResult> results = new ArrayList<>();
            for (Slice fragment : fragments) {
                results.add(MergeResult.fromBytes(fragment));
            }
            boolean adds = results.stream().anyMatch(result -> !result.added().files().isEmpty());
            Transaction transaction = writes.begin(merge.write(), adds ? Operation.UPDATE : Operation.DELETE);
            for (MergeResult result : results) {
                transaction.add(result.added());
                result.deleted().forEach(transaction::deleteRows);
            }
            transaction.commit();
        });
    }

    public void truncate(QfcTableHandle table)
    {
        Failures.run("truncate table " + table.name(), () -> writes.begin(writes.beginInsert(table), Operation.OVERWRITE).removeAll().commit());
    }
}
