package io.qfc.plugin.write;

import com.google.common.reflect.Reflection;
import io.qfc.metastore.store.Store;
import io.qfc.plugin.AbstractQfcTest;
import io.qfc.plugin.CatalogSetup;
import io.qfc.plugin.QfcQueryRunner;
import org.junit.jupiter.api.Test;

import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;

import static io.qfc.plugin.error.QfcErrorCode.QFC_STORAGE_ERROR;
import static io.trino.testing.assertions.Assert.assertEventually;
import static org.assertj.core.api.Assertions.assertThat;

/// Runs every kind of write with a limit so low that each sink's result goes through the warehouse.
final class TestStoredResults
        extends AbstractQfcTest
{
    private final AtomicInteger storedResults = new AtomicInteger();
    private volatile boolean failResults;

    @Override
    protected void configure(CatalogSetup catalogs)
    {
        catalogs.addCatalogProperty("qfc.max-fragment-size", "0B").setStoreDecorator(this::watchResults);
    }

    private Store watchResults(Store store)
    {
        return Reflection.newProxy(Store.class, (_, method, arguments) -> {
            if (method.getName().equals("create") && arguments[0].toString().endsWith(".qfr")) {
                storedResults.incrementAndGet();
                if (failResults) {
                    throw new IOException("the disk is full");
                }
            }
            try {
                return method.invoke(store, arguments);
            }
            catch (InvocationTargetException e) {
                throw e.getCause();
            }
        });
    }

    @Test
    void testEveryKindOfWrite()
            throws IOException
    {
        assertStored("CREATE TABLE t WITH (partitioning = ARRAY['bucket(x, 2)']) AS SELECT * FROM (VALUES 1, 2, 3, 4) v(x)", "t", "1, 2, 3, 4");
        assertStored("INSERT INTO t VALUES 5, 6", "t", "1, 2, 3, 4, 5, 6");
        assertStored("DELETE FROM t WHERE x % 3 = 0", "t", "1, 2, 4, 5");
        assertStored("UPDATE t SET x = 7 WHERE x = 1", "t", "7, 2, 4, 5");
        assertStored("MERGE INTO t USING (VALUES 2, 8) s(k) ON x = k WHEN MATCHED THEN DELETE WHEN NOT MATCHED THEN INSERT VALUES (k)", "t", "7, 8, 4, 5");
        assertStored("ALTER TABLE t EXECUTE optimize", "t", "7, 8, 4, 5");
        assertUpdate("CREATE MATERIALIZED VIEW v AS TABLE t");
        assertStored("REFRESH MATERIALIZED VIEW v", "\"v$materialized_view_storage\"", "7, 8, 4, 5");
        assertStored("CREATE OR REPLACE TABLE t AS SELECT 9 x", "t", "9");
    }

    @Test
    void testFailureToStoreLeavesNothing()
            throws IOException
    {
        assertUpdate("CREATE TABLE kept (x) AS VALUES 1, 2", 2);
        List<Path> before = warehouseFiles();
        failResults = true;
        try {
            for (String statement : List.of("INSERT INTO kept VALUES 3", "UPDATE kept SET x = 3 WHERE x = 1")) {
                assertThat(query(statement)).failure().hasErrorCode(QFC_STORAGE_ERROR).hasMessageContaining("the disk is full");
            }
        }
        finally {
            failResults = false;
        }
        assertThat(query("TABLE kept")).matches("VALUES 1, 2");
        assertEventually(() -> assertThat(warehouseFiles()).containsExactlyInAnyOrderElementsOf(before));
    }

    private void assertStored(String statement, String table, String expectedValues)
            throws IOException
    {
        storedResults.set(0);
        computeActual(statement);
        assertThat(storedResults).as(statement).hasPositiveValue();
        assertThat(query("TABLE " + table)).matches("VALUES " + expectedValues);
        assertThat(warehouseFiles()).noneMatch(file -> file.toString().endsWith(".qfr"));
    }

    private List<Path> warehouseFiles()
            throws IOException
    {
        try (Stream<Path> paths = Files.walk(QfcQueryRunner.warehouse(getQueryRunner()))) {
            return paths.filter(Files::isRegularFile).toList();
        }
    }
}
