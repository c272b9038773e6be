package io.qfc.plugin;

import com.google.common.collect.ImmutableList;
import io.qfc.format.expression.RowPredicate;
import io.qfc.metastore.catalog.Catalog;
import io.qfc.metastore.manifest.DataFile;
import io.qfc.metastore.manifest.TableDirectory;
import io.qfc.metastore.store.LocalStore;
import io.qfc.metastore.store.Store;
import io.qfc.metastore.table.Commit;
import io.qfc.metastore.table.Table;
import io.trino.Session;
import io.trino.testing.MaterializedRow;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

import static com.google.common.collect.ImmutableMap.toImmutableMap;
import static io.airlift.slice.Slices.utf8Slice;
import static io.qfc.plugin.error.QfcErrorCode.QFC_SNAPSHOT_NOT_FOUND;
import static io.trino.spi.StandardErrorCode.INVALID_PROCEDURE_ARGUMENT;
import static io.trino.spi.StandardErrorCode.NOT_SUPPORTED;
import static org.assertj.core.api.Assertions.assertThat;

final class TestMaintenance
        extends AbstractQfcTest
{
    @Test
    void testDeleteOfWholeFilesReadsNoData()
            throws IOException
    {
        Table table = createWithFiles("whole_files", "1, 2", "11, 12", "21, 22");
        assertUpdate("DELETE FROM whole_files WHERE x = 12", 1);
        for (DataFile file : ImmutableList.copyOf(table.snapshot().files(RowPredicate.TRUE))) {
            Files.delete(QfcQueryRunner.warehouse(getDistributedQueryRunner()).resolve(table.directory().path(file.name())));
        }
        assertUpdate("DELETE FROM whole_files WHERE x < 20", 3);
        assertUpdate("DELETE FROM whole_files", 2);
        assertQueryReturnsEmptyResult("TABLE whole_files");
    }

    @Test
    void testOptimizeMergesFilesAndAppliesDeletes()
    {
        Table table = createWithFiles("merged", "1, 2", "11, 12", "21, 22");
        assertUpdate("DELETE FROM merged WHERE x = 11", 1);
        assertThat(execute("merged", "optimize")).isEqualTo(Map.of("rewritten_data_files_count", 3L, "removed_delete_files_count", 1L, "added_data_files_count", 1L));
        assertThat(query("TABLE merged")).matches("VALUES 1, 2, 12, 21, 22");
        assertThat(table.snapshot().totals().deletedRowCount()).isZero();

        long version = table.snapshot().version();
        assertThat(execute("merged", "optimize")).containsEntry("rewritten_data_files_count", 0L);
        assertThat(table.snapshot().version()).isEqualTo(version);

        assertUpdate("ALTER TABLE merged SET PROPERTIES compression = 'SMALL'");
        assertThat(execute("merged", "optimize")).containsEntry("rewritten_data_files_count", 1L);
        assertThat(execute("merged", "optimize")).containsEntry("rewritten_data_files_count", 0L);
    }

    @Test
    void testOptimizeChoosesFiles()
    {
        createWithFiles("chosen", "1, 2", "11, 12", "21, 22");
        assertThat(execute("chosen", "optimize(file_size_threshold => '1B')")).containsEntry("rewritten_data_files_count", 0L);
        // Files are rewritten whole, so rows that fail the condition stay
        assertThat(execute("chosen", "optimize WHERE x BETWEEN 2 AND 11")).containsEntry("rewritten_data_files_count", 2L);
        assertThat(query("TABLE chosen")).matches("VALUES 1, 2, 11, 12, 21, 22");
        assertThat(query("ALTER TABLE chosen EXECUTE optimize WHERE to_hex(md5(to_utf8(CAST(x AS varchar)))) < 'A'")).failure().hasErrorCode(NOT_SUPPORTED);
        assertUpdate("ALTER TABLE chosen ADD COLUMN j json");
        assertThat(query("ALTER TABLE chosen EXECUTE optimize WHERE j IS NULL")).failure().hasErrorCode(NOT_SUPPORTED);
        Session noPushdown = Session.builder(getSession()).setCatalogSessionProperty("qfc", "predicate_pushdown_enabled", "false").build();
        assertThat(query(noPushdown, "ALTER TABLE chosen EXECUTE optimize WHERE x = 1")).failure().hasErrorCode(NOT_SUPPORTED);
        assertQuerySucceeds(noPushdown, "ALTER TABLE chosen EXECUTE optimize");
    }

    @Test
    void testHistory()
    {
        Table table = createWithFiles("travelled", "1", "2");
        Commit two = table.snapshot().commit();
        assertUpdate("ALTER TABLE travelled ADD COLUMN y date");
        assertUpdate("DELETE FROM travelled WHERE x = 1", 1);

        assertThat(query("SELECT * FROM travelled FOR VERSION AS OF " + two.version())).matches("VALUES 1, 2");
        assertThat(query("SELECT * FROM travelled FOR TIMESTAMP AS OF from_iso8601_timestamp('%s')".formatted(two.timestamp()))).matches("VALUES 1, 2");
        assertThat(query("SELECT * FROM travelled FOR TIMESTAMP AS OF CAST(at_timezone(from_iso8601_timestamp('%s'), current_timezone()) AS timestamp(9))".formatted(two.timestamp()))).matches("VALUES 1, 2");
        assertThat(query("SELECT * FROM travelled FOR TIMESTAMP AS OF DATE '2001-01-01'")).failure().hasErrorCode(QFC_SNAPSHOT_NOT_FOUND).hasMessageContaining("travelled");
        assertThat(query("SELECT * FROM travelled FOR VERSION AS OF 99")).failure().hasErrorCode(QFC_SNAPSHOT_NOT_FOUND);
        assertThat(query("SELECT * FROM travelled FOR VERSION AS OF 'main'")).failure().hasErrorCode(NOT_SUPPORTED);

        assertThat(execute("travelled", "rollback_to_snapshot(%s)".formatted(two.version()))).containsEntry("total_records", 2L);
        assertThat(query("SELECT x FROM travelled WHERE y IS NULL")).matches("VALUES 1, 2");
        assertThat(query("ALTER TABLE travelled EXECUTE rollback_to_snapshot(99)")).failure().hasErrorCode(QFC_SNAPSHOT_NOT_FOUND);
        assertThat(query("ALTER TABLE travelled EXECUTE rollback_to_snapshot")).failure().hasErrorCode(INVALID_PROCEDURE_ARGUMENT);

        assertUpdate("CREATE OR REPLACE TABLE travelled AS SELECT 'new' s", 1);
        assertThat(query("SELECT * FROM travelled FOR VERSION AS OF " + two.version())).matches("VALUES 1, 2");
    }

    @Test
    void testExpireSnapshots()
    {
        Table table = createWithFiles("expired", "1", "2");
        execute("expired", "optimize");
        assertThat(execute("expired", "expire_snapshots")).containsEntry("expired_snapshots_count", 0L);
        assertThat(query("ALTER TABLE expired EXECUTE expire_snapshots(retention_threshold => '1h')")).failure()
                .hasErrorCode(INVALID_PROCEDURE_ARGUMENT)
                .hasMessageContaining("Retention specified (1.00h) is shorter than the minimum retention configured in the system (7.00d)");
        assertThat(execute("expired", "expire_snapshots(retention_threshold => '0s', retain_last => 2)")).containsEntry("expired_snapshots_count", 2L);
        assertThat(dataFiles(table)).hasSize(3);
        assertThat(execute("expired", "expire_snapshots(retention_threshold => '0s')")).containsEntry("expired_snapshots_count", 1L);
        assertThat(dataFiles(table)).hasSize(1);
        assertThat(query("TABLE expired")).matches("VALUES 1, 2");
        assertThat(query("SELECT * FROM expired FOR VERSION AS OF 2")).failure().hasErrorCode(QFC_SNAPSHOT_NOT_FOUND).hasMessageContaining("has expired");
    }

    @Test
    void testRemoveOrphans()
    {
        Table table = createWithFiles("orphaned", "1");
        TableDirectory directory = table.directory();
        directory.warehouse().write(directory.path(directory.newDataFileName()), utf8Slice("orphan"));
        assertThat(execute("orphaned", "remove_orphan_files")).containsEntry("deleted_files_count", 0L);
        assertThat(query("ALTER TABLE orphaned EXECUTE remove_orphan_files(retention_threshold => '0s')")).failure().hasErrorCode(INVALID_PROCEDURE_ARGUMENT);
        assertThat(execute("orphaned", "remove_orphan_files(retention_threshold => '0s')")).containsEntry("deleted_files_count", 1L).containsEntry("deleted_bytes", 6L);
        assertThat(query("TABLE orphaned")).matches("VALUES 1");
    }

    @Test
    void testRemoveOrphanTables(@TempDir Path warehouse)
    {
        QfcQueryRunner.createCatalog(getQueryRunner(), "swept", Map.of("qfc.warehouse", warehouse.toString(), "qfc.remove-orphan-files.min-retention", "0s"));
        assertUpdate("CREATE SCHEMA swept.web");
        assertUpdate("CREATE TABLE swept.web.kept AS SELECT 1 x", 1);
        Catalog catalog = new Catalog(new LocalStore(warehouse), 1 << 20);
        TableDirectory orphan = catalog.directory(catalog.newTableId());
        orphan.warehouse().write(orphan.path(orphan.newDataFileName()), utf8Slice("orphan"));

        assertUpdate("CALL swept.system.remove_orphan_tables()");
        assertThat(warehouse.resolve(orphan.path())).exists();
        assertUpdate("CALL swept.system.remove_orphan_tables('0s')");
        assertThat(warehouse.resolve(orphan.path())).doesNotExist();
        assertThat(query("TABLE swept.web.kept")).matches("VALUES 1");
        assertThat(query("CALL swept.system.remove_orphan_tables('soon')")).failure().hasErrorCode(INVALID_PROCEDURE_ARGUMENT);
    }

    private Table createWithFiles(String name, String... files)
    {
        assertUpdate("CREATE TABLE %s (x integer)".formatted(name));
        for (String values : files) {
            computeActual("INSERT INTO %s VALUES %s".formatted(name, values));
        }
        return QfcQueryRunner.table(getDistributedQueryRunner(), name);
    }

    private Map<Object, Object> execute(String table, String procedure)
    {
        Session session = Session.builder(getSession())
                .setSystemProperty("task_min_writer_count", "1")
                .setCatalogSessionProperty("qfc", "expire_snapshots_min_retention", "0s")
                .setCatalogSessionProperty("qfc", "remove_orphan_files_min_retention", "0s")
                .build();
        List<MaterializedRow> report = computeActual(session, "ALTER TABLE %s EXECUTE %s".formatted(table, procedure)).getMaterializedRows();
        return report.stream().collect(toImmutableMap(row -> row.getField(0), row -> row.getField(1)));
    }

    private static List<Store.Listed> dataFiles(Table table)
    {
        return table.directory().warehouse().list(table.directory().path("data"));
    }
}
