package io.qfc.plugin.read.aggregate;

import com.google.common.collect.Streams;
import com.google.inject.Inject;
import io.qfc.metastore.table.Snapshot;
import io.qfc.metastore.table.Table;
import io.qfc.plugin.AbstractQfcTest;
import io.qfc.plugin.CatalogSetup;
import io.qfc.plugin.QfcQueryRunner;
import io.qfc.plugin.ScanReport;
import io.qfc.plugin.config.ScanConfig;
import io.qfc.plugin.config.ScanSessionProperties;
import io.qfc.plugin.expression.CompiledAggregation;
import io.qfc.plugin.plan.AggregationInput;
import io.qfc.plugin.plan.Plan;
import io.qfc.plugin.plan.ProvenTerms;
import io.qfc.plugin.plan.QfcColumnHandle;
import io.qfc.plugin.plan.SplitWork;
import io.qfc.plugin.plan.TableReference;
import io.qfc.plugin.read.DynamicFilterFeed;
import io.qfc.plugin.read.ReadOptions;
import io.qfc.plugin.read.ScanMetrics;
import io.qfc.plugin.read.SnapshotScan;
import io.qfc.plugin.read.TableScanFactory;
import io.qfc.plugin.transaction.TableFiles;
import io.trino.Session;
import io.trino.spi.connector.ConnectorSession;
import io.trino.spi.connector.DynamicFilter;
import io.trino.spi.connector.SchemaTableName;
import io.trino.spi.metrics.Count;
import io.trino.testing.TestingConnectorSession;
import io.trino.tpch.TpchTable;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

import java.util.ArrayDeque;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;

import static io.trino.spi.StandardErrorCode.DIVISION_BY_ZERO;
import static io.trino.spi.StandardErrorCode.NUMERIC_VALUE_OUT_OF_RANGE;
import static io.trino.spi.type.BigintType.BIGINT;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

final class TestAggregationPushdown
        extends AbstractQfcTest
{
    private static final int ROWS = 600_000;
    private static final String NUMBERS = "(SELECT a * 1000 + b AS id FROM UNNEST(sequence(0, %s)) x(a), UNNEST(sequence(0, 999)) y(b))";

    private final AtomicReference<TableScanFactory> scans = new AtomicReference<>();

    @Override
    protected void configure(CatalogSetup catalogs)
    {
        catalogs.setTpchTables(List.of(TpchTable.NATION))
                .setConnectorExtension(binder -> binder.requestInjection(new Object()
                {
                    @Inject
                    public void capture(TableScanFactory tableScans)
                    {
                        scans.set(tableScans);
                    }
                }));
    }

    @BeforeAll
    void createTables()
    {
        computeActual(
                """
                CREATE TABLE items AS SELECT orderkey, linenumber, returnflag, linestatus, shipmode, shipdate, comment, CAST(shipdate AS timestamp(3)) + INTERVAL '1' MINUTE * partkey AS shipped,
                    CAST(quantity AS decimal(12, 2)) quantity, CAST(extendedprice AS decimal(12, 2)) price, CAST(discount AS decimal(12, 2)) discount, CAST(tax AS decimal(12, 2)) tax, quantity AS weight
                FROM tpch.tiny.lineitem""");
        computeActual("CREATE TABLE numbers WITH (sorted_by = ARRAY['id']) AS SELECT id, CAST(id AS integer) AS small, id * id % 1000003 AS noise, id % 7 AS seven FROM " + NUMBERS.formatted(ROWS / 1000 - 1));
    }

    @Test
    void testMetadataAnswersReadNoData()
    {
        for (String sql : List.of(
                "SELECT count(*) FROM items",
                "SELECT min(shipdate), max(shipdate), count(comment), max(shipmode), min(weight) FROM items",
                "SELECT sum(price), avg(quantity), sum(linenumber), avg(linenumber) FROM items",
                "SELECT count(*), max(year(shipdate)) FROM items WHERE orderkey > 0",
                "SELECT count(*), sum(price) FROM items WHERE orderkey < 0")) {
            assertThat(assertPushed(sql).bytesRead()).as(sql).isZero();
        }
    }

    @Test
    void testOnlyTheFilesConcernedAreRead()
    {
        computeActual("CREATE TABLE sales (day date, amount integer, note varchar)");
        for (int day = 1; day <= 3; day++) {
            computeActual("INSERT INTO sales SELECT DATE '2024-01-0%1$s', CAST(id AS integer), IF(%1$s = 3, rpad('z', 500, 'z'), 'a') FROM %2$s".formatted(day, NUMBERS.formatted(0)));
        }
        String byDay = "SELECT day, count(*), sum(amount), min(amount) FROM sales GROUP BY day";
        assertThat(assertPushed(byDay).bytesRead()).isZero();
        assertThat(assertPushed("SELECT count(DISTINCT day), count(*) FROM sales").bytesRead()).isZero();
        // The last file's bounds are shortened
        assertThat(assertPushed("SELECT max(note) FROM sales").metric(ScanMetrics.FILES_SKIPPED)).isEqualTo(2);

        assertUpdate("DELETE FROM sales WHERE day = DATE '2024-01-02' AND amount % 10 = 0", 100);
        assertThat(assertPushed("SELECT day, count(*) FROM sales GROUP BY day").bytesRead()).isZero();
        assertThat(assertPushed(byDay).metric(ScanMetrics.FILES_SKIPPED)).isEqualTo(2);
    }

    @Test
    void testWholeZonesComeFromStatistics()
    {
        String sql = "SELECT count(*), sum(price), max(shipdate) FROM items WHERE orderkey > 5";
        assertPushed(sql);
        long bytesRead = assertPushed("SELECT sum(noise), min(small) FROM numbers WHERE id >= 8192").bytesRead();
        assertThat(bytesRead).isLessThan(assertPushed("SELECT sum(noise * 2), min(small) FROM numbers WHERE id >= 8192").bytesRead() / 10);
    }

    @Test
    void testDashboardQueriesLeaveNoAggregation()
    {
        assertPushed("SELECT shipmode, count(*), sum(quantity) FROM items GROUP BY 1 ORDER BY 1");
        assertPushed("SELECT date_trunc('month', shipdate), sum(price) FROM items WHERE returnflag = 'R' GROUP BY 1 ORDER BY 1");
        assertPushed("SELECT DISTINCT shipmode FROM items ORDER BY 1");
        assertPushed("SELECT shipmode, count(*), avg(linenumber) FROM items GROUP BY 1 ORDER BY 2 DESC, 1 LIMIT 3");
        assertPushed("SELECT CAST(shipped AS date), count(*), max(linenumber) FROM items WHERE shipmode = 'AIR' GROUP BY 1 ORDER BY 1");
        assertPushed("SELECT shipmode, returnflag, count(*) FROM items WHERE shipped >= TIMESTAMP '1995-03-05' AND linenumber > 2 GROUP BY 1, 2 ORDER BY 3 DESC, 1, 2 LIMIT 10");
        assertPushed("SELECT year(shipped), hour(shipped), count(DISTINCT orderkey), count(DISTINCT shipmode), min(comment) FROM items GROUP BY 1, 2");
    }

    @Test
    void testArithmeticIsPushed()
    {
        assertPushed(
                """
                SELECT returnflag, linestatus, sum(quantity), sum(price), sum(price * (1 - discount)), sum(price * (1 - discount) * (1 + tax)), avg(quantity), avg(discount), count(*)
                FROM items WHERE shipdate <= DATE '1998-12-01' - INTERVAL '90' DAY GROUP BY 1, 2 ORDER BY 1, 2""");
        assertPushed("SELECT sum(price * discount) FROM items WHERE shipdate >= DATE '1994-01-01' AND discount BETWEEN 0.05 AND 0.07 AND quantity < 24");
        assertPushed("SELECT orderkey % 3, sum(orderkey / linenumber), avg(price * linenumber), min(-price), max(weight / linenumber - tax), sum(weight * 2) FROM items WHERE price * discount > 9 GROUP BY 1");
        assertThat(plan(getSession(), "SELECT shipmode, sum(price * (1 - discount)) FROM items WHERE tax > 0 GROUP BY 1"))
                .contains("WHERE tax > 0.00 GROUP BY shipmode AGGREGATE sum((price * (1 - discount)))");
    }

    @Test
    void testWhatMayFailStaysWithTheEngine()
    {
        assertAgrees("SELECT sum(CASE WHEN seven <> 0 THEN id / seven END), count(IF(small < 1000, small * small)) FROM numbers WHERE id < 1000");
        assertThat(query("SELECT sum(id / seven) FROM numbers")).failure().hasErrorCode(DIVISION_BY_ZERO);
        assertThat(query("SELECT sum(small * small) FROM numbers")).failure().hasErrorCode(NUMERIC_VALUE_OUT_OF_RANGE);
        assertThat(query("SELECT count(*) FROM numbers WHERE CAST(id AS smallint) + seven > 0")).failure().hasErrorCode(NUMERIC_VALUE_OUT_OF_RANGE);
    }

    @Test
    void testOverflowOfTheTotal()
    {
        String sql = "SELECT sum(id * 1000000000000) FROM numbers";
        assertThat(plan(getSession(), sql)).doesNotContain("Aggregate[");
        assertThat(query(sql)).failure().hasErrorCode(NUMERIC_VALUE_OUT_OF_RANGE).hasMessageContaining("bigint addition overflow");
    }

    @Test
    void testJoinOfIntegerToBigintStillPrunes()
    {
        String sql = "SELECT name, seven FROM numbers JOIN nation ON small = nationkey WHERE regionkey = 1";
        assertThat(assertAgrees(sql).rowsSkipped()).isGreaterThan(ROWS - 10_000);

        Session engineJoins = with("join_pushdown_enabled", "false");
        ScanReport report = ScanReport.of(getQueryRunner(), engineJoins, sql);
        assertThat(report.rowsSkipped()).isGreaterThan(ROWS - 10_000);
        assertThat(report.rowsReturned()).isEqualTo(5 + 5);
        assertThat(plan(engineJoins, sql)).contains("CAST(small AS bigint)").doesNotContain("rows: ?");
    }

    @Test
    void testLaterFiltersAndLimitsApplyToTheGroups()
    {
        assertPushed("SELECT shipmode, count(*) FROM items GROUP BY 1 HAVING count(*) > 8600");
        assertThat(assertPushed("SELECT orderkey, sum(price) FROM items GROUP BY 1 ORDER BY 2 DESC, 1 LIMIT 4").rowsReturned()).isEqualTo(4);
        assertPushed("SELECT count(*) FROM items HAVING count(*) < 0");
        assertThat(query("SELECT DISTINCT c FROM (SELECT count(*) AS c FROM numbers GROUP BY id / 1000 LIMIT 3)")).matches("VALUES BIGINT '1000'");
        assertAgrees("SELECT name, c FROM nation JOIN (SELECT count(*) / 4000 AS k, count(*) AS c FROM items GROUP BY linenumber) ON k = nationkey");

        ScanReport joined = assertAgrees("SELECT name, total FROM (SELECT id / 1000 AS k, sum(seven) AS total FROM numbers GROUP BY 1) JOIN nation ON k = nationkey WHERE regionkey = 1");
        assertThat(joined.rowsReturned()).isEqualTo(5 + 5);
    }

    @Test
    void testDistinctWithLimitStopsEarly()
    {
        ScanReport limited = ScanReport.of(getQueryRunner(), getSession(), "SELECT DISTINCT seven FROM numbers LIMIT 3");
        assertThat(limited.result().getOnlyColumnAsSet()).hasSize(3);
        assertThat(limited.scans().getFirst().getPhysicalInputPositions()).isLessThan(ROWS / 2);
    }

    @Test
    void testStatisticsDescribeTheGroups()
    {
        assertThat(plan(getSession(), "SELECT shipmode, returnflag, count(*) FROM items GROUP BY 1, 2")).contains("rows: 21 ");
        assertThat(plan(getSession(), "SELECT date_trunc('year', shipped), count(*) FROM items GROUP BY 1")).contains("rows: 7 ");
    }

    @Test
    void testDeclinesWhatWouldNotPay()
    {
        String manyGroups = "SELECT id, count(*) FROM numbers GROUP BY 1";
        assertThat(plan(getSession(), manyGroups)).doesNotContain("Aggregate[");
        assertThat(plan(with("aggregation_max_memory", "4MB"), manyGroups)).contains("Aggregate[");
    }

    @Test
    void testAggregationsOfAQueryShareTheBudget()
    {
        String sql = "SELECT id, count(*) FROM numbers GROUP BY 1 UNION ALL SELECT id, sum(seven) FROM numbers GROUP BY 1";
        assertThat(plan(with("aggregation_max_memory", "40MB"), sql)).containsOnlyOnce("GROUP BY id").contains("Aggregate[");
    }

    @Test
    void testConstantsAreToldApartByTheirBits()
    {
        assertPushed("SELECT weight * nan(), count(*) FROM items GROUP BY 1");
        assertPushed("SELECT max(weight / 0e0), max(weight / -0e0) FROM items");
    }

    /// The test plays the pool, so it decides when the helper runs.
    @Test
    void testHelpersReportTheirCpuAndStopOnClose()
    {
        Table table = QfcQueryRunner.table(getQueryRunner(), "numbers");
        Snapshot snapshot = table.snapshot();
        ConnectorSession session = TestingConnectorSession.builder().setPropertyMetadata(new ScanSessionProperties(new ScanConfig()).getSessionProperties()).build();
        Plan.Scan plan = Plan.Scan.of(TableReference.of(new SchemaTableName("tpch", "numbers"), snapshot));
        SnapshotScan scan = requireNonNull(scans.get()).start(ReadOptions.of(session), plan, TableFiles.of(snapshot, table.directory()));
        QfcColumnHandle.Stored key = new QfcColumnHandle.Stored(snapshot.definition().columns().getLast().id(), "seven", BIGINT);
        Plan.Aggregate aggregate = new Plan.Aggregate(plan, List.of(key), List.of(), true);
        List<AggregationInput> inputs = Streams.stream(scan.matchingFiles()).<AggregationInput>map(file -> new AggregationInput.Scan(scan.describe(file), ProvenTerms.NONE)).toList();
        SplitWork.Groups split = new SplitWork.Groups(inputs, 1 << 20, 2, List.of());
        ScanUsage usage = new ScanUsage();
        Queue<Runnable> pool = new ArrayDeque<>();
        CompiledAggregation compiled = CompiledAggregation.of(aggregate, scan.tableScan().compiler());
        Supplier<DynamicFilterFeed> noFilters = () -> new DynamicFilterFeed(session, DynamicFilter.EMPTY);
        AggregationPass.Input input = new AggregationPass.Input(scan.tableScan(), compiled, split, 2, 1 << 17, noFilters, Long.MAX_VALUE, usage);
        AggregationPageSource source = new AggregationPageSource(input, Optional.empty(), new AggregationOutput(aggregate, List.of(key)), pool::add, _ -> {});

        assertThat(source.getNextSourcePage()).isNull();
        assertThat(source.getMetrics().getMetrics()).doesNotContainKey(ScanMetrics.WORKER_CPU_NANOS);
        pool.remove().run();
        assertThat(((Count<?>) requireNonNull(source.getMetrics().getMetrics().get(ScanMetrics.WORKER_CPU_NANOS))).getTotal()).isPositive();

        long rowsRead = usage.rows();
        source.close();
        pool.remove().run();
        assertThat(usage.rows()).isEqualTo(rowsRead).isLessThan(ROWS);
        assertThat(pool).isEmpty();
    }

    /// Most rows have a short key, so the mean length says little about the distinct ones.
    @Test
    void testWrongEstimateTakesMorePasses()
    {
        computeActual("CREATE TABLE skewed AS SELECT IF(id % 100 = 0, rpad(CAST(id AS varchar), 3000, 'x'), '') AS k, id FROM numbers WHERE id < 300000");
        String sql = "SELECT k, count(*), sum(id) FROM skewed GROUP BY 1";
        ScanReport report = ScanReport.of(getQueryRunner(), with("aggregation_max_memory", "2MB"), sql);
        assertThat(report.metric(ScanMetrics.AGGREGATION_PASSES)).isGreaterThan(4);
        assertThat(Set.copyOf(report.result().getMaterializedRows()).equals(Set.copyOf(computeActual(pushdownOff(), sql).getMaterializedRows()))).isTrue();
        assertThat(report.result().getRowCount()).isEqualTo(3001);
    }

    @Test
    void testMemoryIsReported()
    {
        Session small = Session.builder(getSession()).setSystemProperty("query_max_memory_per_node", "3MB").build();
        String sql = "SELECT id, count(*) FROM numbers GROUP BY 1 HAVING count(*) > 1";
        assertThat(plan(small, sql)).doesNotContain("Aggregate[");
        assertThat(query(small, sql)).failure().hasMessageContaining("exceeded per-node memory limit");
    }

    private ScanReport assertPushed(String sql)
    {
        assertThat(plan(getSession(), sql)).doesNotContain("Aggregate[");
        return assertAgrees(sql);
    }

    private ScanReport assertAgrees(String sql)
    {
        ScanReport report = ScanReport.of(getQueryRunner(), getSession(), sql);
        assertThat(report.result().getMaterializedRows()).as(sql).containsExactlyInAnyOrderElementsOf(computeActual(pushdownOff(), sql).getMaterializedRows());
        return report;
    }

    private String plan(Session session, String sql)
    {
        return (String) computeScalar(session, "EXPLAIN " + sql);
    }

    private Session pushdownOff()
    {
        return Session.builder(getSession()).setSystemProperty("allow_pushdown_into_connectors", "false").build();
    }

    private Session with(String property, String value)
    {
        return Session.builder(getSession()).setCatalogSessionProperty("qfc", property, value).build();
    }
}
