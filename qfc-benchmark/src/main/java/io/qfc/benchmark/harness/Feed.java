package io.qfc.benchmark.harness;

import com.google.common.math.Quantiles;
import io.qfc.tools.console.Progress;

import java.io.IOException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;

import static java.util.Objects.requireNonNull;

/// A table that was filled with the rows of [Table#EVENTS] by many small INSERTs, in time order.
///
/// @param insertMillis the wall time of each INSERT
public record Feed(List<Double> insertMillis)
{
    public Feed
    {
        insertMillis = List.copyOf(insertMillis);
    }

    /// Creates `table` in place of any of that name. The rows come from the catalog's own table of events,
    /// since the generator cannot start at a given row.
    public static Feed run(Harness harness, Catalog catalog, String table, int commits)
            throws IOException, InterruptedException, SQLException
    {
        harness.loader().load(catalog, Table.EVENTS);
        QueryClient client = harness.client();
        String events = Table.EVENTS.tableName();
        long lastId = (long) requireNonNull(client.execute(catalog, "SELECT max(id) FROM " + events).rows().getFirst().getFirst());
        long idsPerCommit = Math.ceilDiv(lastId + 1, commits);

        client.execute(catalog, "DROP TABLE IF EXISTS " + table);
        client.execute(catalog, catalog.createTableAs(table, "TABLE %s WITH NO DATA".formatted(events)));
        List<Double> insertMillis = new ArrayList<>();
        try (var _ = new Progress("Making %s commits to %s in %s".formatted(commits, table, catalog.name()))) {
            for (int commit = 0; commit < commits; commit++) {
                long firstId = commit * idsPerCommit;
                long start = System.nanoTime();
                client.execute(catalog, "INSERT INTO %s SELECT * FROM %s WHERE id >= %s AND id < %s".formatted(table, events, firstId, firstId + idsPerCommit));
                insertMillis.add((System.nanoTime() - start) / 1e6);
            }
        }
        return new Feed(insertMillis);
    }

    public double medianInsertMillis()
    {
        return Quantiles.median().compute(insertMillis);
    }
}
