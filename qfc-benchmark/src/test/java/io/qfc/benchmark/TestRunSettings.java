package io.qfc.benchmark;

import io.qfc.benchmark.harness.Plan;
import io.qfc.benchmark.report.Revision;
import io.qfc.benchmark.report.Settings;
import io.qfc.tools.server.Checkout;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import picocli.CommandLine;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

import static org.assertj.core.api.Assertions.assertThat;

/// What sets one run apart from another: in the report, and in whether it may use the other's tables.
final class TestRunSettings
{
    @TempDir
    Path directory;

    @Test
    void testEveryOptionThatBearsOnFiguresIsInTheSettings()
    {
        List<Settings> all = new ArrayList<>(List.of(settings(), options().settings(plan(), true)));
        Stream.of(
                        "--query=q6",
                        "--query=q7",
                        "--catalogs=qfc,iceberg",
                        "--catalogs=iceberg,qfc",
                        "--scale=2",
                        "--warmups=1",
                        "--runs=1",
                        "--nodes=2",
                        "--heap=2G",
                        "--jvm-option=a=1",
                        "--qfc-property=a=1",
                        "--table-property=a=1",
                        "--session=a=1",
                        "--session=a=2",
                        "--profile",
                        "--suite=soak")
                .forEach(option -> all.add(settings(option)));
        assertThat(all).map(Settings::description).doesNotHaveDuplicates();
    }

    @Test
    void testSuitesRunAloneShareTheirSettings()
    {
        assertThat(List.of(settings("--suite=tools"), settings("--suite=events_x10", "--resume", "--keep-qfc", "--scale=1.0"))).containsOnly(settings());
        assertThat(settings("--session=a=1", "--session=b=2")).isEqualTo(settings("--session=b=2", "--session=a=1"));
    }

    @Test
    void testSecretsAreLeftOut()
    {
        assertThat(settings("--qfc-property=s3.aws-secret-key=hidden", "--qfc-property=s3.region=shown", "--jvm-option=-Dstore.password=hidden").description())
                .contains("s3.aws-secret-key=***", "s3.region=shown")
                .doesNotContain("hidden");
    }

    @Test
    void testTablesAreKeptOnlyForTheirWriter()
            throws IOException
    {
        Path table = loadTable(tables("first"));
        tables("first", "--suite=star", "--runs=1").prepare(false);
        assertThat(table).exists();

        for (QfcTables other : List.of(tables("second"), tables("first", "--table-property=a=1"), tables("first", "--qfc-property=a=1"), tables("first", "--nodes=2"))) {
            loadTable(tables("first"));
            other.prepare(false);
            assertThat(table).doesNotExist();
        }
    }

    @Test
    void testKeptTablesBelongToNeitherWriter()
            throws IOException
    {
        Path table = loadTable(tables("first"));
        tables("second").prepare(true);
        assertThat(table).exists();
        assertThat(tables("first").areOfOtherWriter()).isTrue();
        assertThat(tables("second").areOfOtherWriter()).isTrue();
    }

    private static Path loadTable(QfcTables tables)
            throws IOException
    {
        tables.prepare(false);
        Path table = Files.createDirectories(tables.directory().resolve("table"));
        assertThat(tables.areOfOtherWriter()).isFalse();
        return table;
    }

    private QfcTables tables(String sourceDigest, String... arguments)
    {
        return QfcTables.of(plan(arguments), new Revision("commit", sourceDigest));
    }

    private Settings settings(String... arguments)
    {
        return options(arguments).settings(plan(arguments), false);
    }

    private Plan plan(String... arguments)
    {
        return options(arguments).plan(new Checkout(directory));
    }

    private BenchOptions options(String... arguments)
    {
        BenchOptions options = CommandLine.populateCommand(new BenchOptions(), arguments);
        options.directory = directory;
        return options;
    }
}
