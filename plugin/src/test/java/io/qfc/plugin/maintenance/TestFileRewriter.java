package io.qfc.plugin.maintenance;

import com.google.common.collect.ImmutableList;
import com.google.inject.Provider;
import io.qfc.format.expression.RowPredicate;
import io.qfc.plugin.AbstractQfcTest;
import io.qfc.plugin.CatalogSetup;
import io.qfc.plugin.error.Failures;
import io.qfc.plugin.transaction.QfcTransactionManager;
import io.qfc.plugin.transaction.TableTransaction;
import io.trino.spi.connector.SchemaTableName;
import io.trino.testing.MaterializedRow;
import org.junit.jupiter.api.Test;

import java.util.List;

import static org.assertj.core.api.Assertions.assertThat;

final class TestFileRewriter
        extends AbstractQfcTest
{
    private Provider<FileRewriter> rewriter;
    private Provider<QfcTransactionManager> transactions;

    @Override
    protected void configure(CatalogSetup catalogs)
    {
        catalogs.setConnectorExtension(binder -> {
            rewriter = binder.getProvider(FileRewriter.class);
            transactions = binder.getProvider(QfcTransactionManager.class);
        });
    }

    @Test
    void testRewritesWithoutASession()
    {
        computeActual("CREATE TABLE feed AS SELECT CAST(i AS integer) AS id, CAST(ROW(i % 3) AS row(a integer)) AS r FROM UNNEST(sequence(1, 100)) u(i)");
        computeActual("DELETE FROM feed WHERE id % 10 = 0");
        computeActual("ALTER TABLE feed ALTER COLUMN id SET DATA TYPE bigint");
        computeActual("ALTER TABLE feed ADD COLUMN note varchar DEFAULT 'old'");
        computeActual("ALTER TABLE feed SET PROPERTIES partitioning = ARRAY['note']");
        computeActual("INSERT INTO feed VALUES (5000000000, NULL, 'new'), (0, ROW(7), 'old')");
        List<MaterializedRow> before = computeActual("TABLE feed").getMaterializedRows();

        SchemaTableName name = new SchemaTableName("tpch", "feed");
        transactions.get().run(transaction -> {
            TableTransaction table = transaction.table(transaction.findTable(name).orElseThrow());
            Failures.run("rewrite", () -> rewriter.get().rewrite(name, table, ImmutableList.copyOf(table.snapshot().files(RowPredicate.TRUE)), 64 << 20));
        });

        assertThat(computeActual("TABLE feed").getMaterializedRows()).hasSize(92).containsExactlyInAnyOrderElementsOf(before);
        assertThat(query("SELECT partition.note, file_count, record_count FROM \"feed$partitions\"")).matches("VALUES (VARCHAR 'old', BIGINT '1', BIGINT '91'), ('new', 1, 1)");
        assertThat(computeScalar("SELECT max_by(operation, snapshot_id) FROM \"feed$snapshots\"")).isEqualTo("optimize");
    }
}
