package io.qfc.plugin.write;

import com.google.common.collect.Iterators;
import io.airlift.slice.Slice;
import io.qfc.format.expression.RowPredicate;
import io.qfc.format.expression.Verdict;
import io.qfc.metastore.manifest.DataFile;
import io.qfc.metastore.table.Operation;
import io.qfc.metastore.table.Pruner;
import io.qfc.metastore.table.RowMatcher;
import io.qfc.metastore.table.RowSearch;
import io.qfc.metastore.table.Transaction;
import io.qfc.plugin.error.Cancellation;
import io.qfc.plugin.error.Failures;
import io.qfc.plugin.expression.ExpressionCompiler;
import io.qfc.plugin.plan.Plan;
import io.qfc.plugin.plan.QfcMergeHandle;
import io.qfc.plugin.plan.QfcTableHandle;
import io.qfc.plugin.plan.QfcWriteHandle;
import io.qfc.plugin.read.FilterSearch;
import io.qfc.plugin.read.ReadOptions;
import io.qfc.plugin.read.RowValueMatcher;
import io.qfc.plugin.read.TableScanFactory;
import io.qfc.plugin.transaction.ChangeTarget;
import io.qfc.plugin.transaction.QfcTransaction;
import io.qfc.plugin.transaction.StatementContext;
import io.trino.spi.TrinoException;
import io.trino.spi.connector.ConnectorSession;
import io.trino.spi.connector.ConnectorTableHandle;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;

import static io.trino.spi.StandardErrorCode.TRANSACTION_ALREADY_ABORTED;
import static io.trino.spi.StandardErrorCode.TRANSACTION_CONFLICT;
import static java.util.Objects.requireNonNull;

/// The coordinator's side of DELETE, UPDATE, MERGE and TRUNCATE. A change applies to the rows of the
/// snapshot that it read, and tells its commit what it has searched for.
public final class RowChangeCommitter
{
    private final QfcTransaction transaction;
    private final FragmentTransport transport;
    private final TableScanFactory scans;

    public RowChangeCommitter(QfcTransaction transaction, FragmentTransport transport, TableScanFactory scans)
    {
        this.transaction = requireNonNull(transaction, "transaction is null");
        this.transport = requireNonNull(transport, "transport is null");
        this.scans = requireNonNull(scans, "scans is null");
    }

    public QfcMergeHandle beginMerge(StatementContext statement, QfcTableHandle table)
    {
        QfcWriteHandle write = InsertCommitter.beginInsert(transaction, table);
        statement.setChangeTarget(new ChangeTarget(table.plan(), transaction.table(table.tableId()).stagedCount()));
        return new QfcMergeHandle(table, write);
    }

    public void finishMerge(StatementContext statement, QfcMergeHandle merge, Collection<Slice> fragments)
    {
        ChangeTarget target = statement.changeTarget().orElseThrow(() -> new TrinoException(TRANSACTION_ALREADY_ABORTED, "The statement was cancelled"));
        if (target.stagedCount() != transaction.table(merge.write().tableId()).stagedCount()) {
            throw overlappingStatement(merge.write());
        }
        SinkResult result = transport.receive(transaction, merge.write(), fragments);
        Operation operation = result.added().files().isEmpty() ? Operation.DELETE : Operation.UPDATE;
        Failures.run("change rows of table " + merge.write().name(), () -> transaction.stage(merge.write(), operation, change -> {
            change.add(result.added()).followRowsWith(matcher(merge.write()));
            target.searches().forEach(change::searchedFor);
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
    public long deleteFiles(ConnectorSession session, QfcTableHandle table)
    {
        QfcWriteHandle write = InsertCommitter.beginInsert(transaction, table);
        return Failures.call("delete from table " + table.name(), () -> {
            Pruner pruner = new Pruner(table.definition(), filter(table.plan().scan()));
            List<String> names = new ArrayList<>();
            long rows = 0;
            for (Iterator<DataFile> files = matchingFiles(table.plan().scan()); files.hasNext(); ) {
                DataFile file = files.next();
                if (pruner.judge(file) != Verdict.ALL) {
                    throw overlappingStatement(write);
                }
                names.add(file.name());
                rows += file.liveRowCount();
            }
            RowSearch search = new FilterSearch(scans.start(ReadOptions.of(session), table.plan().scan(), transaction.files(table.table())), RowPredicate.TRUE);
            transaction.stage(write, Operation.DELETE, change -> {
                names.forEach(change::remove);
                change.searchedFor(search).followRowsWith(matcher(write));
            });
            return rows;
        });
    }

    public void truncate(QfcTableHandle table)
    {
        QfcWriteHandle write = InsertCommitter.beginInsert(transaction, table);
        Failures.run("truncate table " + table.name(), () -> transaction.stage(write, Operation.OVERWRITE, Transaction::removeAll));
    }

    /// A client may start a statement before another of its transaction has ended.
    private static TrinoException overlappingStatement(QfcWriteHandle write)
    {
        return new TrinoException(TRANSACTION_CONFLICT, "Another statement of the transaction has changed table %s meanwhile. Run them one after another".formatted(write.name()));
    }

    private RowMatcher matcher(QfcWriteHandle write)
    {
        return new RowValueMatcher(scans, write.name(), transaction.table(write.tableId()).directory());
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
