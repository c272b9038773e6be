package io.qfc.tools;

import com.google.common.collect.ObjectArrays;
import io.qfc.tools.server.Checkout;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ResourceLock;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.util.List;

import static io.qfc.tools.sql.SqlResult.execute;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.parallel.ExecutionMode.CONCURRENT;

@Execution(CONCURRENT)
@ExtendWith(SharedServer.Resolver.class)
@ResourceLock(SharedServer.LOCK)
final class TestLoadAndExport
{
    private final SharedServer server;

    @TempDir
    Path directory;

    TestLoadAndExport(SharedServer server)
    {
        this.server = server;
    }

    @Test
    void testLoadCreatesAndAppends()
            throws Exception
    {
        Path first = Files.writeString(directory.resolve("it's.csv"), "zip;price;day\n01234;1,5;31.01.2026\n");
        Path second = Files.writeString(directory.resolve("_more.csv"), "day,zip\n01.02.2026,99999\n");
        assertThat(succeed("load", first, second, "loaded.sales")).containsPattern("zip +\\| varchar").contains("Loaded 2 rows into qfc.loaded.sales");

        Path later = Files.writeString(directory.resolve("later.csv"), "zip,day\n12345,03/04/2026\n");
        QfcProcess refused = run("load", later, "loaded.sales");
        assertThat(refused.exitCode()).isEqualTo(1);
        assertThat(refused.output()).startsWith("qfc: %s, column 'day'".formatted(later)).contains("Set --date-format to");
        assertThat(succeed("load", later, "loaded.sales", "--date-format", "M/d/yyyy")).contains("Appended 1 rows");

        try (Connection connection = server.connect("loaded")) {
            assertThat(execute(connection, "SELECT * FROM sales ORDER BY zip").rows()).hasToString("[[01234, 1.5, 2026-01-31], [12345, null, 2026-03-04], [99999, null, 2026-02-01]]");
        }
        assertThat(server.varDirectory().resolve("files").toFile().list()).noneMatch(name -> name.startsWith(".load"));
    }

    @Test
    void testExportAndLoadGiveTheSameRows()
            throws Exception
    {
        try (Connection connection = server.connect("exported")) {
            execute(connection, "CREATE SCHEMA exported");
            execute(connection,
                    """
                    CREATE TABLE original (s, n, x, d, t, b, a) AS VALUES
                        (VARCHAR '=1+1', -1, 0.1e0, -1.50, TIMESTAMP '2026-01-01 00:00:00.123 +01:00', X'00ff', ARRAY['a,"b"', NULL]),
                        ('', 2, nan(), 0, NULL, X'', ARRAY[]),
                        (U&'\\005CN', NULL, NULL, NULL, NULL, NULL, NULL),
                        (U&' a;\\000D\\000A\\001B"', NULL, -infinity(), NULL, NULL, NULL, NULL),
                        (NULL, NULL, NULL, NULL, NULL, NULL, NULL)""");
            for (String extension : List.of("csv", "jsonl", "parquet")) {
                Path file = directory.resolve("out." + extension);
                assertThat(succeed("export", "exported.original", file, "--raw")).contains("Wrote %s bytes".formatted(Files.size(file)));
                execute(connection, "CREATE OR REPLACE TABLE copy AS TABLE original WITH NO DATA");
                succeed("load", file, "exported.copy");
                assertThat(execute(connection, "(TABLE original EXCEPT ALL TABLE copy) UNION ALL (TABLE copy EXCEPT ALL TABLE original)").rows()).as(extension).isEmpty();
            }
        }
        Path csv = directory.resolve("out.csv");
        assertThat(run("export", "exported.original", csv).output()).contains("exists; replace it with --force");
        succeed("export", "exported.original", csv, "--force");
        assertThat(Files.readString(csv)).contains("\n'=1+1,-1,0.1,-1.50,").doesNotContain("\u001B");
    }

    @Test
    void testVariantsKeepTheirShape()
            throws Exception
    {
        try (Connection connection = server.connect("variants")) {
            execute(connection, "CREATE SCHEMA variants");
            execute(connection, "CREATE TABLE t AS SELECT 1 AS id, CAST(JSON '{\"a\": [1]}' AS variant) AS v");
            Path file = directory.resolve("variants.jsonl");
            succeed("export", "variants.t", file);
            succeed("load", file, "variants.t");
            assertThat(execute(connection, "SELECT json_format(CAST(v AS json)) FROM t").rows()).hasToString("[[{\"a\":[1]}], [{\"a\":[1]}]]");
        }
    }

    @Test
    void testFoldersOfDifferentFormatsAreRefused()
            throws Exception
    {
        Path text = Files.createDirectory(directory.resolve("text"));
        Path own = Files.createDirectory(directory.resolve("own"));
        Files.writeString(text.resolve("a.csv"), "n\n1\n");
        Files.copy(Checkout.current().root().resolve("test-resources/qfc1/encodings.qfc"), own.resolve("a.qfc"));
        assertThat(run("load", text, own, "mixed.t")).isEqualTo(new QfcProcess(1, "qfc: files that are loaded together need the same extension, but these are [csv, qfc]\n"));
    }

    private QfcProcess run(Object... arguments)
            throws IOException, InterruptedException
    {
        return QfcProcess.run(ObjectArrays.concat(arguments, "--var=" + server.varDirectory()));
    }

    private String succeed(Object... arguments)
            throws IOException, InterruptedException
    {
        QfcProcess run = run(arguments);
        assertThat(run.exitCode()).as(run.output()).isZero();
        return run.output();
    }
}
