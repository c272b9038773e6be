package io.qfc.plugin.durability;

import io.qfc.plugin.QfcQueryRunner;
import io.trino.testing.DistributedQueryRunner;
import io.trino.testing.MaterializedResult;
import io.trino.testing.QueryFailedException;
import io.trino.testing.QueryRunner;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Map;

import static io.qfc.plugin.error.QfcErrorCode.QFC_STORAGE_ERROR;
import static io.trino.testing.assertions.Assert.assertEventually;
import static io.trino.testing.assertions.TrinoExceptionAssert.assertThatTrinoException;
import static java.lang.Math.toIntExact;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

/// The warehouse lies on a small file system of its own, which takes Linux and the right to mount one.
@Tag("long")
final class TestFullDisk
{
    private static final String CHECKSUM = "SELECT count(*), checksum(comment), sum(orderkey) FROM orders";

    @Test
    void testStatementsFailCleanlyAndRecover(@TempDir Path disk)
            throws Exception
    {
        assumeTrue(run("mount", "-t", "tmpfs", "-o", "size=4m", "tmpfs", disk.toString()), "cannot mount a file system");
        try (DistributedQueryRunner runner = QfcQueryRunner.builder().addCatalogProperty("qfc.warehouse", disk.resolve("lake").toString()).build()) {
            runner.execute("CREATE TABLE orders AS SELECT * FROM tpch.tiny.orders WHERE orderkey < 30000");
            runner.execute("INSERT INTO orders SELECT * FROM tpch.tiny.orders WHERE orderkey >= 30000");
            MaterializedResult expected = runner.execute(CHECKSUM);

            // The disk fills in the middle of a file, which must then give its room back
            long free = Files.getFileStore(disk).getUsableSpace();
            assertNoSpace(runner, "INSERT INTO orders SELECT * FROM tpch.sf1.orders LIMIT 400000");
            assertEventually(() -> assertThat(Files.getFileStore(disk).getUsableSpace()).isEqualTo(free));

            Path ballast = Files.write(disk.resolve("ballast"), new byte[toIntExact(free)]);
            for (String sql : List.of(
                    "INSERT INTO orders (orderkey) VALUES 0",
                    "DELETE FROM orders WHERE orderkey = 1",
                    "UPDATE orders SET comment = '' WHERE custkey < 100",
                    "TRUNCATE TABLE orders",
                    "ALTER TABLE orders EXECUTE optimize",
                    "ALTER TABLE orders ADD COLUMN extra date",
                    "ALTER TABLE orders RENAME TO other",
                    "CREATE TABLE other AS SELECT 1 x",
                    "DROP TABLE orders")) {
                assertNoSpace(runner, sql);
                assertThat(runner.execute(CHECKSUM).getMaterializedRows()).isEqualTo(expected.getMaterializedRows());
            }

            // With a page more of room each time, the disk fills at each later step of a commit in turn
            int refusals = 0;
            while (!succeeds(runner, "UPDATE orders SET comment = comment WHERE orderkey = 1")) {
                refusals++;
                try (FileChannel channel = FileChannel.open(ballast, StandardOpenOption.WRITE)) {
                    channel.truncate(channel.size() + Files.getFileStore(disk).getUsableSpace() - 4096L * refusals);
                }
            }
            assertThat(refusals).isGreaterThan(3);

            Files.delete(ballast);
            runner.execute("ALTER TABLE orders EXECUTE optimize");
            QfcQueryRunner.createCatalog(runner, "restarted", Map.of("qfc.warehouse", disk.resolve("lake").toString()));
            assertThat(runner.execute(CHECKSUM.replace("orders", "restarted.tpch.orders")).getMaterializedRows()).isEqualTo(expected.getMaterializedRows());
        }
        finally {
            assertThat(run("umount", disk.toString())).as("no file is still open").isTrue();
        }
    }

    private static void assertNoSpace(QueryRunner runner, String sql)
    {
        assertThat(succeeds(runner, sql)).as(sql).isFalse();
    }

    private static boolean succeeds(QueryRunner runner, String sql)
    {
        try {
            runner.execute(sql);
            return true;
        }
        catch (QueryFailedException e) {
            assertThatTrinoException(e).hasErrorCode(QFC_STORAGE_ERROR).hasMessageContaining("No space left on device");
            return false;
        }
    }

    private static boolean run(String... command)
            throws IOException, InterruptedException
    {
        return new ProcessBuilder(command).redirectErrorStream(true).redirectOutput(ProcessBuilder.Redirect.DISCARD).start().waitFor() == 0;
    }
}
