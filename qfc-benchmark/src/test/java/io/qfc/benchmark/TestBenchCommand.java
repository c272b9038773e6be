package io.qfc.benchmark;

import com.google.common.io.MoreFiles;
import io.qfc.benchmark.suite.Suite;
import io.qfc.tools.console.Commands;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

import static org.assertj.core.api.Assertions.assertThat;

final class TestBenchCommand
{
    @TempDir
    Path directory;

    /// The second suite fails, since the table that it loads has no column `ts` to be sorted by.
    @Test
    void testFinishedSuiteOutlivesFailedRun()
            throws IOException
    {
        List<String> settings = List.of(
                "--query=total|daily|one_user|deleted_group",
                "--table-property=sorted_by=ARRAY['ts']",
                "--catalogs=qfc,iceberg,hive",
                "--scale=0.001",
                "--heap=1G",
                "--warmups=0",
                "--runs=1",
                "--jvm-option=-XX:TieredStopAtLevel=1");
        assertThat(run(1, settings, "--suite=events,changes")).contains("CREATE TABLE lineitem");
        Path report = directory.resolve("report.md");
        String saved = Files.readString(report);
        assertThat(saved)
                .contains("### events: wall time", "iceberg/qfc", "| daily ", "Table properties: `sorted_by=ARRAY['ts']`")
                .doesNotContain("### changes", "hive/qfc", "NaN", "Infinity");
        assertThat(Files.readString(directory.resolve("chart.svg"))).contains("better qfc is than iceberg", "Events, wall time");
        assertThat(MoreFiles.listFiles(directory.resolve("qfc-tables/receipts"))).map(file -> file.getFileName().toString()).containsExactly("sf0_001.events");

        // Neither of these starts a server, which would have made its log anew
        Path log = directory.resolve("coordinator/server.log");
        Files.delete(log);
        Files.delete(report);
        assertThat(run(0, "--report")).isEmpty();
        assertThat(report).hasContent(saved);
        assertThat(run(0, settings, "--suite=events", "--resume")).isEmpty();
        assertThat(report).hasContent(saved);
        assertThat(log).doesNotExist();
    }

    /// Leaves out the queries on flights, whose data would have to be fetched.
    @Tag("long")
    @Test
    void testAnswersMatchIcebergOnThreeNodes()
            throws IOException
    {
        String queries = "--query=(?!flights|delay_by_hour|distance_histogram|reach).*";
        String suites = "--suite=dashboard,holdout,tpch,decode,qfc1,size,load";
        assertThat(run(0, suites, queries, "--catalogs=qfc,iceberg", "--scale=0.01", "--nodes=3", "--heap=1G", "--warmups=0", "--runs=1", "--jvm-option=-XX:TieredStopAtLevel=1")).isEmpty();
        assertThat(Files.readString(directory.resolve("report.md")))
                .contains("iceberg/qfc", "| q22 ", "| star ", "| debtors ", "segment cache off", "| qfc1_decode ", "qfc SMALL", "load: wall time")
                .doesNotContain("NaN", "Infinity");
        assertThat(Files.readString(directory.resolve("chart.svg"))).contains("better qfc is than iceberg", "TPC-H, wall time", "Bytes on disk").doesNotContain("NaN");
    }

    @Tag("long")
    @Test
    void testEventsAndStarMatchIcebergOnTwoNodes()
            throws IOException
    {
        String suites = "--suite=tools,star,events,clients,events_x10,events_declined,events_commits";
        assertThat(run(0, suites, "--catalogs=qfc,iceberg", "--scale=0.005", "--nodes=2", "--heap=1G", "--warmups=0", "--runs=1", "--jvm-option=-XX:TieredStopAtLevel=1")).isEmpty();
        assertThat(Files.readString(directory.resolve("report.md")))
                .contains("| p95_approx ", "| s4_3 ", "| 54 queries ", "events_x10: CPU", "events_declined: CPU", "After 7 commits", "fed/at once")
                .doesNotContain("NaN", "Infinity");
    }

    @Tag("long")
    @Test
    void testGrowthAndSoak()
            throws IOException
    {
        assertThat(run(0, "--suite=growth,soak,changes", "--query=(?!flights).*", "--catalogs=qfc", "--scale=0.003", "--heap=1G", "--warmups=0", "--runs=1", "--jvm-option=-XX:TieredStopAtLevel=1")).isEmpty();
        assertThat(Files.readString(directory.resolve("report.md")))
                .contains("300 files/100 files", "after 30 snapshots/first commit", "listing 3 tables", "live heap at 10/10", "| deleted_scan ")
                .doesNotContain("NaN", "Infinity");
    }

    @Test
    void testWrongOptions()
    {
        assertThat(run(1, "--suite=tpcds")).startsWith("qfc: there is no suite tpcds: choose from dashboard, ");
        assertThat(run(1, "--suite=tpch", "--query=q23")).isEqualTo("qfc: no query of the chosen suites is named q23");
        assertThat(run(1, "--catalogs=delta")).startsWith("qfc: there is no catalog delta");
        assertThat(run(1, "--suite=holdout", "--profile")).startsWith("qfc: suite holdout is never profiled");
        assertThat(run(1, "--runs=0")).contains("--runs at least 1");
        assertThat(run(1, "--report=../0123abc")).startsWith("qfc: no suite is saved for ../0123abc in ");
        assertThat(run(2, "--scale=large")).contains("Invalid value for option '--scale'");
        assertThat(directory).isEmptyDirectory();
    }

    @Test
    void testQueryNamesAreUniqueInEachSuite()
    {
        assertThat(Suite.all()).allSatisfy(suite -> assertThat(suite.queryNames()).isNotEmpty().doesNotContain("").doesNotHaveDuplicates());
    }

    private String run(int expectedExitCode, String... options)
    {
        return run(expectedExitCode, List.of(), options);
    }

    /// Returns the error message.
    private String run(int expectedExitCode, List<String> settings, String... options)
    {
        List<String> arguments = new ArrayList<>(settings);
        arguments.addAll(List.of(options));
        arguments.add("--dir=" + directory);
        StringWriter errors = new StringWriter();
        int exitCode = Commands.create(new BenchCommand()).setErr(new PrintWriter(errors, true)).execute(arguments.toArray(String[]::new));
        assertThat(exitCode).as(errors.toString()).isEqualTo(expectedExitCode);
        return errors.toString().strip();
    }
}
