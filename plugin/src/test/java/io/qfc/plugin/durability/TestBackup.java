package io.qfc.plugin.durability;

import com.google.common.base.Splitter;
import com.google.common.collect.ImmutableMap;
import io.airlift.slice.Slice;
import io.qfc.metastore.store.LocalStore;
import io.qfc.metastore.store.Store;
import io.qfc.plugin.AbstractQfcTest;
import io.qfc.plugin.QfcQueryRunner;
import io.qfc.plugin.storage.S3Server;
import io.trino.testing.MaterializedRow;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.LongStream;

import static com.google.common.collect.MoreCollectors.onlyElement;
import static java.lang.Math.toIntExact;
import static org.assertj.core.api.Assertions.assertThat;

/// Follows the manual's ways to copy a warehouse that is in use, to verify the copy, and to restore a table from it.
final class TestBackup
        extends AbstractQfcTest
{
    private static final int COPIES = 3;
    private static final Map<String, String> UPKEEP = Map.of("qfc.maintenance.enabled", "true", "qfc.maintenance.delay", "20ms");

    @TempDir
    static Path directory;

    @Test
    void testCopyOnDisk()
            throws Exception
    {
        Path warehouse = directory.resolve("live");
        String recipe = Splitter.on("```").splitToStream(Files.readString(Path.of("../docs/guides/backup.md"))).filter(block -> block.contains("tar -c")).collect(onlyElement()).substring("bash".length());
        copyDuringFeed("disk", Map.of("qfc.warehouse", warehouse.toString()), name -> {
            Path copy = directory.resolve(name);
            Process shell = new ProcessBuilder("sh", "-ec", recipe.replace("/data/qfc", warehouse.toString()).replace("/backup/qfc", copy.toString())).inheritIO().start();
            assertThat(shell.waitFor()).isZero();
            return Map.of("qfc.warehouse", copy.toString());
        });
    }

    /// It makes the requests of the manual's two passes: each lists in the order of names, and copies what it finds.
    @Test
    void testCopyOnS3()
            throws Exception
    {
        S3Server s3 = closeAfterClass(S3Server.start());
        Store source = S3Server.store(s3.endpoint());
        copyDuringFeed("s3", s3.catalogProperties("warehouse"), name -> {
            Store copy = new LocalStore(directory.resolve(name));
            for (boolean logs : List.of(true, false)) {
                for (String folder : List.of("catalog", "tables")) {
                    for (Store.Listed file : source.list(folder)) {
                        Optional<Slice> bytes = file.path().endsWith(".json") == logs ? source.read(file.path()) : Optional.empty();
                        if (bytes.isPresent()) {
                            copy.overwrite(file.path(), bytes.orElseThrow());
                        }
                    }
                }
            }
            return Map.of("qfc.warehouse", directory.resolve(name).toString());
        });
    }

    @Test
    void testRestoreOneTable()
    {
        assertUpdate("CREATE SCHEMA saved");
        assertUpdate("CREATE TABLE saved.t (n bigint NOT NULL COMMENT 'a count', d date) COMMENT 'kept' WITH (partitioning = ARRAY['year(d)'], sorted_by = ARRAY['n'], snapshot_retention = '30d')");
        assertUpdate("INSERT INTO saved.t VALUES (1, DATE '2020-01-01')", 1);

        String design = ((String) computeScalar("SHOW CREATE TABLE saved.t")).replace("qfc.saved.t", "qfc.tpch.restored");
        assertUpdate(design.replace("CREATE TABLE", "CREATE OR REPLACE TABLE"));
        assertUpdate("INSERT INTO restored TABLE saved.t", 1);
        assertThat(computeScalar("SHOW CREATE TABLE restored")).isEqualTo(design).asString().contains("'a count'", "'kept'", "year(d)", "30d");
        assertSameRows("TABLE restored", "TABLE saved.t");
    }

    @Test
    void testVerifyNamesFaults()
            throws IOException
    {
        assertUpdate("CREATE TABLE checked (n) AS VALUES 1, 2", 2);
        Path old = Path.of((String) computeScalar("SELECT DISTINCT \"$path\" FROM checked"));
        assertUpdate("UPDATE checked SET n = -n", 2);
        Path current = Path.of((String) computeScalar("SELECT DISTINCT \"$path\" FROM checked"));
        assertThat(computeActual("ALTER TABLE checked EXECUTE verify(checksums => true)").getMaterializedRows()).extracting(MaterializedRow::getFields).contains(List.of("snapshots_count", 2L));

        byte[] bytes = Files.readAllBytes(current);
        bytes[5] ^= 1;
        Files.write(current, bytes);
        assertQuerySucceeds("ALTER TABLE checked EXECUTE verify");
        assertQueryFails("ALTER TABLE checked EXECUTE verify(checksums => true)", "Table tpch.checked has faults in 1 of .*%s.*checksum.*".formatted(current.getFileName()));

        Files.delete(old);
        assertQueryFails("ALTER TABLE checked EXECUTE verify", "Table tpch.checked has faults in 1 of .*%s is missing".formatted(old.getFileName()));
    }

    private interface Copier
    {
        /// @return the properties of a catalog on the copy
        Map<String, String> copyTo(String name)
                throws Exception;
    }

    /// Each copy holds the first so many commits of the feed, and at least those acknowledged before it began.
    private void copyDuringFeed(String catalog, Map<String, String> properties, Copier copier)
            throws Exception
    {
        QfcQueryRunner.createCatalog(getQueryRunner(), catalog, ImmutableMap.<String, String>builder().putAll(properties).putAll(UPKEEP).buildOrThrow());
        assertUpdate("CREATE SCHEMA %s.s".formatted(catalog));
        assertUpdate("CREATE TABLE %s.s.t AS SELECT BIGINT '1' n".formatted(catalog), 1);
        AtomicLong acknowledged = new AtomicLong(1);
        AtomicBoolean feeding = new AtomicBoolean(true);
        CompletableFuture<Void> feed = CompletableFuture.runAsync(() -> {
            while (feeding.get()) {
                assertUpdate("INSERT INTO %s.s.t VALUES %s".formatted(catalog, acknowledged.get() + 1), 1);
                acknowledged.incrementAndGet();
            }
        }, Thread::startVirtualThread);
        try {
            for (int copy = 0; copy < COPIES; copy++) {
                String name = catalog + "_copy" + copy;
                long earlier = acknowledged.get();
                QfcQueryRunner.createCatalog(getQueryRunner(), name, copier.copyTo(name));
                assertQuerySucceeds("ALTER TABLE %s.s.t EXECUTE verify(checksums => true)".formatted(name));
                List<Object> rows = computeActual("SELECT n FROM %s.s.t".formatted(name)).getOnlyColumn().sorted().toList();
                assertThat(rows).hasSizeGreaterThanOrEqualTo(toIntExact(earlier)).isEqualTo(LongStream.rangeClosed(1, rows.size()).boxed().toList());
            }
        }
        finally {
            feeding.set(false);
            feed.join();
        }
    }
}
