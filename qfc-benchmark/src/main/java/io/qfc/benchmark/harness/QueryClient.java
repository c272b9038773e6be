package io.qfc.benchmark.harness;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import io.qfc.tools.console.CommandException;
import io.qfc.tools.server.Endpoint;
import io.qfc.tools.sql.SqlResult;
import io.trino.jdbc.TrinoConnection;
import io.trino.jdbc.TrinoStatement;

import java.io.IOException;
import java.io.InputStream;
import java.net.Proxy;
import java.net.URLConnection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;

/// One JDBC connection, on which statements run in the benchmark's schema of any catalog. Not thread-safe.
public final class QueryClient
        implements AutoCloseable
{
    private static final JsonMapper JSON = new JsonMapper();
    private static final Duration STATISTICS_TIMEOUT = Duration.ofMinutes(1);

    private final Endpoint server;
    private final TrinoConnection connection;

    public record Run(SqlResult result, Cost cost) {}

    QueryClient(Endpoint server, String schema, Map<String, String> sessionProperties)
            throws SQLException
    {
        this.server = server;
        connection = server.connect("system", schema).unwrap(TrinoConnection.class);
        sessionProperties.forEach(connection::setSessionProperty);
    }

    public void setSessionPropertiesOf(Catalog catalog)
    {
        catalog.sessionProperties().forEach((name, value) -> connection.setSessionProperty(catalog.name() + "." + name, value));
    }

    public SqlResult execute(Catalog catalog, String sql)
            throws SQLException
    {
        try (Statement statement = connection.createStatement()) {
            return execute(statement, catalog, sql);
        }
    }

    public Run measure(Catalog catalog, String sql)
            throws IOException, InterruptedException, SQLException
    {
        try (Statement statement = connection.createStatement()) {
            AtomicReference<String> queryId = new AtomicReference<>("");
            statement.unwrap(TrinoStatement.class).setProgressMonitor(progress -> queryId.set(progress.getQueryId()));
            long start = System.nanoTime();
            SqlResult result = execute(statement, catalog, sql);
            double wallMillis = (System.nanoTime() - start) / 1e6;
            return new Run(result, Cost.of(wallMillis, finalStatistics("/v1/query/" + queryId.get())));
        }
    }

    @Override
    public void close()
            throws SQLException
    {
        connection.close();
    }

    private SqlResult execute(Statement statement, Catalog catalog, String sql)
            throws SQLException
    {
        connection.setCatalog(catalog.name());
        try {
            return SqlResult.execute(statement, sql);
        }
        catch (SQLException e) {
            throw new SQLException("%s%nin catalog %s: %s".formatted(e.getMessage(), catalog.name(), sql), e);
        }
    }

    /// Tasks report their last figures a moment after the client has its last row.
    private JsonNode finalStatistics(String path)
            throws IOException, InterruptedException
    {
        Instant deadline = Instant.now().plus(STATISTICS_TIMEOUT);
        while (Instant.now().isBefore(deadline)) {
            Thread.sleep(5);
            URLConnection request = server.uri().resolve(path).toURL().openConnection(Proxy.NO_PROXY);
            request.setRequestProperty("X-Trino-User", Endpoint.USER);
            request.setRequestProperty("Accept", "application/json");
            try (InputStream response = request.getInputStream()) {
                JsonNode query = JSON.readTree(response);
                if (query.required("finalQueryInfo").asBoolean()) {
                    return query.required("queryStats");
                }
            }
        }
        throw new CommandException("Trino gave no final statistics at " + path);
    }
}
