package io.qfc.tools;

import io.qfc.tools.server.Checkout;
import io.qfc.tools.sql.SqlResult;
import io.qfc.tools.sql.SqlScript;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ResourceLock;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;
import static org.junit.jupiter.api.parallel.ExecutionMode.CONCURRENT;

/// Runs the `sql` blocks of the README and of each page in `docs/`, top to bottom, in a fresh schema of the local server.
@Execution(CONCURRENT)
@ExtendWith(SharedServer.Resolver.class)
@ResourceLock(SharedServer.LOCK)
final class TestDocumentation
{
    private static final Pattern SQL_BLOCK = Pattern.compile("^ *```sql\n(.*?)^ *```", Pattern.DOTALL | Pattern.MULTILINE);

    private final SharedServer server;

    TestDocumentation(SharedServer server)
    {
        this.server = server;
    }

    @TestFactory
    List<DynamicTest> testExamples()
            throws IOException
    {
        // What the pages on loading and on outside files have their reader do first
        Path samples = Files.createDirectories(server.varDirectory().resolve("files/samples"));
        Files.copy(Checkout.current().root().resolve("test-resources/samples/sales.csv"), samples.resolve("sales.csv"));
        Path drop = Files.createDirectories(server.varDirectory().resolve("files/drop"));
        Files.copy(Checkout.current().root().resolve("test-resources/qfc1/encodings.qfc"), drop.resolve("encodings.qfc"));

        List<DynamicTest> tests = new ArrayList<>();
        for (Path page : pages()) {
            List<String> blocks = SQL_BLOCK.matcher(Files.readString(page)).results().map(block -> block.group(1)).toList();
            if (!blocks.isEmpty()) {
                String schema = "page_" + tests.size();
                tests.add(dynamicTest(page.getFileName().toString(), () -> run(page, blocks, schema)));
            }
        }
        assertThat(tests).isNotEmpty();
        return tests;
    }

    private static List<Path> pages()
            throws IOException
    {
        Path root = Checkout.current().root();
        try (Stream<Path> docs = Files.list(root.resolve("docs"))) {
            return Stream.concat(Stream.of(root.resolve("README.md")), docs.filter(file -> file.toString().endsWith(".md")).sorted()).toList();
        }
    }

    private void run(Path page, List<String> blocks, String schema)
            throws SQLException
    {
        try (Connection connection = server.connect(schema)) {
            SqlResult.execute(connection, "CREATE SCHEMA " + schema);
            for (String block : blocks) {
                for (SqlScript.Entry example : SqlScript.parse(block)) {
                    assertThatCode(() -> SqlResult.execute(connection, example.sql()))
                            .as("%s: %s", page.getFileName(), example.sql())
                            .doesNotThrowAnyException();
                }
            }
        }
    }
}
