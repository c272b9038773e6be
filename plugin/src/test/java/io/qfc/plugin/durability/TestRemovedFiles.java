package io.qfc.plugin.durability;

import com.google.common.reflect.Reflection;
import io.qfc.metastore.store.Store;
import io.qfc.plugin.AbstractQfcTest;
import io.qfc.plugin.CatalogSetup;
import io.qfc.plugin.QfcQueryRunner;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;

import static io.qfc.plugin.error.QfcErrorCode.QFC_CORRUPT_FILE;
import static io.qfc.plugin.error.QfcErrorCode.QFC_MISSING_FILE;
import static io.qfc.plugin.error.QfcErrorCode.QFC_SNAPSHOT_NOT_FOUND;
import static io.trino.spi.StandardErrorCode.TABLE_NOT_FOUND;
import static io.trino.testing.TestingNames.randomNameSuffix;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.parallel.ExecutionMode.SAME_THREAD;

/// The catalog `other` writes the tables, so that `qfc` has nothing of them cached, and removes them while `qfc` reads.
@Execution(SAME_THREAD)
final class TestRemovedFiles
        extends AbstractQfcTest
{
    private static final String MANIFEST = ".qfm";
    private static final String DELETION_VECTOR = ".qfd";
    private static final String DATA = ".qfc";
    private static final String EXPIRE = "ALTER TABLE %s EXECUTE expire_snapshots(retention_threshold => '0s')";
    private static final List<String> READERS = List.of("TABLE %s", "SELECT x %% 2, sum(x) FROM %s GROUP BY 1", "SELECT sum(x) FROM %s", "TABLE %s ORDER BY x LIMIT 1");

    private final AtomicReference<Intrusion> intrusion = new AtomicReference<>();

    private record Intrusion(String extension, String table, List<String> statements) {}

    @Override
    protected void configure(CatalogSetup catalogs)
    {
        catalogs.setStoreDecorator(this::intrudeBeforeReads);
    }

    @BeforeAll
    void createOtherCatalog()
    {
        String warehouse = QfcQueryRunner.warehouse(getQueryRunner()).toString();
        QfcQueryRunner.createCatalog(getQueryRunner(), "other", Map.of("qfc.warehouse", warehouse, "qfc.expire-snapshots.min-retention", "0s", "qfc.drop-retention", "0s"));
    }

    @ParameterizedTest
    @ValueSource(strings = {MANIFEST, DELETION_VECTOR, DATA})
    void testDropped(String extension)
    {
        for (String reader : READERS) {
            String table = stage(extension, "DROP TABLE %s");
            assertThat(query(reader.formatted(table))).failure().hasErrorCode(TABLE_NOT_FOUND).hasMessageEndingWith("The table was dropped while it was being read");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {MANIFEST, DELETION_VECTOR, DATA})
    void testExpired(String extension)
    {
        // ANALYZE measures whole files, and so reads no deletion vector
        for (String reader : extension.equals(DELETION_VECTOR) ? List.of("TABLE %s") : List.of("TABLE %s", "ANALYZE %s")) {
            String table = stage(extension, "TRUNCATE TABLE %s", EXPIRE);
            assertThat(query(reader.formatted(table))).failure().hasErrorCode(QFC_SNAPSHOT_NOT_FOUND).hasMessageContaining("The snapshot expired while it was being read");
        }
    }

    @Test
    void testFileLostFromLiveSnapshot()
            throws IOException
    {
        for (String extension : List.of(MANIFEST, DELETION_VECTOR, DATA)) {
            String table = newTable();
            // The manifests' own snapshot expires, but the appended one still uses them
            computeActual("INSERT INTO other.tpch.%s VALUES 4".formatted(table));
            computeActual(EXPIRE.formatted("other.tpch." + table));
            Path directory = Path.of(QfcQueryRunner.table(getQueryRunner(), table).directory().location(""));
            Path lost;
            try (Stream<Path> files = Files.walk(directory)) {
                lost = files.filter(file -> file.toString().endsWith(extension)).findFirst().orElseThrow();
            }
            Files.delete(lost);
            assertThat(query("TABLE " + table)).failure()
                    .hasErrorCode(extension.equals(DATA) ? QFC_MISSING_FILE : QFC_CORRUPT_FILE)
                    .hasMessageEndingWith(lost + (extension.equals(DATA) ? ": no such file" : ": it is missing"));
        }
    }

    /// A table on which `statements` will be run just before one of its files with this extension is read.
    private String stage(String extension, String... statements)
    {
        String table = newTable();
        intrusion.set(new Intrusion(extension, "other.tpch." + table, List.of(statements)));
        return table;
    }

    private String newTable()
    {
        String table = "removed_" + randomNameSuffix();
        computeActual("CREATE TABLE other.tpch.%s (x) AS VALUES 1, 2, 3".formatted(table));
        computeActual("DELETE FROM other.tpch.%s WHERE x = 1".formatted(table));
        return table;
    }

    /// Data files are not read through the store, but it is asked for their location first.
    private Store intrudeBeforeReads(Store store)
    {
        return Reflection.newProxy(Store.class, (_, method, arguments) -> {
            Intrusion pending = intrusion.get();
            if (pending != null && arguments[0].toString().endsWith(pending.extension()) && intrusion.compareAndSet(pending, null)) {
                pending.statements().forEach(sql -> computeActual(sql.formatted(pending.table())));
            }
            try {
                return method.invoke(store, arguments);
            }
            catch (InvocationTargetException e) {
                throw e.getCause();
            }
        });
    }
}
