package io.qfc.benchmark;

import com.google.common.base.Stopwatch;
import com.google.common.collect.Lists;
import io.qfc.benchmark.harness.Catalog;
import io.qfc.benchmark.harness.Comparison;
import io.qfc.benchmark.harness.Figures;
import io.qfc.benchmark.harness.Harness;
import io.qfc.benchmark.harness.Plan;
import io.qfc.benchmark.report.Report;
import io.qfc.benchmark.report.ResultStore;
import io.qfc.benchmark.report.Revision;
import io.qfc.benchmark.report.Settings;
import io.qfc.benchmark.report.SuiteResult;
import io.qfc.benchmark.suite.Suite;
import io.qfc.tools.console.Commands;
import io.qfc.tools.console.Escapes;
import io.qfc.tools.server.Checkout;
import io.qfc.tools.server.ServerLock;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

import java.io.IOException;
import java.sql.SQLException;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;

import static com.google.common.collect.ImmutableSet.toImmutableSet;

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
        Revision revision = Revision.of(checkout.root());
        ResultStore results = new ResultStore(plan.directory().resolve("results"));

        String reported = options.reportedRevision;
        if (reported == null) {
            measure(checkout, plan, revision, results);
        }
        Report report = reportOf(results, reported == null || reported.isEmpty() ? revision.id() : reported);
        if (reported != null) {
            System.out.println(Escapes.lines(report.toMarkdown()));
        }
        System.err.println("The report is " + report.writeTo(plan.directory()));
        return ExitCode.OK;
    }

    private void measure(Checkout checkout, Plan plan, Revision revision, ResultStore results)
            throws IOException, InterruptedException, SQLException
    {
        boolean keptOtherTables = prepareQfcTables(plan, revision);
        Settings settings = options.settings(plan, keptOtherTables);
        List<Suite> suites = new ArrayList<>();
        for (Suite suite : options.suites()) {
            if (options.resume && results.contains(revision, settings, suite.name())) {
                System.err.printf("Suite %s is already saved%n", suite.name());
            }
            else {
                suites.add(suite);
            }
        }
        if (suites.isEmpty()) {
            return;
        }

        try (Harness harness = Harness.start(checkout, plan)) {
            System.out.println(settings.description() + "\n");
            for (Suite suite : suites) {
                Stopwatch stopwatch = Stopwatch.createStarted();
                List<Figures> tables = suite.run(harness).stream().map(Comparison::figures).toList();
                String finishedAt = Instant.now().truncatedTo(ChronoUnit.SECONDS).toString();
                results.save(new SuiteResult(suite.name(), revision, settings, finishedAt, stopwatch.elapsed().toSeconds(), tables));
                tables.forEach(table -> System.out.println(table.toMarkdown()));
                // The next suite may fail, or be interrupted
                reportOf(results, revision.id()).writeTo(plan.directory());
            }
        }
    }

    /// Returns whether tables remain that other sources or settings have written.
    private boolean prepareQfcTables(Plan plan, Revision revision)
            throws IOException
    {
        // The lock also refuses a run whose directory another is using, before anything there is touched
        try (var _ = ServerLock.acquire(plan.directory())) {
            if (plan.catalogs().stream().noneMatch(Catalog::isQfc)) {
                return false;
            }
            QfcTables tables = QfcTables.of(plan, revision);
            tables.prepare(options.keepQfc);
            return tables.areOfOtherWriter();
        }
    }

    private static Report reportOf(ResultStore results, String revision)
            throws IOException
    {
        List<Suite> suites = Suite.all();
        Set<String> reusing = suites.stream().filter(Suite::reusesResults).map(Suite::name).collect(toImmutableSet());
        return new Report(results.load(revision), Lists.transform(suites, Suite::name), reusing);
    }
}
