package io.qfc.tools;

import com.google.common.base.Ascii;
import com.google.common.base.Splitter;
import com.google.common.collect.Streams;
import io.qfc.tools.server.Checkout;
import io.qfc.tools.sql.SqlResult;
import io.qfc.tools.sql.SqlScript;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ResourceLock;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Objects;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;
import static org.junit.jupiter.api.parallel.ExecutionMode.CONCURRENT;

/// Runs the examples of each page of the manual from top to bottom, as a reader of that page alone would type them, and
/// compares the results that it shows. `CONTRIBUTING.md` has the rules for its blocks.
@Execution(CONCURRENT)
@ExtendWith(SharedServer.Resolver.class)
@ResourceLock(SharedServer.LOCK)
final class TestDocumentation
{
    private static final String ELLIPSIS = "...";

    private final SharedServer server;

    /// Stands for the checkout's root, so that what the commands write does not end up there.
    @TempDir
    Path checkout;

    TestDocumentation(SharedServer server)
    {
        this.server = server;
    }

    @TestFactory
    List<DynamicTest> testExamples()
            throws IOException
    {
        Files.createSymbolicLink(checkout.resolve("var"), server.varDirectory());
        Files.createSymbolicLink(checkout.resolve("test-resources"), Checkout.current().root().resolve("test-resources"));
        Path launcher = Files.createDirectories(checkout.resolve("bin")).resolve("qfc");
        Files.writeString(launcher, QfcProcess.command().stream().collect(joining("' '", "#!/bin/sh\nexec '", "' \"$@\"\n")));
        Files.setPosixFilePermissions(launcher, PosixFilePermissions.fromString("rwx------"));

        List<DynamicTest> tests = ManualPage.all().stream()
                .filter(page -> page.blocks().stream().anyMatch(block -> List.of("sql", "sh").contains(block.language())))
                .map(page -> dynamicTest(page.toString(), () -> run(page)))
                .toList();
        assertThat(tests).isNotEmpty();
        return tests;
    }

    private void run(ManualPage page)
            throws IOException, InterruptedException, SQLException
    {
        // Nothing can be created in this schema, so a page has to choose its own.
        try (Connection connection = server.connect("information_schema")) {
            for (ManualPage.Block block : page.blocks()) {
                if (block.language().equals("sql")) {
                    runSql(connection, block);
                }
                else if (block.language().equals("sh")) {
                    runShell(block.code());
                }
            }
        }
    }

    private void runShell(String commands)
            throws IOException, InterruptedException
    {
        ProcessBuilder builder = new ProcessBuilder("sh", "-ec", commands).directory(checkout.toFile()).redirectErrorStream(true);
        builder.environment().put("QFC_VAR", server.varDirectory().toString());
        Process shell = builder.start();
        shell.getOutputStream().close();
        String output = new String(shell.getInputStream().readAllBytes(), UTF_8);
        assertThat(shell.waitFor()).as("%s%s", commands, output).isZero();
    }

    private static void runSql(Connection connection, ManualPage.Block block)
            throws SQLException
    {
        List<SqlScript.Entry> statements = SqlScript.parse(block.code());
        for (SqlScript.Entry statement : statements.subList(0, statements.size() - 1)) {
            assertThatCode(() -> SqlResult.execute(connection, statement.sql())).as(statement.sql()).doesNotThrowAnyException();
        }

        String last = statements.getLast().sql();
        SqlResult result = SqlResult.execute(connection, last);
        block.result().ifPresent(shown -> {
            if (last.startsWith("EXPLAIN")) {
                assertThat((String) result.rows().getFirst().getFirst()).contains(shown.strip());
            }
            else {
                assertShows(shown, result);
            }
        });
    }

    /// @param table as the Trino CLI prints it
    private static void assertShows(String table, SqlResult result)
    {
        List<List<String>> lines = table.lines().map(Splitter.on('|').trimResults()::splitToList).toList();
        List<List<String>> shownRows = lines.subList(2, lines.size());
        assertThat(result.columns()).isEqualTo(lines.getFirst());
        assertThat(result.rows()).hasSameSizeAs(shownRows);

        List<List<String>> actualRows = Streams.zip(result.rows().stream(), shownRows.stream(), (row, shown) -> Streams.zip(row.stream(), shown.stream(), TestDocumentation::cutLike).toList()).toList();
        assertThat(actualRows).isEqualTo(shownRows);
    }

    private static String cutLike(Object value, String shown)
    {
        String text = Objects.toString(value, "NULL");
        return shown.endsWith(ELLIPSIS) ? Ascii.truncate(text, shown.length(), ELLIPSIS) : text;
    }
}
