package io.qfc.benchmark.harness;

import io.qfc.tools.console.Progress;
import io.qfc.tools.sql.Sql;
import io.qfc.tools.sql.SqlResult;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.EnumSet;
import java.util.Set;

/// DuckDB in the benchmark's own process, with copies of qfc's tables in its own format. It shows what the machine can do without Trino.
public final class DuckDb
        implements AutoCloseable
{
    private final Harness harness;
    private final Connection connection;
    private final Set<Table> copied = EnumSet.noneOf(Table.class);

    public DuckDb(Harness harness)
            throws IOException, SQLException
    {
        this.harness = harness;
        Path database = harness.plan().directory().resolve("peer.duckdb");
        Files.deleteIfExists(database);
        this.connection = DriverManager.getConnection("jdbc:duckdb:" + database);
        // All that is needed is built in, and nothing may be downloaded.
        SqlResult.execute(connection, "SET autoinstall_known_extensions = false");
        SqlResult.execute(connection, "SET TimeZone = 'UTC'");
    }

    /// Copies a table from qfc, unless that has been done.
    public void copy(Table table)
            throws IOException, InterruptedException, SQLException
    {
        if (!copied.add(table)) {
            return;
        }
        Catalog qfc = harness.plan().qfc();
        harness.loader().load(qfc, table);
        Path file = harness.plan().exportDirectory().resolve(table.tableName() + ".parquet");
        try (var _ = new Progress("Copying %s to DuckDB".formatted(table.tableName()))) {
            harness.client().execute(qfc, "ALTER TABLE %s EXECUTE export_parquet(file_name => '%s')".formatted(table.tableName(), file.getFileName()));
            SqlResult.execute(connection, "CREATE TABLE %s AS FROM read_parquet(%s)".formatted(table.tableName(), Sql.literal(file.toString())));
            SqlResult.execute(connection, "CHECKPOINT");
        }
        finally {
            Files.deleteIfExists(file);
        }
    }

    public SqlResult execute(String sql)
            throws SQLException
    {
        return SqlResult.execute(connection, sql);
    }

    @Override
    public void close()
            throws SQLException
    {
        connection.close();
    }
}
