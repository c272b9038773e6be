package io.qfc.plugin.write;

import com.google.inject.Inject;
import io.airlift.slice.Slice;
import io.qfc.format.array.LongArray;
import io.qfc.format.array.RecordBatch;
import io.qfc.plugin.AbstractQfcTest;
import io.qfc.plugin.CatalogSetup;
import io.qfc.plugin.metadata.TableDefinitionMapper;
import io.qfc.plugin.plan.QfcColumnHandle;
import io.qfc.plugin.plan.QfcTableHandle;
import io.qfc.plugin.plan.QfcWriteHandle;
import io.qfc.plugin.plan.ScanFilter;
import io.qfc.plugin.plan.TableReference;
import io.qfc.plugin.read.TableScanFactory;
import io.qfc.plugin.transaction.QfcTransaction;
import io.qfc.plugin.transaction.QfcTransactionManager;
import io.trino.spi.connector.ColumnMetadata;
import io.trino.spi.connector.ConnectorTableMetadata;
import io.trino.spi.connector.ConnectorTransactionHandle;
import io.trino.spi.connector.SchemaTableName;
import io.trino.spi.predicate.Domain;
import io.trino.spi.predicate.TupleDomain;
import io.trino.spi.transaction.IsolationLevel;
import org.junit.jupiter.api.Test;

import java.io.IOException;
import java.util.List;
import java.util.Map;

import static io.trino.spi.type.BigintType.BIGINT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

/// The engine repeats the finish of a write when it retries a task, and a client may overlap the statements of a transaction.
/// These tests make the connector's calls in those orders themselves.
final class TestRepeatedCalls
        extends AbstractQfcTest
{
    @Inject
    private QfcTransactionManager transactions;
    @Inject
    private TableDefinitionMapper definitions;
    @Inject
    private FragmentTransport transport;
    @Inject
    private BatchWriterFactory writers;
    @Inject
    private TableScanFactory scans;

    @Override
    protected void configure(CatalogSetup catalogs)
    {
        // Every result then goes through a temporary file, which receiving it deletes.
        catalogs.addCatalogProperty("qfc.max-fragment-size", "0B").setConnectorExtension(binder -> binder.requestInjection(this));
    }

    @Test
    void testInsertFinishesTwice()
            throws IOException
    {
        assertUpdate("CREATE TABLE inserted (n bigint)");
        QfcTransaction transaction = transactions.get(transactions.begin(true, IsolationLevel.READ_COMMITTED));
        QfcWriteHandle write = InsertCommitter.beginInsert(transaction, handle(transaction, "inserted"));
        List<Slice> fragments = writeRows(write, 1, 2);

        InsertCommitter committer = new InsertCommitter(transaction, definitions, transport);
        committer.finishInsert(write, fragments);
        committer.finishInsert(write, fragments);
        assertQuery("SELECT * FROM inserted", "VALUES 1, 2");
    }

    @Test
    void testCreateFinishesTwice()
            throws IOException
    {
        InsertCommitter committer = new InsertCommitter(transactions.get(transactions.begin(true, IsolationLevel.READ_COMMITTED)), definitions, transport);
        QfcWriteHandle write = committer.beginCreateTable(new ConnectorTableMetadata(new SchemaTableName("tpch", "created"), List.of(new ColumnMetadata("n", BIGINT))), false);
        List<Slice> fragments = writeRows(write, 1, 2);

        committer.finishCreateTable(write, fragments);
        committer.finishCreateTable(write, fragments);
        assertQuery("SELECT * FROM created", "VALUES 1, 2");
    }

    @Test
    void testInsertBetweenPlanningAndRunningADelete()
            throws IOException
    {
        assertUpdate("CREATE TABLE overlapped AS SELECT BIGINT '1' AS n", 1);
        ConnectorTransactionHandle started = transactions.begin(false, IsolationLevel.READ_COMMITTED);
        QfcTransaction transaction = transactions.get(started);
        QfcTableHandle table = handle(transaction, "overlapped");
        QfcColumnHandle column = definitions.toHandle(table.definition().columns().getFirst());
        QfcTableHandle ones = new QfcTableHandle(table.plan().scan().withFilter(new ScanFilter(TupleDomain.withColumnDomains(Map.of(column, Domain.singleValue(BIGINT, 1L))), List.of())));
        RowChangeCommitter deletes = new RowChangeCommitter(transaction, transport, scans);
        assertThat(deletes.applyDelete(ones)).isPresent();

        QfcWriteHandle write = InsertCommitter.beginInsert(transaction, table);
        new InsertCommitter(transaction, definitions, transport).finishInsert(write, writeRows(write, 1, 2));
        assertThatThrownBy(() -> deletes.deleteFiles(getSession().toConnectorSession(), ones)).hasMessageContaining("Run them one after another");
        transactions.rollback(started);
    }

    private static QfcTableHandle handle(QfcTransaction transaction, String table)
    {
        SchemaTableName name = new SchemaTableName("tpch", table);
        return QfcTableHandle.of(TableReference.of(name, transaction.table(transaction.findTable(name).orElseThrow()).snapshot()));
    }

    private List<Slice> writeRows(QfcWriteHandle write, long... values)
            throws IOException
    {
        BatchWriter writer = writers.create(write.tableId(), write.definition(), Long.MAX_VALUE);
        writer.write(RecordBatch.of(new LongArray(values, null)));
        return transport.send(write.tableId(), SinkResult.of(writer.finish()));
    }
}
