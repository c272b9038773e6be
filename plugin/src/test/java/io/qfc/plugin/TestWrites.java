package io.qfc.plugin;

import io.qfc.metastore.manifest.TableDirectory;
import io.qfc.metastore.store.LocalStore;
import io.qfc.metastore.store.Store;
import io.qfc.metastore.table.Snapshot;
import io.qfc.metastore.table.Table;
import io.qfc.plugin.error.Failures;
import io.trino.Session;
import io.trino.spi.ErrorCodeSupplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;

import static io.qfc.plugin.error.QfcErrorCode.QFC_STORAGE_ERROR;
import static io.trino.spi.StandardErrorCode.CONSTRAINT_VIOLATION;
import static io.trino.spi.StandardErrorCode.DIVISION_BY_ZERO;
import static io.trino.spi.StandardErrorCode.DUPLICATE_COLUMN_NAME;
import static io.trino.spi.StandardErrorCode.INVALID_TABLE_PROPERTY;
import static io.trino.spi.StandardErrorCode.NOT_SUPPORTED;
import static io.trino.testing.assertions.Assert.assertEventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

final class TestWrites
        extends AbstractQfcTest
{
    /// Fails after many pages.
    private static final String FAILING_QUERY = "SELECT orderkey, 1 / (orderkey - 60000) x FROM tpch.tiny.lineitem";

    @Test
    void testFilesRoll()
    {
        assertUpdate(smallFiles(), "CREATE TABLE rolled AS SELECT orderkey, comment FROM tpch.tiny.lineitem", 60_175);
        Snapshot snapshot = QfcQueryRunner.table(getDistributedQueryRunner(), "rolled").snapshot();
        assertThat(snapshot.rowCount()).isEqualTo(60_175);
        assertThat(snapshot.totals().fileCount()).isGreaterThan(2);
        assertSameRows("TABLE rolled", "SELECT orderkey, comment FROM tpch.tiny.lineitem");
    }

    @Test
    void testFailedInsertLeavesNothing()
    {
        assertUpdate("CREATE TABLE failed_insert (orderkey bigint NOT NULL, x bigint)");
        assertThat(query(smallFiles(), "INSERT INTO failed_insert " + FAILING_QUERY)).failure().hasErrorCode(DIVISION_BY_ZERO);
        assertThat(query("INSERT INTO failed_insert VALUES (1, 1), (NULL, 2)")).failure().hasErrorCode(CONSTRAINT_VIOLATION);
        Table table = QfcQueryRunner.table(getDistributedQueryRunner(), "failed_insert");
        assertThat(table.history()).hasSize(1);
        assertEventually(() -> assertThat(table.directory().warehouse().list(table.directory().path("data"))).isEmpty());
    }

    @Test
    void testFailedCreateLeavesNothing()
    {
        assertThat(query(smallFiles(), "CREATE TABLE failed_create AS " + FAILING_QUERY)).failure().hasErrorCode(DIVISION_BY_ZERO);
        assertThat(getQueryRunner().tableExists(getSession(), "failed_create")).isFalse();
    }

    @Test
    void testCancelledCreateLeavesNothing(@TempDir Path warehouse)
    {
        QfcQueryRunner.createCatalog(getQueryRunner(), "cancelled", Map.of("qfc.warehouse", warehouse.toString(), "qfc.target-max-file-size", "1MB"));
        assertUpdate("CREATE SCHEMA cancelled.web");
        String endless = "CREATE TABLE cancelled.web.t AS SELECT a.orderkey FROM tpch.tiny.lineitem a, tpch.tiny.lineitem b";
        CompletableFuture<?> create = CompletableFuture.runAsync(() -> computeActual(endless));
        Store store = new LocalStore(warehouse);
        assertEventually(() -> assertThat(files(store)).isNotEmpty());

        assertUpdate("CALL system.runtime.kill_query('%s')".formatted(computeScalar("SELECT query_id FROM system.runtime.queries WHERE query = '%s'".formatted(endless))));
        assertThatThrownBy(create::join).hasMessageContaining("Query killed");
        assertQueryReturnsEmptyResult("SHOW TABLES FROM cancelled.web");
        assertEventually(() -> assertThat(files(store)).isEmpty());
    }

    private static List<Store.Listed> files(Store store)
    {
        return Failures.call("list files", () -> store.list(TableDirectory.TABLES));
    }

    @Test
    void testProperties()
    {
        String create =
                """
                CREATE TABLE qfc.tpch.with_properties (
                   x bigint DEFAULT 7 NOT NULL COMMENT 'it''s x'
                )
                COMMENT 'a table'
                WITH (
                   compression = 'SMALL',
                   format_version = 2,
                   layout = 'ROW_GROUPS',
                   row_group_rows = 100
                )\
                """;
        assertUpdate(create);
        assertThat(computeScalar("SHOW CREATE TABLE with_properties")).isEqualTo(create);
        assertUpdate("ALTER TABLE with_properties SET PROPERTIES layout = DEFAULT, compression = 'none'");
        assertThat((String) computeScalar("SHOW CREATE TABLE with_properties")).contains("compression = 'NONE'").doesNotContain("layout");
    }

    @Test
    void testBadDefinitions()
    {
        assertRefused("(x bigint) WITH (colour = 'red')", INVALID_TABLE_PROPERTY, "'colour' does not exist");
        assertRefused("(x bigint) WITH (format_version = 3)", INVALID_TABLE_PROPERTY, "format_version must be from 1 to 2, but is 3");
        assertRefused("(x bigint) WITH (row_group_rows = 0)", INVALID_TABLE_PROPERTY, "row_group_rows must be from 1 to");
        assertRefused("(x bigint) WITH (compression = 'gzip')", INVALID_TABLE_PROPERTY, "FAST, SMALL, NONE");
        assertRefused("(x bigint) WITH (format_version = 1, layout = 'STRUCT_OF_CHUNKS')", INVALID_TABLE_PROPERTY, "only the ROW_GROUPS layout");
        assertRefused("AS SELECT ARRAY[color('red')] paints", NOT_SUPPORTED, "Cannot store column 'paints'. Unsupported type color");
        assertRefused("(\"$path\" varchar)", DUPLICATE_COLUMN_NAME, "'$path' is taken by a hidden column");
    }

    @Test
    void testWarehouses(@TempDir Path directory)
            throws IOException
    {
        assertThatThrownBy(() -> QfcQueryRunner.createCatalog(getQueryRunner(), "unset", Map.of()))
                .hasMessageContaining("qfc.warehouse: must be set");
        assertThatThrownBy(() -> QfcQueryRunner.createCatalog(getQueryRunner(), "no_s3", Map.of("qfc.warehouse", "s3://bucket/lake")))
                .hasMessageContaining("fs.s3.enabled=true");

        Path blocked = Files.createFile(directory.resolve("a file")).resolve("lake");
        QfcQueryRunner.createCatalog(getQueryRunner(), "blocked", Map.of("qfc.warehouse", blocked.toString()));
        assertThat(query("CREATE SCHEMA blocked.web")).failure().hasErrorCode(QFC_STORAGE_ERROR).hasMessageContaining(blocked.toString());

        QfcQueryRunner.createCatalog(getQueryRunner(), "first", Map.of("qfc.warehouse", directory + "/not yet/there/"));
        QfcQueryRunner.createCatalog(getQueryRunner(), "second", Map.of("qfc.warehouse", "file://" + directory + "/not yet/there"));
        assertUpdate("CREATE SCHEMA first.web");
        assertUpdate("CREATE TABLE first.web.t AS SELECT 1 x", 1);
        assertThat(query("TABLE second.web.t")).matches("VALUES 1");
    }

    private void assertRefused(String definition, ErrorCodeSupplier code, String message)
    {
        assertThat(query("CREATE TABLE refused " + definition)).failure().hasErrorCode(code).hasMessageContaining(message);
    }

    private Session smallFiles()
    {
        return Session.builder(getSession()).setCatalogSessionProperty("qfc", "target_max_file_size", "10kB").build();
    }
}
