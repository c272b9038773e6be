package io.qfc.benchmark.harness;

import com.google.common.io.MoreFiles;
import io.qfc.tools.console.Progress;
import io.qfc.tools.sql.Sql;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;

/// Loads a table into a catalog the first time it is needed.
///
/// A finished load leaves a receipt, which spares later runs the work. The receipt holds the number of bytes
/// by which the load grew the catalog's directory: the one measure of size that means the same in every connector.
public final class Loader
{
    private final QueryClient client;
    private final FlightsSource flights;
    private final Plan plan;

    Loader(QueryClient client, FlightsSource flights, Plan plan)
    {
        this.client = client;
        this.flights = flights;
        this.plan = plan;
    }

    /// A query for the table's rows that reads none of the compared catalogs.
    public String sourceQuery(Table table)
            throws IOException, InterruptedException, SQLException
    {
        if (table == Table.FLIGHTS) {
            flights.prepare(client);
        }
        return table.sourceQuery(plan.scale());
    }

    /// A query for the flights that reads their Parquet file with qfc itself.
    public String flightsWithoutHive()
            throws IOException, InterruptedException, SQLException
    {
        flights.prepare(client);
        return "SELECT * FROM TABLE(qfc.system.read_files(location => %s))".formatted(Sql.literal(flights.folder().toString()));
    }

    /// Returns the table's bytes on disk, metadata included.
    public long load(Catalog catalog, Table table)
            throws IOException, InterruptedException, SQLException
    {
        Path receipt = catalog.directory().resolve("receipts").resolve(plan.schema() + "." + table.tableName());
        if (Files.exists(receipt)) {
            return Long.parseLong(Files.readString(receipt));
        }
        String source = sourceQuery(table);
        long bytes = create(catalog, table.tableName(), source);
        MoreFiles.createParentDirectories(receipt);
        Files.writeString(receipt, Long.toString(bytes));
        return bytes;
    }

    /// Loads the tables that the queries name.
    public void loadFor(List<Query> queries, List<Catalog> catalogs)
            throws IOException, InterruptedException, SQLException
    {
        for (Catalog catalog : catalogs) {
            for (Query query : queries) {
                for (Table table : query.tables(catalog)) {
                    load(catalog, table);
                }
            }
        }
    }

    /// Creates a table in place of any of that name, and returns the bytes that this added to the catalog.
    public long create(Catalog catalog, String name, String query)
            throws IOException, SQLException
    {
        try (var _ = new Progress("Loading %s into %s".formatted(name, catalog.name()))) {
            client.execute(catalog, "DROP TABLE IF EXISTS " + name);
            long bytesBefore = bytesIn(catalog.directory());
            client.execute(catalog, catalog.createTableAs(name, query));
            return bytesIn(catalog.directory()) - bytesBefore;
        }
    }

    static long bytesIn(Path directory)
            throws IOException
    {
        long bytes = 0;
        for (Path path : MoreFiles.fileTraverser().breadthFirst(directory)) {
            bytes += Files.isRegularFile(path) ? Files.size(path) : 0;
        }
        return bytes;
    }
}
