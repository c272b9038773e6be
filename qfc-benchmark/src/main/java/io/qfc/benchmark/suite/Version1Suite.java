package io.qfc.benchmark.suite;

import io.qfc.benchmark.harness.Catalog;
import io.qfc.benchmark.harness.Comparison;
import io.qfc.benchmark.harness.Harness;
import io.qfc.benchmark.harness.Query;
import io.qfc.benchmark.harness.Table;
import io.qfc.tools.console.Progress;

import java.io.IOException;
import java.sql.SQLException;
import java.util.List;

/// Scans of `lineitem` in version 1 files. The peers hold the same rows in the same four types, in their usual formats.
final class Version1Suite
        implements Suite
{
    private static final String ROWS =
            """
            SELECT l_orderkey, l_partkey, CAST(l_quantity AS bigint) AS quantity, CAST(l_extendedprice AS double) AS price,
                l_returnflag = 'R' AS returned, CAST(l_shipdate AS varchar) AS shipdate, CAST(l_shipmode AS varchar) AS shipmode, CAST(l_comment AS varchar) AS comment
            FROM (%s)""";

    private static final List<Query> QUERIES = List.of(
            Query.of("qfc1_decode", "SELECT checksum(l_orderkey), checksum(l_partkey), checksum(quantity), checksum(price), checksum(returned), checksum(shipdate), checksum(shipmode), checksum(comment) FROM lineitem_simple"),
            Query.of("qfc1_lookup", "SELECT * FROM lineitem_simple WHERE l_orderkey = 4000"),
            Query.of("qfc1_filter", "SELECT count(*), sum(price) FROM lineitem_simple WHERE shipmode = 'AIR' AND quantity < 5"),
            Query.of("qfc1_group", "SELECT shipmode, returned, sum(quantity) FROM lineitem_simple GROUP BY 1, 2"));

    @Override
    public String name()
    {
        return "qfc1";
    }

    @Override
    public List<String> queryNames()
    {
        return QUERIES.stream().map(Query::name).toList();
    }

    @Override
    public List<Comparison> run(Harness harness)
            throws IOException, InterruptedException, SQLException
    {
        String rows = ROWS.formatted(harness.loader().sourceQuery(Table.LINEITEM));
        for (Catalog catalog : harness.plan().catalogs()) {
            try (var _ = new Progress("Loading lineitem_simple into " + catalog.name())) {
                harness.client().execute(catalog, "CREATE TABLE IF NOT EXISTS lineitem_simple %s AS %s".formatted(catalog.isQfc() ? "WITH (format_version = 1)" : "", rows));
            }
        }
        List<Query> selected = harness.plan().select(QUERIES);
        return harness.measure(name(), selected, harness.plan().rounds()).wallAndCpu(name());
    }
}
