package io.qfc.tools;

import com.google.common.base.Joiner;
import com.google.common.io.Closer;
import io.qfc.metastore.testing.S3Proxy;
import io.qfc.tools.server.LocalServer;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import java.util.stream.Stream;

import static io.qfc.tools.sql.SqlResult.execute;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.parallel.ExecutionMode.CONCURRENT;

/// Real servers are killed, and race each other, while [Ledger]s insert, update, delete, optimize and clean up, and upkeep runs.
@Execution(CONCURRENT)
final class TestServerCrashes
{
    /// Trino's number for that error.
    private static final int TRANSACTION_CONFLICT = 17;

    @TempDir
    Path directory;

    private final List<Ledger> ledgers = IntStream.range(0, 4).mapToObj(Ledger::new).toList();

    @Test
    void testKill()
            throws Exception
    {
        kill(onDisk(), 1, 1, 8);
    }

    @Tag("long")
    @Test
    void testManyKills()
            throws Exception
    {
        kill(onDisk(), 1, 20, 8);
    }

    @Tag("long")
    @Test
    void testTwoServersOnDisk()
            throws Exception
    {
        kill(onDisk(), 2, 2, 100);
    }

    @Tag("long")
    @Test
    void testTwoServersOnS3()
            throws Exception
    {
        try (S3Proxy s3 = S3Proxy.start()) {
            kill(S3Proxy.catalogProperties(s3.port(), "warehouse"), 2, 2, 50);
        }
    }

    @Tag("long")
    @Test
    void testTwoServersUpsert()
            throws Exception
    {
        int keys = 10;
        int upsertsPerKey = 3;
        try (LocalServer first = start("first", onDisk()); LocalServer second = start("second", onDisk()); Connection connection = connect(first); ExecutorService clients = Executors.newCachedThreadPool()) {
            execute(connection, "CREATE SCHEMA books");
            execute(connection, "CREATE TABLE counters (k integer, n integer)");
            List<Future<Integer>> running = Stream.of(first, second, first, second).map(server -> clients.submit(() -> upsert(server, keys, upsertsPerKey))).toList();
            int conflicts = 0;
            for (Future<Integer> client : running) {
                conflicts += client.get();
            }
            assertThat(execute(connection, "SELECT k, n FROM counters ORDER BY k").rows()).isEqualTo(IntStream.range(0, keys).mapToObj(key -> List.of(key, running.size() * upsertsPerKey)).toList());
            assertThat(conflicts).isPositive();
        }
    }

    /// @return how often it had to try again
    private static int upsert(LocalServer server, int keys, int upsertsPerKey)
            throws SQLException
    {
        int conflicts = 0;
        try (Connection connection = connect(server)) {
            for (int done = 0; done < keys * upsertsPerKey; ) {
                try {
                    execute(connection, "MERGE INTO counters USING (VALUES %s) s(key) ON k = key WHEN MATCHED THEN UPDATE SET n = n + 1 WHEN NOT MATCHED THEN INSERT VALUES (key, 1)".formatted(done / upsertsPerKey));
                    done++;
                }
                catch (SQLException e) {
                    if (e.getErrorCode() != TRANSACTION_CONFLICT) {
                        throw e;
                    }
                    conflicts++;
                }
            }
        }
        return conflicts;
    }

    /// @param commitsPerKill the least number of statements between two kills
    private void kill(Map<String, String> warehouse, int serverCount, int kills, int commitsPerKill)
            throws Exception
    {
        Random random = new Random(1);
        for (int round = 0; round <= kills; round++) {
            try (Closer closer = Closer.create()) {
                List<LocalServer> servers = new ArrayList<>();
                for (int index = 0; index < serverCount; index++) {
                    LocalServer server = start("server" + index, warehouse);
                    closer.register(server::close);
                    servers.add(server);
                }
                if (round == 0) {
                    create(servers.getFirst());
                }
                for (LocalServer server : servers) {
                    check(server);
                }
                if (round < kills) {
                    killAfter(servers, commits() + commitsPerKill + random.nextInt(16), Duration.ofMillis(random.nextInt(300)));
                }
            }
        }
        System.out.printf("Kills survived: %s; statements acknowledged: %s%n", kills * serverCount, commits());
    }

    private void killAfter(List<LocalServer> servers, int commits, Duration delay)
            throws Exception
    {
        try (ExecutorService clients = Executors.newCachedThreadPool()) {
            List<Future<Object>> running = ledgers.stream().map(ledger -> clients.submit(() -> run(ledger, servers.get(ledgers.indexOf(ledger) % servers.size())))).toList();
            try {
                while (commits() < commits && running.stream().noneMatch(Future::isDone)) {
                    Thread.sleep(10);
                }
                Thread.sleep(delay);
                for (Future<Object> client : running) {
                    if (client.isDone()) {
                        client.get();
                    }
                }
            }
            finally {
                for (LocalServer server : servers) {
                    ProcessHandle process = ProcessHandle.of(server.coordinatorPid()).orElseThrow();
                    process.destroyForcibly();
                    process.onExit().join();
                }
                // JDBC would go on calling the dead server for minutes
                clients.shutdownNow();
            }
        }
    }

    private static Object run(Ledger ledger, LocalServer server)
            throws SQLException
    {
        try (Connection connection = connect(server)) {
            while (true) {
                ledger.step(connection);
            }
        }
    }

    private Map<String, String> onDisk()
    {
        return Map.of("qfc.warehouse", directory.resolve("warehouse").toString());
    }

    private LocalServer start(String name, Map<String, String> warehouse)
            throws IOException, InterruptedException
    {
        Path catalogs = Files.createDirectories(directory.resolve("catalog"));
        Files.write(catalogs.resolve("qfc.properties"), List.of(
                "connector.name=qfc",
                Joiner.on('\n').withKeyValueSeparator('=').join(warehouse),
                "qfc.maintenance.delay=100ms",
                "qfc.maintenance.snapshot-retention=30s",
                "qfc.expire-snapshots.min-retention=0s",
                "qfc.remove-orphan-files.min-retention=0s"));
        return TestingServers.start(directory.resolve(name), "-Dcatalog.config-dir=" + catalogs);
    }

    private static Connection connect(LocalServer server)
            throws SQLException
    {
        return server.endpoint().connect("qfc", "books");
    }

    private static void create(LocalServer server)
            throws SQLException
    {
        try (Connection connection = connect(server)) {
            execute(connection, "CREATE SCHEMA books");
            execute(connection, Ledger.CREATE);
            execute(connection, Ledger.CREATE_VIEW);
        }
    }

    private void check(LocalServer server)
            throws SQLException
    {
        try (Connection connection = connect(server)) {
            for (Ledger ledger : ledgers) {
                ledger.check(connection);
            }
            execute(connection, "ALTER TABLE ledger EXECUTE verify(checksums => true)");
        }
    }

    private int commits()
    {
        return ledgers.stream().mapToInt(Ledger::commits).sum();
    }
}
