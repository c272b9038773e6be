package io.qfc.plugin.transaction;

import io.qfc.metastore.manifest.FileBatch;
import io.qfc.metastore.table.Operation;
import io.qfc.metastore.table.Snapshot;
import io.qfc.metastore.testing.MemoryStore;
import io.qfc.metastore.testing.Numbers;
import io.qfc.metastore.testing.TickingClock;
import io.qfc.plugin.plan.TableReference;
import io.trino.spi.connector.ConnectorTransactionHandle;
import io.trino.spi.connector.SchemaTableName;
import io.trino.spi.transaction.IsolationLevel;
import org.junit.jupiter.api.Test;

import static org.assertj.core.api.Assertions.assertThat;

final class TestQfcTransaction
{
    private static final SchemaTableName NAME = new SchemaTableName("s", "t");

    private final Numbers numbers = new Numbers(new MemoryStore(), new TickingClock()).create(1);
    private final QfcTransactionManager manager = new QfcTransactionManager(numbers.catalog(), new CommitEvents());

    @Test
    void testReadsOneSnapshotAcrossStatements()
    {
        QfcTransaction transaction = manager.get(manager.begin(false, IsolationLevel.READ_COMMITTED));
        TableReference first = TableReference.of(NAME, table(transaction).snapshot());
        transaction.endStatement("first");
        numbers.insert(2);
        assertThat(numbers.rows(transaction.files(first).snapshot())).containsExactly(1L);
        assertThat(numbers.rows(table(transaction).snapshot())).containsExactly(1L);
    }

    @Test
    void testStagedChangesAreItsOwnUntilItCommits()
    {
        ConnectorTransactionHandle handle = manager.begin(false, IsolationLevel.READ_COMMITTED);
        TableTransaction table = table(manager.get(handle));
        Snapshot base = table.snapshot();
        insert(table, 2);
        insert(table, 3);

        assertThat(numbers.rows(manager.get(handle).files(TableReference.of(NAME, base)).snapshot())).containsExactlyInAnyOrder(1L, 2L, 3L);
        assertThat(numbers.rows(manager.get(handle).files(TableReference.of(NAME, base, TableReference.Source.NAMED_SNAPSHOT)).snapshot())).containsExactly(1L);
        assertThat(numbers.rows()).containsExactly(1L);

        manager.commit(handle);
        assertThat(numbers.rows()).containsExactlyInAnyOrder(1L, 2L, 3L);
        assertThat(numbers.snapshot().commit().parentVersion()).isEqualTo(base.version());
    }

    @Test
    void testRollbackDeletesWhatWasStaged()
    {
        ConnectorTransactionHandle handle = manager.begin(false, IsolationLevel.READ_COMMITTED);
        insert(table(manager.get(handle)), 2);
        manager.rollback(handle);
        assertThat(numbers.rows()).containsExactly(1L);
        assertThat(numbers.table().removeOrphanFiles(Numbers.NO_RETENTION).deletedFiles()).isZero();
    }

    @Test
    void testAutocommitCommitsAtOnceAndOnlyOnce()
    {
        ConnectorTransactionHandle handle = manager.begin(true, IsolationLevel.READ_COMMITTED);
        TableTransaction table = table(manager.get(handle));
        FileBatch files = numbers.write(table.snapshot(), 2);
        table.stage(Operation.APPEND, "insert", change -> change.add(files));
        table.stage(Operation.APPEND, "insert", change -> change.add(files));
        manager.rollback(handle);
        assertThat(numbers.rows()).containsExactlyInAnyOrder(1L, 2L);
    }

    private static TableTransaction table(QfcTransaction transaction)
    {
        return transaction.table(transaction.findTable(NAME).orElseThrow());
    }

    private void insert(TableTransaction table, long value)
    {
        FileBatch files = numbers.write(table.snapshot(), value);
        table.stage(Operation.APPEND, change -> change.add(files));
    }
}
