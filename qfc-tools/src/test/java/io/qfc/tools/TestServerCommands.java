package io.qfc.tools;

import io.qfc.tools.server.Checkout;
import io.qfc.tools.server.Jdk;
import io.qfc.tools.server.ServerLock;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;

import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

import static java.util.concurrent.TimeUnit.MINUTES;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.parallel.ExecutionMode.CONCURRENT;

@Timeout(value = 10, unit = MINUTES)
@Execution(CONCURRENT)
final class TestServerCommands
{
    @TempDir
    Path varDirectory;

    @Test
    void testCommandsShareOneServer()
            throws Exception
    {
        Process server = QfcProcess.start("server", "--port=0", "--var", varDirectory);
        try {
            assertThat(server.inputReader().lines().anyMatch(line -> line.contains("Trino is ready"))).isTrue();

            for (int tour = 0; tour < 2; tour++) {
                QfcProcess demo = QfcProcess.run("demo", "--var", varDirectory);
                assertThat(demo.output()).doesNotContain("Starting Trino", "Aggregate[")
                        .contains("AGGREGATE count(*), approx_distinct(partkey)", "join demo.part", "rollup count(*), sum(quantity)", "7 |  1400.6", "charts, rollups, joins, loading, undo");
                assertThat(demo.exitCode()).isZero();
            }

            QfcProcess query = QfcProcess.run("sql", "--var", varDirectory, "--execute", "SELECT count(*) FROM demo.tours");
            assertThat(query.output()).contains("\"2\"");
            assertThat(query.exitCode()).isZero();

            QfcProcess state = QfcProcess.run(
                    "sql",
                    "--var",
                    varDirectory,
                    "--execute",
                    "CREATE TABLE demo.waits AS SELECT summary_agg(7, CAST(NULL AS kll(200))) wait; DESCRIBE demo.waits; SELECT * FROM demo.waits");
            assertThat(state.output()).contains("\"wait\",\"kll(200)\"", "\"01 08 6b 6c 6c");
            assertThat(state.exitCode()).isZero();

            QfcProcess failedQuery = QfcProcess.run("sql", "--var", varDirectory, "--execute", "SELECT * FROM demo.absent");
            assertThat(failedQuery.output()).contains("Table 'qfc.demo.absent' does not exist");
            assertThat(failedQuery.exitCode()).isEqualTo(1);

            QfcProcess second = QfcProcess.run("server", "--port=0", "--var", varDirectory);
            assertThat(second.output()).contains("already running at " + ServerLock.findServer(varDirectory).orElseThrow().uri());
            assertThat(second.exitCode()).isEqualTo(1);

            // Trino ends even when its parent has no chance to stop it
            List<ProcessHandle> trino = server.children().toList();
            assertThat(trino).hasSize(1);
            // This is how bin/qfc knows a server
            assertThat(trino.getFirst().info().commandLine().orElseThrow()).contains(" -Dqfc.server-of=%s @".formatted(Checkout.current().root()));
            server.destroyForcibly().waitFor();
            assertThat(trino.getFirst().onExit()).succeedsWithin(1, MINUTES);
            assertThat(ServerLock.findServer(varDirectory)).isEmpty();
        }
        finally {
            server.destroy();
        }
    }

    @Test
    void testVersionIsThePlugins()
            throws Exception
    {
        Path root = Checkout.current().root();
        Process command = new ProcessBuilder(Jdk.tool("java"), "-jar", root.resolve("qfc-tools/target/qfc.jar").toString(), "--version").start();
        String version = command.inputReader().readLine();
        assertThat(version).matches("qfc \\d+\\.\\d+\\.\\d+");

        Path plugin = root.resolve("plugin/target/trino-" + version.replace(' ', '-'));
        assertThat(plugin).isDirectory();
        assertThat(Path.of(plugin + ".zip")).isRegularFile();
    }

    @Test
    void testBusyPort()
            throws Exception
    {
        try (ServerSocket other = new ServerSocket(0, 1, InetAddress.ofLiteral("127.0.0.1"))) {
            QfcProcess server = QfcProcess.run("server", "--port", other.getLocalPort(), "--var", varDirectory);
            assertThat(server.output()).hasLineCount(1).contains("cannot listen on port " + other.getLocalPort(), "--port");
            assertThat(server.exitCode()).isEqualTo(1);
        }
    }

    @Test
    void testVarDirectoryIsAFile()
            throws Exception
    {
        Path file = Files.createFile(varDirectory.resolve("file"));
        assertThat(QfcProcess.run("server", "--var", file)).isEqualTo(new QfcProcess(1, "qfc: %s: a file of that name is in the way\n".formatted(file)));
    }
}
