package io.qfc.benchmark;

import io.qfc.benchmark.harness.Catalog;
import io.qfc.benchmark.harness.Plan;
import io.qfc.benchmark.harness.Rounds;
import io.qfc.benchmark.report.Settings;
import io.qfc.benchmark.suite.Suite;
import io.qfc.tools.console.CommandException;
import io.qfc.tools.server.Checkout;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

import static java.util.Objects.requireNonNullElseGet;
import static java.util.stream.Collectors.joining;

/// The options of `qfc bench`, and the plan they amount to.
final class BenchOptions
{
    /// A report is made to be passed on, so it leaves out the values of properties with such names.
    private static final Pattern SECRET = Pattern.compile("(?is)([^=]*(?:secret|password|token|credential|-key)[^=]*=).*");

    @Option(names = "--suite", split = ",", paramLabel = "NAME", completionCandidates = SuiteNames.class, description = "Of ${COMPLETION-CANDIDATES}. Default: all but clients*, events_*, tpch_joins, duckdb, read_files, growth and soak.")
    List<String> suiteNames = new ArrayList<>();

    @Option(names = "--query", split = ",", paramLabel = "PATTERN", description = "Only the queries, or tables, whose whole name matches: q6, 'lookup.*', lineitem.")
    List<Pattern> queryPatterns = new ArrayList<>();

    @Option(names = "--catalogs", split = ",", paramLabel = "NAME", defaultValue = "qfc,iceberg,hive", description = "Ratios are to the first. Default: ${DEFAULT-VALUE}.")
    List<String> catalogNames = new ArrayList<>();

    @Option(names = "--scale", paramLabel = "FACTOR", description = "TPC-H scale factor. Default: ${DEFAULT-VALUE}.")
    BigDecimal scale = BigDecimal.ONE;

    @Option(names = "--warmups", paramLabel = "N", description = "Rounds before measuring. Default: ${DEFAULT-VALUE}.")
    int warmups = 3;

    @Option(names = "--runs", paramLabel = "N", description = "Measured rounds. Default: ${DEFAULT-VALUE}.")
    int runs = 5;

    @Option(names = "--nodes", paramLabel = "N", description = "Server processes, the coordinator included. Default: ${DEFAULT-VALUE}.")
    int nodeCount = 1;

    @Option(names = "--heap", paramLabel = "SIZE", description = "Heap of each process. Default: ${DEFAULT-VALUE}.")
    String heap = "4G";

    @Option(names = "--jvm-option", paramLabel = "OPTION", description = "For the server; -Dname=value sets a property of Trino's.")
    List<String> jvmOptions = new ArrayList<>();

    @Option(names = "--qfc-property", paramLabel = "NAME=VALUE", description = "A property of the qfc catalog.")
    Map<String, String> qfcProperties = new LinkedHashMap<>();

    @Option(names = "--table-property", paramLabel = "NAME=SQL", description = "A property of the qfc tables.")
    Map<String, String> tableProperties = new LinkedHashMap<>();

    @Option(names = "--session", paramLabel = "NAME=VALUE", description = "A session property.")
    Map<String, String> sessionProperties = new LinkedHashMap<>();

    @Option(names = "--keep-qfc", description = "Reuse the qfc tables even if other sources or settings wrote them. The peers' tables are always reused.")
    boolean keepQfc;

    @Option(names = "--resume", description = "Skip the suites that are already saved for this commit and these settings.")
    boolean resume;

    @Option(names = "--report", arity = "0..1", paramLabel = "COMMIT", description = "Measure nothing, and report the saved suites of this commit or of the one given.")
    @Nullable
    String reportedRevision;

    @Option(names = "--profile", description = "Record each suite's measured rounds with Java Flight Recorder.")
    boolean profile;

    @Option(names = "--dir", paramLabel = "DIR", description = "Directory of the data, logs, report and profiles. Default: var/bench.")
    @Nullable
    Path directory;

    @Option(names = "--peer-dir", paramLabel = "DIR", description = "Keep the peers' tables and the fetched data here instead, to share them between checkouts.")
    @Nullable
    Path peerDirectory;

    static final class SuiteNames
            implements Iterable<String>
    {
        @Override
        public Iterator<String> iterator()
        {
            return Suite.all().stream().map(Suite::name).iterator();
        }
    }

    Plan plan(Checkout checkout)
    {
        Path own = requireNonNullElseGet(directory, () -> checkout.varDirectory().resolve("bench")).toAbsolutePath();
        Path peers = peerDirectory == null ? own : peerDirectory.toAbsolutePath();
        List<Catalog> catalogs = catalogNames.stream().distinct().map(name -> catalog(name, own, peers)).toList();
        List<String> serverOptions = new ArrayList<>(List.of("-Xms" + heap, "-Xmx" + heap));
        serverOptions.addAll(extraJvmOptions());
        return new Plan(own, peers.resolve("source"), catalogs, scale, this::isSelected, new Rounds(warmups, runs), nodeCount, serverOptions, sessionProperties, profile);
    }

    /// @param keptOtherTables whether the qfc tables were written by other sources or settings
    Settings settings(Plan plan, boolean keptOtherTables)
    {
        List<String> lines = new ArrayList<>();
        lines.add("Scale %s; catalogs: %s; nodes: %s; heap %s; %s cores (%s); Java %s. Medians; warm-ups: %s, runs: %s.".formatted(
                plan.scale().toPlainString(),
                String.join(", ", plan.catalogNames()),
                plan.nodeCount(),
                heap,
                Runtime.getRuntime().availableProcessors(),
                System.getProperty("os.arch"),
                Runtime.version(),
                plan.rounds().warmups(),
                plan.rounds().runs()));
        addLine(lines, "Only the queries", queryPatterns);
        addLine(lines, "JVM options", extraJvmOptions());
        addLine(lines, "Properties of qfc", new TreeMap<>(qfcProperties).entrySet());
        addLine(lines, "Table properties", new TreeMap<>(tableProperties).entrySet());
        addLine(lines, "Session properties", new TreeMap<>(sessionProperties).entrySet());
        if (profile) {
            lines.add("The server was being profiled.");
        }
        if (keptOtherTables) {
            lines.add("The qfc tables were kept from other sources or settings.");
        }
        return new Settings(plan.catalogNames(), String.join("\n", lines));
    }

    private static void addLine(List<String> lines, String label, Collection<?> values)
    {
        if (!values.isEmpty()) {
            lines.add(values.stream().map(value -> withoutSecret(value.toString())).collect(joining("`, `", label + ": `", "`.")));
        }
    }

    private static String withoutSecret(String setting)
    {
        Matcher secret = SECRET.matcher(setting);
        return secret.matches() ? secret.group(1) + "***" : setting;
    }

    private List<String> extraJvmOptions()
    {
        List<String> options = new ArrayList<>();
        suites().forEach(suite -> options.addAll(suite.serverOptions()));
        options.addAll(jvmOptions);
        return options;
    }

    List<Suite> suites()
    {
        List<Suite> all = Suite.all();
        for (String name : suiteNames) {
            if (all.stream().noneMatch(suite -> suite.name().equals(name))) {
                throw new CommandException("there is no suite %s: choose from %s".formatted(name, String.join(", ", new SuiteNames())));
            }
        }
        List<Suite> chosen = all.stream()
                .filter(suite -> suiteNames.isEmpty() ? suite.runsByDefault() && (!profile || suite.mayBeProfiled()) : suiteNames.contains(suite.name()))
                .filter(suite -> suite.queryNames().stream().anyMatch(this::isSelected))
                .toList();
        for (Suite suite : chosen) {
            if (profile && !suite.mayBeProfiled()) {
                throw new CommandException("suite %s is never profiled, so that nothing is tuned for it".formatted(suite.name()));
            }
        }
        for (Pattern pattern : queryPatterns) {
            if (chosen.stream().flatMap(suite -> suite.queryNames().stream()).noneMatch(pattern.asMatchPredicate())) {
                throw new CommandException("no query of the chosen suites is named " + pattern);
            }
        }
        return chosen;
    }

    private boolean isSelected(String queryName)
    {
        return queryPatterns.isEmpty() || queryPatterns.stream().anyMatch(pattern -> pattern.matcher(queryName).matches());
    }

    private Catalog catalog(String name, Path own, Path peers)
    {
        return switch (name) {
            case "qfc" -> Catalog.qfc(own.resolve("qfc-tables"), qfcProperties, tableProperties);
            case "iceberg" -> Catalog.iceberg(peers.resolve("iceberg-tables"));
            case "hive" -> Catalog.hive(name, peers.resolve("hive-tables"));
            default -> throw new CommandException("there is no catalog %s: choose from qfc, iceberg, hive".formatted(name));
        };
    }
}
