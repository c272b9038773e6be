package io.qfc.benchmark.harness;

import com.google.common.io.MoreFiles;
import io.qfc.tools.console.Progress;
import io.qfc.tools.server.Checkout;
import io.qfc.tools.server.Jdk;
import io.qfc.tools.server.LocalServer;
import io.qfc.tools.server.ServerSettings;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;

import static com.google.common.io.RecursiveDeleteOption.ALLOW_INSECURE;

/// One real server that has every compared catalog, and the way queries are measured on it.
public final class Harness
        implements AutoCloseable
{
    /// Figures are of a query's first run unless a suite says otherwise, and rounds repeat their queries.
    private static final Map<String, String> FIRST_TIME = Map.of("qfc.result_cache_enabled", "false");

    private final Plan plan;
    private final LocalServer server;
    private final QueryClient client;
    private final Loader loader;
    /// How many profiles each suite has saved.
    private final Map<String, Integer> recordings = new HashMap<>();

    private Harness(Plan plan, LocalServer server, FlightsSource flights)
            throws SQLException
    {
        this.plan = plan;
        this.server = server;
        client = newClient(plan.schema());
        loader = new Loader(client, flights, plan);
        for (Catalog catalog : plan.catalogs()) {
            client.execute(catalog, "CREATE SCHEMA IF NOT EXISTS " + plan.schema());
        }
    }

    public static Harness start(Checkout checkout, Plan plan)
            throws IOException, InterruptedException, SQLException
    {
        Path configDirectory = Files.createDirectories(plan.directory().resolve("catalog"));
        MoreFiles.deleteDirectoryContents(configDirectory, ALLOW_INSECURE);
        FlightsSource flights = FlightsSource.in(plan.sourceDirectory());
        flights.catalog().install(configDirectory);
        Catalog.tpch(plan.sourceDirectory()).install(configDirectory);
        for (Catalog catalog : plan.catalogs()) {
            Catalog configured = catalog;
            if (catalog.isQfc()) {
                configured = catalog.withProperty("qfc.external-locations", flights.folder().toString()).withProperty("qfc.export-directory", plan.exportDirectory().toString());
            }
            configured.install(configDirectory);
        }

        List<String> jvmOptions = new ArrayList<>(plan.profile() ? Profiler.JVM_OPTIONS : List.of());
        jvmOptions.add("-Dcatalog.config-dir=" + configDirectory);
        jvmOptions.addAll(plan.jvmOptions());
        List<Path> plugins = List.of(checkout.pluginsOf("qfc-benchmark"));
        LocalServer server = LocalServer.start(new ServerSettings(checkout, plan.directory(), OptionalInt.of(0), plan.nodeCount(), jvmOptions, plugins));
        try {
            return new Harness(plan, server, flights);
        }
        catch (SQLException | RuntimeException e) {
            server.close();
            throw e;
        }
    }

    public Plan plan()
    {
        return plan;
    }

    public QueryClient client()
    {
        return client;
    }

    /// A further connection, which the caller closes.
    public QueryClient newClient(String schema)
            throws SQLException
    {
        Map<String, String> session = new HashMap<>(plan.catalogs().stream().anyMatch(Catalog::isQfc) ? FIRST_TIME : Map.of());
        session.putAll(plan.sessionProperties());
        return new QueryClient(server.endpoint(), schema, session);
    }

    /// The coordinator's heap that is still in use after a full collection.
    public long liveHeapBytes()
            throws IOException, InterruptedException
    {
        String histogram = Subprocess.run(plan.directory(), Jdk.tool("jcmd"), Long.toString(server.coordinatorPid()), "GC.class_histogram");
        // It ends in the total of all classes
        return Long.parseLong(histogram.substring(histogram.lastIndexOf(' ') + 1));
    }

    public Loader loader()
    {
        return loader;
    }

    /// Loads the tables that the queries name, then measures them.
    public Measurements loadAndMeasure(String suite, List<Query> queries, Rounds rounds, List<Catalog> catalogs)
            throws IOException, InterruptedException, SQLException
    {
        loader.loadFor(queries, catalogs);
        return measure(suite, queries, rounds, catalogs);
    }

    /// Each round runs every query in every catalog, the catalogs taking turns to go first,
    /// so that drift in the machine or the JIT falls on all alike. Every answer is checked.
    public Measurements measure(String suite, List<Query> queries, Rounds rounds)
            throws IOException, InterruptedException, SQLException
    {
        return measure(suite, queries, rounds, plan.catalogs());
    }

    /// Measures some of the plan's catalogs, each with its own session properties.
    public Measurements measure(String suite, List<Query> queries, Rounds rounds, List<Catalog> catalogs)
            throws IOException, InterruptedException, SQLException
    {
        return measure(suite, queries, rounds, catalogs, Optional.empty());
    }

    /// @param change runs in every catalog before each round, untimed
    public Measurements measure(String suite, List<Query> queries, Rounds rounds, List<Catalog> catalogs, Optional<String> change)
            throws IOException, InterruptedException, SQLException
    {
        Answers answers = new Answers();
        try (QueryClient session = newClient(plan.schema())) {
            catalogs.forEach(session::setSessionPropertiesOf);
            runRounds(session, suite + ": warm-up", rounds.warmups(), queries, catalogs, change, answers);
            startProfile(suite);
            Measurements measurements = runRounds(session, suite + ": run", rounds.runs(), queries, catalogs, change, answers);
            stopProfile(suite);
            return measurements;
        }
    }

    /// Does nothing unless the plan asks for profiles.
    public void startProfile(String suite)
            throws IOException, InterruptedException
    {
        if (plan.profile()) {
            new Profiler(server.coordinatorPid(), plan.directory(), suite).start();
        }
    }

    public void stopProfile(String suite)
            throws IOException, InterruptedException
    {
        if (plan.profile()) {
            new Profiler(server.coordinatorPid(), plan.directory(), suite).stop(recordings.merge(suite, 1, Integer::sum));
        }
    }

    @Override
    public void close()
            throws IOException, SQLException
    {
        try (server) {
            client.close();
        }
    }

    private static Measurements runRounds(QueryClient client, String label, int count, List<Query> queries, List<Catalog> compared, Optional<String> change, Answers standing)
            throws IOException, InterruptedException, SQLException
    {
        Measurements measurements = new Measurements(compared.stream().map(Catalog::name).toList());
        List<Catalog> catalogs = new ArrayList<>(compared);
        for (int round = 1; round <= count; round++) {
            try (var _ = new Progress("%s %s of %s".formatted(label, round, count))) {
                Answers answers = standing;
                if (change.isPresent()) {
                    for (Catalog catalog : catalogs) {
                        client.execute(catalog, change.orElseThrow());
                    }
                    answers = new Answers();
                }
                for (Query query : queries) {
                    for (Catalog catalog : catalogs) {
                        measurements.add(query.name(), catalog.name(), run(client, query, catalog, answers));
                    }
                }
            }
            Collections.rotate(catalogs, 1);
        }
        return measurements;
    }

    private static Cost run(QueryClient client, Query query, Catalog catalog, Answers answers)
            throws IOException, InterruptedException, SQLException
    {
        for (String statement : query.preparation()) {
            client.execute(catalog, statement);
        }
        QueryClient.Run run = client.measure(catalog, query.sql().apply(catalog));
        answers.check(query.answerName(), catalog.name(), run.result());
        return run.cost();
    }
}
