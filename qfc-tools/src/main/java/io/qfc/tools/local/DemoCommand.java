package io.qfc.tools.local;

import com.google.common.base.CharMatcher;
import com.google.common.base.Stopwatch;
import io.qfc.tools.console.Progress;
import io.qfc.tools.server.Endpoint;
import io.qfc.tools.server.ServerSettings;
import io.qfc.tools.sql.SqlResult;
import io.qfc.tools.sql.SqlScript;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.regex.Pattern;

import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;
import static java.util.stream.Collectors.joining;

@Command(name = "demo", description = "Load TPC-H data, show a tour, and open the Trino CLI.")
public final class DemoCommand
        implements Callable<Integer>
{
    private static final String SCHEMA = "demo";
    private static final List<String> TABLES = List.of("region", "nation", "supplier", "customer", "part", "partsupp", "orders", "lineitem");
    private static final Pattern OPERATOR = Pattern.compile("^\\W*[A-Z]\\w+\\[");

    @Mixin
    ServerOptions options = new ServerOptions();

    @Override
    public Integer call()
            throws IOException, InterruptedException, SQLException
    {
        return options.withServer(server -> {
            copySample(options.settings());
            return run(server);
        });
    }

    /// The server reads files only from its own folder for them.
    private static void copySample(ServerSettings settings)
            throws IOException
    {
        Path folder = Files.createDirectories(settings.varDirectory().resolve("files").resolve(SCHEMA));
        Files.copy(settings.checkout().root().resolve("test-resources/samples/sales.csv"), folder.resolve("sales.csv"), REPLACE_EXISTING);
    }

    private static int run(Endpoint server)
            throws IOException, InterruptedException, SQLException
    {
        try (Connection connection = server.connect("qfc", SCHEMA)) {
            load(connection);
            tour(connection);
        }
        if (!TrinoCli.hasTerminal()) {
            System.out.printf("%nThe tables stay in qfc.%1$s. Query them with: bin/qfc sql --schema %1$s%n", SCHEMA);
            return ExitCode.OK;
        }
        System.out.printf("%nYour turn: try SHOW TABLES; and leave with quit. The tables stay in qfc.%s.%n", SCHEMA);
        return TrinoCli.run(server, List.of("--schema", SCHEMA));
    }

    private static void load(Connection connection)
            throws SQLException
    {
        try (var _ = new Progress("Loading TPC-H at scale 0.1 into qfc." + SCHEMA)) {
            SqlResult.execute(connection, "CREATE SCHEMA IF NOT EXISTS " + SCHEMA);
            for (String table : TABLES) {
                SqlResult.execute(connection, "CREATE TABLE IF NOT EXISTS %1$s AS SELECT * FROM tpch.\"sf0.1\".%1$s".formatted(table));
            }
        }
    }

    private static void tour(Connection connection)
            throws SQLException
    {
        // Each query runs again, which would otherwise measure only the cache.
        SqlResult.execute(connection, "SET SESSION qfc.result_cache_enabled = false");
        for (SqlScript.Entry step : SqlScript.read(DemoCommand.class, "tour.sql")) {
            if (!step.title().isEmpty()) {
                System.out.printf("%n-- %s%n", step.title());
            }
            System.out.println(step.sql() + ";");
            Stopwatch stopwatch = Stopwatch.createStarted();
            SqlResult result = SqlResult.execute(connection, step.sql());
            if (step.sql().startsWith("EXPLAIN")) {
                System.out.printf("%n%s%n", operatorsOf(String.valueOf(result.rows().getFirst().getFirst())));
            }
            else if (result.isQuery()) {
                long firstMillis = stopwatch.elapsed().toMillis();
                stopwatch.reset().start();
                SqlResult.execute(connection, step.sql());
                System.out.printf("%n%s%n(%s ms, and %s ms once Trino has compiled the query)%n", result.toTable(), firstMillis, stopwatch.elapsed().toMillis());
            }
        }
    }

    /// A plan without the lines of detail beneath each operator.
    private static String operatorsOf(String plan)
    {
        return plan.lines().filter(OPERATOR.asPredicate()).map(line -> "  " + CharMatcher.inRange('A', 'Z').negate().trimLeadingFrom(line)).collect(joining("\n"));
    }
}
