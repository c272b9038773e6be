package io.qfc.plugin.write;

import com.google.common.collect.Iterators;
import io.airlift.slice.Slice;
import io.qfc.format.expression.RowPredicate;
import io.qfc.format.expression.Verdict;
import io.qfc.metastore.manifest.DataFile;
import io.qfc.metastore.table.Operation;
import io.qfc.metastore.table.Pruner;
import io.qfc.metastore.table.Transaction;
import io.qfc.plugin.error.Cancellation;
import io.qfc.plugin.error.Failures;
import io.qfc.plugin.expression.ExpressionCompiler;
import io.qfc.plugin.plan.Plan;
import io.qfc.plugin.plan.QfcMergeHandle;
import io.qfc.plugin.plan.QfcTableHandle;
import io.qfc.plugin.plan.QfcWriteHandle;
import io.qfc.plugin.transaction.QfcTransaction;
import io.trino.spi.connector.ConnectorTableHandle;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;

import static java.util.Objects.requireNonNull;

/// The coordinator's side of DELETE, UPDATE, MERGE and TRUNCATE. A change applies to the rows of the
/// snapshot that it read, and conflicts only with another change to one of the same files.
public final class RowChangeCommitter
{
    private final QfcTransaction transaction;
    private final FragmentTransport transport;

    public RowChangeCommitter(QfcTransaction transaction, FragmentTransport transport)
    {
        this.transaction = requireNonNull(transaction, "transaction is null");
        this.transport = requireNonNull(transport, "transport is null");
    }

    public QfcMergeHandle beginMerge(QfcTableHandle table)
    {
        return new QfcMergeHandle(table, InsertCommitter.beginInsert(table));
    }

    public void finishMerge(QfcMergeHandle merge, Collection<Slice> fragments)
    {
        SinkResult result = transport.receive(merge.write(), fragments);
        Operation operation = result.added().files().isEmpty() ? Operation.DELETE : Operation.UPDATE;
        Failures.run("change rows of table " + merge.write().name(), () -> transaction.stage(merge.write(), operation, change -> {
            change.add(result.added());
            result.deleted().forEach(change::deleteRows);
        }));
    }

    /// Empty unless the rows can be deleted by dropping files, without reading any.
    public Optional<ConnectorTableHandle> applyDelete(QfcTableHandle table)
    {
        if (!(table.plan() instanceof Plan.Scan scan) || !scan.joins().isEmpty()) {
            return Optional.empty();
        }
        Pruner pruner = new Pruner(table.definition(), filter(scan));
        return Iterators.all(matchingFiles(scan), file -> pruner.judge(file) == Verdict.ALL) ? Optional.of(table) : Optional.empty();
    }

    /// @return the number of rows deleted
    public long deleteFiles(QfcTableHandle table)
    {
        QfcWriteHandle write = InsertCommitter.beginInsert(table);
        return Failures.call("delete from table " + table.name(), () -> {
            List<String> names = new ArrayList<>();
            long rows = 0;
            for (Iterator<DataFile> files = matchingFiles(table.plan().scan()); files.hasNext(); ) {
                DataFile file = files.next();
                names.add(file.name());
                rows += file.liveRowCount();
            }
            transaction.stage(write, Operation.DELETE, change -> names.forEach(change::remove));
            return rows;
        });
    }

    public void truncate(QfcTableHandle table)
    {
        QfcWriteHandle write = InsertCommitter.beginInsert(table);
        Failures.run("truncate table " + table.name(), () -> transaction.stage(write, Operation.OVERWRITE, Transaction::removeAll));
    }

    private Iterator<DataFile> matchingFiles(Plan.Scan scan)
    {
        return transaction.files(scan.table()).list(filter(scan), scan.filter().paths(), new Cancellation());
    }

    private static RowPredicate filter(Plan.Scan scan)
    {
        return new ExpressionCompiler(scan.table().definition()).compile(scan.filter());
    }
}
