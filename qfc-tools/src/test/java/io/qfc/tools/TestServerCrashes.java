package io.qfc.tools;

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
import java.util.List;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;

import static io.qfc.tools.sql.SqlResult.execute;
import static org.junit.jupiter.api.parallel.ExecutionMode.CONCURRENT;

/// Real servers are killed, and race each other, while [Ledger]s insert, update, delete, optimize and clean up.
@Execution(CONCURRENT)
final class TestServerCrashes
{
    @TempDir
    Path directory;

    private final List<Ledger> ledgers = IntStream.range(0, 4).mapToObj(Ledger::new).toList();

    @Test
    void testKill()
            throws Exception
    {
        kill(1);
    }

    @Tag("long")
    @Test
    void testManyKills()
            throws Exception
    {
        kill(20);
    }

    @Tag("long")
    @Test
    void testTwoServersShareWarehouse()
            throws Exception
    {
        try (LocalServer first = start("first"); LocalServer second = start("second"); ExecutorService clients = Executors.newCachedThreadPool()) {
            create(first);
            List<Callable<Object>> work = ledgers.stream().<Callable<Object>>map(ledger -> () -> run(ledger, ledgers.indexOf(ledger) % 2 == 0 ? first : second, 150)).toList();
            for (Future<Object> client : clients.invokeAll(work)) {
                client.get();
            }
            check(first);
            check(second);
        }
        System.out.println("Statements acknowledged by two servers: " + commits());
    }

    private void kill(int kills)
            throws Exception
    {
        Random random = new Random(1);
        for (int round = 0; round <= kills; round++) {
            try (LocalServer server = start("server")) {
                if (round == 0) {
                    create(server);
                }
                check(server);
                if (round < kills) {
                    killAfter(server, commits() + 8 + random.nextInt(16), Duration.ofMillis(random.nextInt(300)));
                }
            }
        }
        System.out.printf("Kills survived: %s; statements acknowledged: %s%n", kills, commits());
    }

    private void killAfter(LocalServer server, int commits, Duration delay)
            throws Exception
    {
        try (ExecutorService clients = Executors.newCachedThreadPool()) {
            List<Future<Object>> running = ledgers.stream().map(ledger -> clients.submit(() -> run(ledger, server, Integer.MAX_VALUE))).toList();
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
                ProcessHandle process = ProcessHandle.of(server.coordinatorPid()).orElseThrow();
                process.destroyForcibly();
                process.onExit().join();
                // JDBC would go on calling the dead server for minutes
                clients.shutdownNow();
            }
        }
    }

    private static Object run(Ledger ledger, LocalServer server, int steps)
            throws SQLException
    {
        try (Connection connection = connect(server)) {
            for (int step = 0; step < steps; step++) {
                ledger.step(connection);
            }
        }
        return ledger;
    }

    private LocalServer start(String name)
            throws IOException, InterruptedException
    {
        Path catalogs = Files.createDirectories(directory.resolve("catalog"));
        Files.write(catalogs.resolve("qfc.properties"), List.of(
                "connector.name=qfc",
                "qfc.warehouse=" + directory.resolve("warehouse"),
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
        }
    }

    private void check(LocalServer server)
            throws SQLException
    {
        try (Connection connection = connect(server)) {
            for (Ledger ledger : ledgers) {
                ledger.check(connection);
            }
        }
    }

    private int commits()
    {
        return ledgers.stream().mapToInt(Ledger::commits).sum();
    }
}
