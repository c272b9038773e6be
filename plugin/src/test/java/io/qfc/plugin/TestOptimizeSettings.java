package io.qfc.plugin;

import com.google.common.collect.Streams;
import com.google.common.hash.Hashing;
import io.qfc.format.expression.RowPredicate;
import io.qfc.metastore.manifest.DataFile;
import io.qfc.metastore.manifest.FileBatch;
import io.qfc.metastore.manifest.Sketches;
import io.qfc.metastore.table.Operation;
import io.qfc.metastore.table.Table;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.atomic.AtomicReference;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

/// `optimize` rewrites each file that is not known to have the table's present settings, and rewrites it once.
final class TestOptimizeSettings
        extends AbstractQfcTest
{
    @TempDir
    private static Path outside;

    private final AtomicReference<Runnable> beforeCreate = new AtomicReference<>();

    @Override
    protected void configure(CatalogSetup catalogs)
    {
        catalogs.addCatalogProperty("qfc.external-locations", outside.toString())
                .setStoreDecorator(WatchedStore.before("create", () -> Optional.ofNullable(beforeCreate.getAndSet(null)).ifPresent(Runnable::run)));
    }

    @Test
    void testAddedFile()
            throws IOException
    {
        assertUpdate("CREATE TABLE unsorted (x) AS VALUES 3, 1, 2", 3);
        Path file = Files.copy(Path.of((String) computeScalar("SELECT DISTINCT \"$path\" FROM unsorted")), outside.resolve("unsorted.qfc"));
        assertUpdate("CREATE TABLE added (x integer) WITH (sorted_by = ARRAY['x'])");
        computeActual("ALTER TABLE added EXECUTE add_files(location => '%s')".formatted(file));
        assertRewrittenOnce("added");
        assertThat(computeActual("TABLE added").getOnlyColumn()).containsExactly(1, 2, 3);
    }

    @Test
    void testInsertThatOverlapsTheChange()
    {
        // The change commits while the first file is being created, so the second is named after it
        assertUpdate("CREATE TABLE overlapped (k integer, x integer) WITH (partitioning = ARRAY['k'], sorted_by = ARRAY['x DESC'])");
        beforeCreate.set(() -> assertUpdate("ALTER TABLE overlapped SET PROPERTIES sorted_by = ARRAY['x']"));
        assertUpdate("INSERT INTO overlapped VALUES (1, 1), (1, 2), (2, 1), (2, 2)", 4);
        assertThat(rewrittenFiles("overlapped")).isEqualTo(2);
        assertThat(rewrittenFiles("overlapped")).isZero();
        assertThat(computeActual("SELECT x FROM overlapped WHERE k = 2").getOnlyColumn()).containsExactly(1, 2);
    }

    @Test
    void testClocksPlayNoPart()
    {
        assertUpdate("CREATE TABLE skewed (x) AS VALUES 2, 1", 2);
        assertUpdate("ALTER TABLE skewed SET PROPERTIES sorted_by = ARRAY['x']");
        setTimeOfChange("skewed", 0);
        assertRewrittenOnce("skewed");
        setTimeOfChange("skewed", Long.MAX_VALUE);
        assertThat(rewrittenFiles("skewed")).isZero();
    }

    @Test
    void testEachSetting()
    {
        assertUpdate("CREATE TABLE changed AS SELECT BIGINT '1' x", 1);
        for (String setting : List.of(
                "compression = 'SMALL'",
                "bloom_filter_columns = ARRAY['x']",
                "time_index = 'x'",
                "sorted_by = ARRAY['x DESC']",
                "sorted_by = ARRAY['x DESC NULLS FIRST']",
                "layout = 'ROW_GROUPS'",
                "row_group_rows = 10",
                "format_version = 1, bloom_filter_columns = DEFAULT")) {
            assertUpdate("ALTER TABLE changed SET PROPERTIES " + setting);
            assertRewrittenOnce("changed");
        }
    }

    @Test
    void testWhatLeavesFilesCurrent()
    {
        assertUpdate("CREATE TABLE steady (x) WITH (sorted_by = ARRAY['x']) AS VALUES 2, 1", 2);
        assertUpdate("ALTER TABLE steady SET PROPERTIES compression = 'SMALL'");
        assertUpdate("ALTER TABLE steady SET PROPERTIES compression = 'FAST'");
        assertUpdate("ALTER TABLE steady RENAME COLUMN x TO y");
        assertUpdate("ANALYZE steady", 2);
        assertThat(rewrittenFiles("steady")).isZero();
    }

    @Test
    void testFilesOfOlderServers()
    {
        assertUpdate("CREATE TABLE old_plain (x) AS VALUES 2, 1", 2);
        dropDigests("old_plain");
        assertThat(rewrittenFiles("old_plain")).isZero();
        assertUpdate("ALTER TABLE old_plain SET PROPERTIES compression = 'SMALL'");
        assertUpdate("ALTER TABLE old_plain SET PROPERTIES compression = DEFAULT");
        assertRewrittenOnce("old_plain");

        assertUpdate("CREATE TABLE old_sorted (x) WITH (sorted_by = ARRAY['x']) AS VALUES 2, 1", 2);
        dropDigests("old_sorted");
        assertRewrittenOnce("old_sorted");
    }

    /// The digest is stored, so it must stay as the format's description has it.
    @Test
    void testDigestIsPermanent()
    {
        assertUpdate(
                """
                CREATE TABLE digested WITH (sorted_by = ARRAY['c ASC NULLS FIRST', 'a DESC NULLS LAST'], bloom_filter_columns = ARRAY['b', 'a'])
                AS SELECT 1 a, 2 b, 3 c""",
                1);
        DataFile file = QfcQueryRunner.table(getQueryRunner(), "digested").snapshot().files(RowPredicate.TRUE).next();
        assertThat(file.settingsDigest()).hasValue(Hashing.sha256().hashString("2;STRUCT_OF_CHUNKS;0;FAST;3 ASC FIRST,1 DESC LAST;1,2", UTF_8).asLong());
    }

    /// Leaves the files' entries as a server that knows no digests writes them.
    private void dropDigests(String name)
    {
        Table table = QfcQueryRunner.table(getQueryRunner(), name);
        List<DataFile> files = Streams.stream(table.snapshot().files(RowPredicate.TRUE)).map(file -> file.withSettingsDigest(OptionalLong.empty())).toList();
        table.begin(table.snapshot(), Operation.ANALYZE, "older server").updateStatistics(new FileBatch(files, Sketches.NONE)).commit();
    }

    private void setTimeOfChange(String name, long epochMillis)
    {
        QfcQueryRunner.table(getQueryRunner(), name).alter(table -> table.toBuilder().setProperty("rearranged_at", Long.toString(epochMillis)).build());
    }

    private void assertRewrittenOnce(String table)
    {
        assertThat(rewrittenFiles(table)).isEqualTo(1);
        assertThat(rewrittenFiles(table)).isZero();
    }

    private long rewrittenFiles(String table)
    {
        return computeActual("ALTER TABLE %s EXECUTE optimize".formatted(table)).getMaterializedRows().stream()
                .filter(row -> row.getField(0).equals("rewritten_data_files_count"))
                .mapToLong(row -> (long) row.getField(1))
                .findFirst()
                .orElseThrow();
    }
}
