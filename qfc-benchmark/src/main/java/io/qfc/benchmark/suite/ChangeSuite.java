package io.qfc.benchmark.suite;

import io.qfc.benchmark.harness.Catalog;
import io.qfc.benchmark.harness.Comparison;
import io.qfc.benchmark.harness.Cost;
import io.qfc.benchmark.harness.Harness;
import io.qfc.benchmark.harness.Query;
import io.qfc.benchmark.harness.Table;

import java.io.IOException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/// Tables that change: the latency of inserting one row, and scans of a table with a tenth of its rows deleted.
final class ChangeSuite
        implements Suite
{
    private static final String INSERT = "insert_row";
    private static final String SCRATCH_TABLE = "change_scratch";
    /// An insert is so short that it takes more rounds than a query to warm up and to measure.
    private static final int INSERTS_PER_ROUND = 10;
    private static final List<Query> SCANS = List.of(
            Query.of("deleted_scan", "SELECT sum(l_extendedprice), checksum(l_partkey), checksum(l_shipdate), checksum(l_shipmode) FROM " + SCRATCH_TABLE),
            Query.of("deleted_group", "SELECT l_returnflag, count(*), sum(l_quantity) FROM %s WHERE l_discount > 0.02 GROUP BY 1".formatted(SCRATCH_TABLE)));

    @Override
    public String name()
    {
        return "changes";
    }

    @Override
    public List<String> queryNames()
    {
        return Stream.concat(Stream.of(INSERT), SCANS.stream().map(Query::name)).toList();
    }

    @Override
    public List<Comparison> run(Harness harness)
            throws IOException, InterruptedException, SQLException
    {
        List<Comparison> comparisons = new ArrayList<>();
        if (harness.plan().selected().test(INSERT)) {
            comparisons.add(measureInsert(harness));
        }
        List<Query> scans = harness.plan().select(SCANS);
        List<Catalog> catalogs = harness.plan().catalogs().stream().filter(Catalog::deletesRows).toList();
        if (!scans.isEmpty() && !catalogs.isEmpty()) {
            comparisons.addAll(measureScans(harness, scans, catalogs));
        }
        dropScratch(harness);
        return comparisons;
    }

    private Comparison measureInsert(Harness harness)
            throws IOException, InterruptedException, SQLException
    {
        String row = "SELECT BIGINT '1' id, TIMESTAMP '2026-03-01 12:00:00.000000' ts, VARCHAR 'DE' country, 12.5e0 ms";
        dropScratch(harness);
        for (Catalog catalog : harness.plan().catalogs()) {
            harness.client().execute(catalog, catalog.createTableAs(SCRATCH_TABLE, row));
        }
        Query insert = Query.of(INSERT, "INSERT INTO %s %s".formatted(SCRATCH_TABLE, row));
        return harness.measure(INSERT, List.of(insert), harness.plan().rounds().times(INSERTS_PER_ROUND))
                .medians("changes: one-row INSERT, wall time, ms", Cost::wallMillis)
                .withHeadline(INSERT, "One-row INSERT, wall time");
    }

    /// The deleted rows are scattered, so that no file or zone is left whole or emptied.
    private List<Comparison> measureScans(Harness harness, List<Query> scans, List<Catalog> catalogs)
            throws IOException, InterruptedException, SQLException
    {
        dropScratch(harness);
        for (Catalog catalog : catalogs) {
            harness.loader().load(catalog, Table.LINEITEM);
            String columns = "SELECT l_partkey, l_quantity, l_extendedprice, l_discount, l_returnflag, l_shipdate, l_shipmode FROM lineitem";
            harness.client().execute(catalog, catalog.createTableAs(SCRATCH_TABLE, columns));
            harness.client().execute(catalog, "DELETE FROM %s WHERE l_partkey %% 10 = 0".formatted(SCRATCH_TABLE));
        }
        return harness.measure(name(), scans, harness.plan().rounds(), catalogs).wallAndCpu("changes, 10% of rows deleted");
    }

    private static void dropScratch(Harness harness)
            throws SQLException
    {
        for (Catalog catalog : harness.plan().catalogs()) {
            harness.client().execute(catalog, "DROP TABLE IF EXISTS " + SCRATCH_TABLE);
        }
    }
}
