package io.qfc.benchmark;

import com.google.common.io.MoreFiles;
import io.qfc.benchmark.harness.Catalog;
import io.qfc.benchmark.harness.Chart;
import io.qfc.benchmark.harness.Comparison;
import io.qfc.benchmark.harness.Harness;
import io.qfc.benchmark.harness.Plan;
import io.qfc.benchmark.suite.Suite;
import io.qfc.tools.console.Commands;
import io.qfc.tools.server.Checkout;
import io.qfc.tools.server.ServerLock;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;

import static com.google.common.io.RecursiveDeleteOption.ALLOW_INSECURE;

@Command(
        name = "qfc bench",
        description = "Measure qfc beside Iceberg (Parquet, zstd) and Hive (ORC, zstd) in one real server. Fails if their answers differ.",
        sortOptions = false,
        abbreviateSynopsis = true,
        subcommands = KernelsCommand.class)
public final class BenchCommand
        implements Callable<Integer>
{
    @Mixin
    BenchOptions options = new BenchOptions();

    @Option(names = {"-h", "--help"}, usageHelp = true, description = "Show this help.")
    boolean help;

    public static void main(String[] args)
    {
        System.exit(Commands.create(new BenchCommand()).execute(args));
    }

    @Override
    public Integer call()
            throws IOException, InterruptedException, SQLException
    {
        Checkout checkout = Checkout.current();
        Plan plan = options.plan(checkout);
        List<Suite> suites = options.suites();
        clearQfcTables(plan);

        Path reportFile = plan.directory().resolve("report.md");
        List<Comparison> comparisons = new ArrayList<>();
        try (Harness harness = Harness.start(checkout, plan); Writer report = Files.newBufferedWriter(reportFile)) {
            print(report, describe(plan));
            for (Suite suite : suites) {
                for (Comparison comparison : suite.run(harness)) {
                    print(report, comparison.toMarkdown());
                    comparisons.add(comparison);
                }
            }
        }
        Path chartFile = plan.directory().resolve("chart.svg");
        Files.deleteIfExists(chartFile);
        Optional<String> chart = Chart.draw(plan.catalogNames(), comparisons);
        if (chart.isPresent()) {
            Files.writeString(chartFile, chart.orElseThrow());
        }
        System.err.println("The report is " + reportFile);
        return ExitCode.OK;
    }

    /// Tables written by an earlier build would hide what has changed in the writer.
    private void clearQfcTables(Plan plan)
            throws IOException
    {
        // The lock also refuses a run whose directory another is using, before anything there is touched
        try (var _ = ServerLock.acquire(plan.directory())) {
            for (Catalog catalog : plan.catalogs()) {
                if (catalog.isQfc() && !options.keepQfc && Files.exists(catalog.directory())) {
                    MoreFiles.deleteRecursively(catalog.directory(), ALLOW_INSECURE);
                }
            }
        }
    }

    private String describe(Plan plan)
    {
        return "Scale %s; nodes: %s; heap %s; %s cores (%s); Java %s. Medians; warm-ups: %s, runs: %s.\n".formatted(
                plan.scale().toPlainString(),
                plan.nodeCount(),
                options.heap,
                Runtime.getRuntime().availableProcessors(),
                System.getProperty("os.arch"),
                Runtime.version(),
                plan.rounds().warmups(),
                plan.rounds().runs());
    }

    private static void print(Writer report, String text)
            throws IOException
    {
        System.out.println(text);
        report.append(text).append('\n').flush();
    }
}
