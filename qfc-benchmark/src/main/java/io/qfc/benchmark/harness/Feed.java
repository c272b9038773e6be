package io.qfc.benchmark.harness;

import com.google.common.math.Quantiles;
import io.qfc.tools.console.Progress;

import java.io.IOException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;

import static java.util.Objects.requireNonNull;

/// Fills a table with the rows of [Table#EVENTS] by many small INSERTs, in time order. The rows come from the catalog's own
/// table of events, since the generator cannot start at a given row.
public record Feed(Catalog catalog, String table, int commits, long idsPerCommit)
{
    /// Creates `table` empty, in place of any of that name.
    public static Feed create(Harness harness, Catalog catalog, String table, int commits)
            throws IOException, InterruptedException, SQLException
    {
        harness.loader().load(catalog, Table.EVENTS);
        QueryClient client = harness.client();
        long lastId = (long) requireNonNull(client.execute(catalog, "SELECT max(id) FROM " + Table.EVENTS.tableName()).rows().getFirst().getFirst());
        client.execute(catalog, "DROP TABLE IF EXISTS " + table);
        client.execute(catalog, catalog.createTableAs(table, "TABLE %s WITH NO DATA".formatted(Table.EVENTS.tableName())));
        return new Feed(catalog, table, commits, Math.ceilDiv(lastId + 1, commits));
    }

    /// @param commit counted from zero
    public String insert(int commit)
    {
        long firstId = commit * idsPerCommit;
        return "INSERT INTO %s SELECT * FROM %s WHERE id >= %s AND id < %s".formatted(table, Table.EVENTS.tableName(), firstId, firstId + idsPerCommit);
    }

    /// Makes all the commits, one after another.
    ///
    /// @return the median wall time of an INSERT, in milliseconds
    public double run(QueryClient client)
            throws SQLException
    {
        List<Double> insertMillis = new ArrayList<>();
        try (var _ = new Progress("Making %s commits to %s in %s".formatted(commits, table, catalog.name()))) {
            for (int commit = 0; commit < commits; commit++) {
                long start = System.nanoTime();
                client.execute(catalog, insert(commit));
                insertMillis.add((System.nanoTime() - start) / 1e6);
            }
        }
        return Quantiles.median().compute(insertMillis);
    }
}
