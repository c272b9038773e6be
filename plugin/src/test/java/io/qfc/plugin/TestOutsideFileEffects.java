package io.qfc.plugin;

import com.google.inject.Provider;
import io.qfc.format.schema.DataType;
import io.qfc.format.schema.Field;
import io.qfc.metastore.manifest.TableDirectory;
import io.qfc.metastore.table.Commit;
import io.qfc.plugin.read.FileCache;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;

import static io.trino.spi.StandardErrorCode.TYPE_MISMATCH;
import static org.assertj.core.api.Assertions.assertThat;

/// What reading and adding outside files leaves behind in a table's history and in the caches.
final class TestOutsideFileEffects
        extends AbstractQfcTest
{
    @TempDir
    private static Path outside;

    private final AtomicReference<Runnable> beforeCommit = new AtomicReference<>();
    private Provider<FileCache> fileCache;

    @Override
    protected void configure(CatalogSetup catalogs)
    {
        catalogs.addCatalogProperty("qfc.external-locations", outside.toString())
                .setConnectorExtension(binder -> fileCache = binder.getProvider(FileCache.class))
                .setStoreDecorator(WatchedStore.before("createIfAbsent", () -> Optional.ofNullable(beforeCommit.getAndSet(null)).ifPresent(Runnable::run)));
    }

    @Test
    void testColumnsAndRowsAreOneCommit()
            throws IOException
    {
        String addFiles = addFiles("widened");
        computeActual(addFiles);
        assertThat(QfcQueryRunner.table(getQueryRunner(), "widened").history()).map(Commit::operation).containsExactly("create", "append");
        assertThat(query("SELECT id, extra FROM widened")).matches("VALUES (1, NULL), (2, 20)");
        assertThat(query("SELECT count(extra), max(extra) FROM widened")).matches("VALUES (BIGINT '1', 20)");
        assertThat(query("SELECT * FROM widened FOR VERSION AS OF 1")).matches("VALUES 1");
    }

    @Test
    void testConcurrentColumnTakesTheNextId()
            throws IOException
    {
        String addFiles = addFiles("raced");
        beforeCommit.set(() -> addColumnElsewhere("raced", Field.of("other", DataType.Primitive.INT32)));
        computeActual(addFiles);
        assertThat(query("SELECT id, other, extra FROM raced")).matches("VALUES (1, CAST(NULL AS integer), NULL), (2, NULL, 20)");
    }

    @Test
    void testRefusalLeavesNoCopy()
            throws IOException
    {
        String addFiles = addFiles("refused");
        beforeCommit.set(() -> addColumnElsewhere("refused", Field.of("extra", DataType.Primitive.DATE)));
        assertThat(query(addFiles)).failure().hasErrorCode(TYPE_MISMATCH);
        TableDirectory directory = QfcQueryRunner.table(getQueryRunner(), "refused").directory();
        assertThat(directory.warehouse().list(directory.path("data"))).hasSize(1);
        assertThat(query("SELECT id FROM refused")).matches("VALUES 1");
    }

    @Test
    void testReadFilesCachesNoFooter()
            throws IOException
    {
        Path file = export("uncached");
        long entries = fileCache.get().getFooters().getEntryCount();
        assertThat(query("SELECT * FROM TABLE(system.read_files('%s'))".formatted(file))).matches("VALUES (2, 20)");
        assertThat(fileCache.get().getFooters().getEntryCount()).isEqualTo(entries);

        assertThat(query("TABLE uncached_source")).matches("VALUES (2, 20)");
        assertThat(fileCache.get().getFooters().getEntryCount()).isEqualTo(entries + 1);
    }

    private void addColumnElsewhere(String table, Field column)
    {
        QfcQueryRunner.table(getQueryRunner(), table).alter(definition -> definition.toBuilder().addColumn(column).build());
    }

    /// Creates an open table, and returns the statement that adds a file with a further column to it.
    private String addFiles(String table)
            throws IOException
    {
        assertUpdate("CREATE TABLE %s WITH (closed = false) AS SELECT 1 id".formatted(table), 1);
        return "ALTER TABLE %s EXECUTE add_files(location => '%s')".formatted(table, export(table));
    }

    private Path export(String name)
            throws IOException
    {
        assertUpdate("CREATE TABLE %s_source AS SELECT 2 id, 20 extra".formatted(name), 1);
        return Files.copy(Path.of((String) computeScalar("SELECT file_path FROM \"%s_source$files\"".formatted(name))), outside.resolve(name + ".qfc"));
    }
}
