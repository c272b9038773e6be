package io.qfc.plugin.planning;

import com.google.inject.Inject;
import io.qfc.plugin.AbstractQfcTest;
import io.qfc.plugin.CatalogSetup;
import io.qfc.plugin.ScanReport;
import io.qfc.plugin.read.LookupCache;
import io.qfc.plugin.read.ScanMetrics;
import io.trino.Session;
import io.trino.metadata.QualifiedObjectName;
import io.trino.spi.QueryId;
import io.trino.spi.security.Identity;
import io.trino.spi.security.ViewExpression;
import io.trino.testing.MaterializedResult;
import io.trino.testing.MaterializedRow;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;

import static io.trino.testing.TestingAccessControlManager.TestingPrivilegeType.SELECT_COLUMN;
import static io.trino.testing.TestingAccessControlManager.privilege;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.data.Percentage.withPercentage;

final class TestJoinPushdown
        extends AbstractQfcTest
{
    /// One for each node.
    private final List<LookupCache> lookups = new CopyOnWriteArrayList<>();

    @Override
    protected int nodeCount()
    {
        return 3;
    }

    @Override
    protected void configure(CatalogSetup catalogs)
    {
        catalogs.withMemoryCatalog()
                .addCatalogProperty("qfc.join-pushdown.max-dimension-size", "200kB")
                .setConnectorExtension(binder -> binder.requestInjection(this));
    }

    @Inject
    void addNode(LookupCache cache)
    {
        lookups.add(cache);
    }

    @BeforeAll
    void createTables()
    {
        computeActual(
                """
                CREATE TABLE sales WITH (sorted_by = ARRAY['day']) AS
                SELECT i AS id, i / 400 AS day, IF(i % 50 > 0, i * 7919 % 2100) AS item, 'shop ' || CAST(i % 23 AS varchar) AS shop, i % 97 AS amount, CAST(i % 7 AS integer) AS narrow
                FROM TABLE(sequence(0, 39999)) s(i)""");
        computeActual("CREATE TABLE days AS SELECT i AS day, i / 10 AS week, DATE '2024-01-01' + INTERVAL '1' DAY * i AS date FROM TABLE(sequence(0, 99)) s(i)");
        computeActual(
                """
                CREATE TABLE items AS
                SELECT i AS item, i % 5 AS maker, IF(i % 9 > 0, 'kind ' || CAST(i % 7 AS varchar)) AS kind, i % 90 AS price, ARRAY[i] AS tags, CAST(ROW(i % 3) AS row(size bigint)) AS box
                FROM TABLE(sequence(0, 1999)) s(i)""");
        computeActual("CREATE TABLE makers AS SELECT * FROM (VALUES (BIGINT '0', 'a'), (1, 'b'), (2, 'b'), (3, NULL)) t(maker, country)");
        computeActual(
                """
                CREATE TABLE shops WITH (unique_keys = ARRAY[ARRAY['shop']]) AS
                SELECT 'shop ' || CAST(i % 20 AS varchar) AS shop, i % 4 AS maker FROM TABLE(sequence(0, 24)) s(i) UNION ALL VALUES (NULL, 9)""");
    }

    @Test
    void testShapes()
    {
        assertPushed("SELECT kind, count(*), sum(amount) FROM sales JOIN items USING (item) GROUP BY 1");
        assertPushed("SELECT count(*), checksum(tags), checksum(box.size) FROM items JOIN sales USING (item) WHERE kind <> 'kind 1'");
        assertPushed("SELECT week, kind, sum(amount * price) FROM sales JOIN items USING (item) JOIN days USING (day) WHERE week BETWEEN 2 AND 5 AND maker = 1 GROUP BY 1, 2");
        assertPushed("SELECT country, count(*) FROM sales JOIN items USING (item) JOIN makers USING (maker) GROUP BY 1");
        assertPushed("SELECT country, count(*) FROM sales LEFT JOIN (SELECT * FROM items LEFT JOIN makers USING (maker) WHERE price < 50) USING (item) GROUP BY 1");
        assertPushed("SELECT count(*), sum(price) FROM sales s JOIN items i ON s.item = i.item AND s.amount % 5 = i.maker");
        assertPushed("SELECT count(*) FROM sales s JOIN items i ON s.item = i.item AND s.amount > i.price");
        assertPushed("SELECT count(*) FROM sales WHERE item IN (SELECT price FROM items WHERE maker = 2)");
        assertPushed("SELECT country, count(*) FROM sales JOIN makers ON narrow = maker GROUP BY 1");
        assertPushed("SELECT a.kind, b.kind, count(*) FROM items a JOIN items b ON a.price = b.item GROUP BY 1, 2");
        assertPushed("SELECT a.week, b.week, count(*) FROM sales s JOIN days a ON s.day = a.day JOIN days b ON s.amount = b.day GROUP BY 1, 2");
    }

    /// Each list has values that are equal in different forms, values that nearly are, and values that equal nothing.
    @Test
    void testKeysWithoutOrder()
    {
        List<String> lists = List.of(
                "ARRAY[0e0, 1], ARRAY[-0e0, 1], ARRAY[1e0, 0], ARRAY[0e0], ARRAY[], ARRAY[nan()], ARRAY[1e0, NULL], NULL",
                "ARRAY[ARRAY['a', 'b']], ARRAY[ARRAY['ab']], ARRAY[ARRAY['a'], ARRAY['b']], ARRAY[ARRAY['a', 'b', '']], ARRAY[NULL]",
                "ROW(ROW('a', 'bc')), ROW(ROW('ab', 'c')), ROW(ROW('a', NULL))",
                "ARRAY[TIMESTAMP '2026-01-01 01:00:00.000000001 +01:00'], ARRAY[TIMESTAMP '2026-01-01 00:00:00.000000001 UTC'], ARRAY[TIMESTAMP '2026-01-01 00:00:00 UTC']",
                "MAP(ARRAY[1, 2], ARRAY['a', 'b']), MAP(ARRAY[2, 1], ARRAY['b', 'a']), MAP(ARRAY[1, 2], ARRAY['b', 'a']), MAP(ARRAY[1], ARRAY[NULL]), MAP()",
                "JSON '{\"a\": 1, \"b\": 2}', JSON '{\"b\": 2, \"a\": 1}', JSON '[1]', JSON 'null', NULL",
                "NUMBER '1.50', NUMBER '1.5', NUMBER '15', NUMBER 'NaN', NUMBER 'Infinity'",
                variants("TINYINT '100'", "SMALLINT '100'", "100", "BIGINT '100'", "100.00", "REAL '100'", "1e2", "'100'", "0.1", "1e-1", "REAL '0.1'", "0.5", "5e-1", "0", "-0e0", "0.00")
                        + ", " + variants("9007199254740993", "9007199254740992", "9007199254740992e0", "nan()", "infinity()", "-infinity()", "REAL 'Infinity'", "true", "false", "NULL"),
                variants("DATE '1970-01-01'", "TIME '00:00:00'", "TIMESTAMP '1969-12-31 23:59:59.999'", "TIMESTAMP '1969-12-31 23:59:59.999000000'", "TIMESTAMP '1969-12-31 23:59:59.999000001'")
                        + ", " + variants("TIMESTAMP '1969-12-31 23:59:59.999 UTC'", "TIMESTAMP '1970-01-01 00:59:59.999000000 +01:00'", "'a'", "X'61'", "rpad('', 70, 'a')", "UUID '00000000-0000-0000-0000-000000000000'"),
                variants("JSON '{\"a\": 1, \"b\": [2]}'", "JSON '{\"b\": [2.0], \"a\": 1}'", "JSON '{\"a\": 1, \"c\": [2]}'", "JSON '[[1], 2]'", "JSON '[[1, 2]]'", "JSON '[]'", "JSON '{}'", "JSON 'null'", "ARRAY[nan()]"),
                "ARRAY[CAST(1 AS variant)], ARRAY[CAST(1e0 AS variant)], ARRAY[CAST(2 AS variant)], ARRAY[NULL]");
        for (String values : lists) {
            computeActual("CREATE OR REPLACE TABLE keyed AS SELECT key, row_number() OVER () AS id FROM (VALUES %s) t(key)".formatted(values));
            ScanReport pairs = assertPushed("SELECT a.id, b.id FROM keyed a LEFT JOIN keyed b ON a.key = b.key");
            assertThat(pairs.result()).anyMatch(row -> row.getField(1) != null);
        }
        assertPushed("SELECT a.kind, count(*), checksum(b.tags) FROM items a JOIN items b ON a.tags = b.tags AND a.box = b.box GROUP BY 1");
    }

    /// The engine's own join may lose the negative zero to its dynamic filter.
    @Test
    void testBothZerosOfARealMatch()
    {
        computeActual("CREATE TABLE zeros AS SELECT * FROM (VALUES REAL '-0', REAL '0', REAL '1', REAL '2', REAL '3') t(x)");
        computeActual("CREATE TABLE wanted AS SELECT * FROM (VALUES REAL '0', REAL '7', REAL '9') t(x)");
        String sql = "SELECT count(*) FROM zeros JOIN wanted USING (x)";
        assertThat(explain(sql)).doesNotContain("Join[");
        assertThat(computeScalar(sql)).isEqualTo(2L);
    }

    /// Trino finds the double and the decimal equal to the integer, but not to each other.
    @Test
    void testEqualityOfVariantsIsTransitive()
    {
        computeActual("CREATE TABLE tens AS SELECT key FROM (VALUES %s) t(key)".formatted(variants("10", "10e0", "CAST(10 AS decimal(38, 18))", "11", "12")));
        String sql = "SELECT count(*) FROM tens a JOIN tens b ON a.key = b.key";
        assertThat(explain(sql)).doesNotContain("Join[");
        assertThat(computeScalar(sql)).isEqualTo(11L);
    }

    private static String variants(String... values)
    {
        return Stream.of(values).map("CAST(%s AS variant)"::formatted).collect(joining(", "));
    }

    @Test
    void testLongValuesAreNotCopiedForEachRow()
    {
        computeActual("CREATE TABLE documents AS SELECT i AS day, rpad('', 60000, 'x') AS body, CAST(rpad('', 60000, 'y') AS json) AS config FROM TABLE(sequence(0, 0)) s(i)");
        assertPushed("SELECT checksum(config) FROM sales LEFT JOIN documents USING (day)");
        for (String copying : List.of("body || shop", "coalesce(body, shop)")) {
            String sql = "SELECT max(length(%s)) FROM sales JOIN documents USING (day)".formatted(copying);
            QueryId query = getQueryRunner().executeWithPlan(getSession(), sql).queryId();
            assertThat(computeActual("SELECT reason FROM system.recent_scans WHERE NOT taken AND query_id = '%s'".formatted(query)).getOnlyColumn()).anyMatch(reason -> reason.toString().contains("a long value"));
        }
    }

    @Test
    void testRollupBelowOuterJoinThatRepeatsRows()
    {
        computeActual("CREATE TABLE rolled WITH (rollups = ARRAY['count(*) BY narrow']) AS SELECT * FROM sales");
        assertPushed("SELECT narrow, count(*) FROM rolled LEFT JOIN shops USING (shop) GROUP BY 1");
    }

    @Test
    void testRowsWithoutMatch()
    {
        assertPushed("SELECT kind, count(*), count(i.item), sum(i.item) FROM sales s LEFT JOIN items i ON s.item = i.item GROUP BY 1");
        assertPushed("SELECT count(*), sum(amount) FROM items i RIGHT JOIN sales s ON s.item = i.item WHERE i.item IS NULL");
        assertPushed("SELECT label, count(*) FROM sales LEFT JOIN (SELECT item, coalesce(kind, 'none') AS label FROM items WHERE price > 3) USING (item) GROUP BY 1");
        assertPushed("SELECT count(*), count(kind) FROM sales LEFT JOIN (SELECT * FROM items WHERE price > 100) USING (item)");
        assertPushed("SELECT count(*) FROM sales s LEFT JOIN (SELECT * FROM items WHERE price < 10) i ON s.item = i.item JOIN days USING (day) WHERE coalesce(maker, 1) = 1 AND week = 3");
    }

    @Test
    void testRepeatedKeysDespiteTheClaimOfUniqueness()
    {
        assertPushed("SELECT count(*), sum(amount) FROM sales LEFT JOIN shops USING (shop)");
        assertPushed("SELECT maker, count(*), checksum(id) FROM sales JOIN shops USING (shop) GROUP BY 1");
        assertPushed("SELECT country, count(*) FROM sales LEFT JOIN shops USING (shop) LEFT JOIN makers USING (maker) GROUP BY 1");
        assertPushed("SELECT a.maker, b.maker, count(*) FROM sales s JOIN shops a ON s.shop = a.shop LEFT JOIN shops b ON s.shop = b.shop GROUP BY 1, 2");
        assertPushed("SELECT id, maker FROM sales JOIN shops USING (shop) ORDER BY id DESC, maker LIMIT 40");
        assertPushed("SELECT count(*) FROM (SELECT maker FROM sales JOIN shops USING (shop) LIMIT 43000)");
        assertPushed("SELECT count(*), count(country) FROM sales LEFT JOIN (SELECT m.maker, country FROM makers m LEFT JOIN (SELECT * FROM shops WHERE shop < 'shop 13') s ON m.maker = s.maker) ON amount = maker");
    }

    @Test
    void testOperatorsStackOnJoin()
    {
        String grouped = "SELECT week, sum(amount) FROM sales JOIN days USING (day) WHERE week < 3 GROUP BY 1";
        assertThat(assertPushed(grouped).rowsReturned()).isEqualTo(3);
        assertThat(explain(grouped)).contains("sales@1 JOIN (tpch.days@1 WHERE week < 3) ON day = days.day GROUP BY days.week AGGREGATE sum(amount)");

        assertThat(assertPushed("SELECT id, kind FROM sales JOIN items USING (item) ORDER BY price DESC, id LIMIT 5").rowsReturned()).isLessThan(100);
        assertThat(assertPushed("SELECT kind, sum(amount * price) FROM sales JOIN items USING (item) GROUP BY 1").metric(ScanMetrics.ROWS_GROUPED)).isPositive();
    }

    @Test
    void testKeysPruneTheLargeSide()
    {
        assertThat(assertPushed("SELECT checksum(id) FROM sales JOIN days USING (day) WHERE week = 0").rowsSkipped()).isGreaterThan(15_000);
        assertThat(assertPushed("SELECT checksum(id) FROM sales JOIN items ON id = items.item").rowsSkipped()).isGreaterThan(15_000);

        computeActual("CREATE TABLE bucketed WITH (partitioning = ARRAY['bucket(item, 8)']) AS SELECT * FROM sales");
        assertThat(assertPushed("SELECT checksum(id) FROM bucketed JOIN items USING (item) WHERE price = 1 AND box.size = 1 AND kind = 'kind 1' AND maker = 1").metric(ScanMetrics.FILES_SKIPPED)).isPositive();
    }

    @Test
    void testDynamicFilterOnJoinedColumn()
    {
        computeActual("CREATE TABLE memory.default.wanted AS SELECT BIGINT '4' AS price");
        Session inOrder = Session.builder(getSession()).setSystemProperty("join_reordering_strategy", "NONE").setSystemProperty("join_distribution_type", "BROADCAST").build();
        String sql = "SELECT checksum(id) FROM sales JOIN items USING (item) JOIN memory.default.wanted USING (price)";
        ScanReport report = ScanReport.of(getQueryRunner(), inOrder, sql);
        assertThat(report.rowsReturned()).isLessThan(1000);
        assertThat(report.result().getOnlyValue()).isEqualTo(getQueryRunner().execute(withoutPushdown(getSession()), sql).getOnlyValue());
    }

    @Test
    void testChangesAndHistory()
    {
        computeActual("CREATE TABLE changing AS SELECT item, kind FROM items");
        String sql = "SELECT kind, count(*) FROM sales JOIN %s USING (item) GROUP BY 1";
        MaterializedResult before = assertPushed(sql.formatted("changing")).result();

        computeActual("DELETE FROM changing WHERE item % 3 = 0");
        assertPushed(sql.formatted("changing"));
        computeActual("UPDATE changing SET kind = 'new' WHERE item IN (SELECT item FROM sales JOIN days USING (day) WHERE week = 1 AND amount < 9)");
        assertThat(assertPushed(sql.formatted("changing")).result()).anyMatch(row -> "new".equals(row.getField(0)));
        assertThat(assertPushed(sql.formatted("changing FOR VERSION AS OF 1")).result()).containsExactlyInAnyOrderElementsOf(before);

        assertUpdate("DELETE FROM changing WHERE item IN (SELECT day FROM days)", 66);
        computeActual("ALTER TABLE changing ADD COLUMN late bigint");
        assertPushed("SELECT late, count(*) FROM sales JOIN changing USING (item) GROUP BY 1");
    }

    @Test
    void testAccessRulesHold()
    {
        String sql = "SELECT kind, count(*) FROM sales JOIN items USING (item) GROUP BY 1";
        assertPushed(sql);

        Session limited = Session.builder(getSession()).setIdentity(Identity.ofUser("limited")).build();
        QualifiedObjectName items = new QualifiedObjectName("qfc", "tpch", "items");
        getQueryRunner().getAccessControl().rowFilter(items, "limited", ViewExpression.builder().expression("item % 630 = 1").build());
        getQueryRunner().getAccessControl().columnMask(items, "kind", "limited", ViewExpression.builder().expression("upper(kind)").build());
        assertThat(assertPushed(limited, sql).result().getMaterializedRows()).singleElement().matches(row -> row.getField(0).equals("KIND 1"));

        assertAccessDenied(sql, "Cannot select from columns .* in table or view .*items", privilege("items.kind", SELECT_COLUMN));
    }

    @Test
    void testDimensionIsReadOnce()
    {
        long before = lookupMisses();
        for (int amount = 0; amount < 5; amount++) {
            computeActual("SELECT count(*) FROM sales JOIN items USING (item) WHERE price = 77 AND amount > " + amount);
        }
        assertThat(lookupMisses() - before).isBetween(1L, (long) nodeCount());
    }

    private long lookupMisses()
    {
        return lookups.stream().mapToLong(cache -> cache.getLookups().getMissCount()).sum();
    }

    @Test
    void testDeclined()
    {
        computeActual("CREATE TABLE wordy AS SELECT item, lpad(CAST(item AS varchar), 200, 'x') AS words FROM items");
        assertDeclined("SELECT max(words) FROM sales JOIN wordy USING (item)", "too large");
        assertDeclined("SELECT count(*) FROM sales a JOIN sales b ON a.id = b.id WHERE a.amount < b.item", "too large");
        assertDeclined("SELECT count(*) FROM sales JOIN items ON amount = price", "multiplies rows");
        assertDeclined("SELECT count(*) FROM sales FULL JOIN items USING (item)", "full join");
        assertDeclined("SELECT count(kind) FROM sales s LEFT JOIN items i ON s.item = i.item AND amount < price", "condition besides its keys");
        assertDeclined("SELECT sum(n) FROM sales JOIN (SELECT price, count(*) AS n FROM items GROUP BY 1) ON amount = price", "aggregated");
        assertDeclined("SELECT count(*) FROM days a LEFT JOIN days b ON a.day < b.day", "no equality");
    }

    @Test
    void testStatistics()
    {
        for (String join : List.of(
                "sales JOIN items USING (item)",
                "sales JOIN items USING (item) JOIN days USING (day) WHERE maker = 1",
                "sales LEFT JOIN (SELECT * FROM items WHERE price < 30) USING (item)",
                "sales JOIN items USING (item) JOIN shops USING (shop)")) {
            assertThat(explain("SELECT kind FROM " + join)).doesNotContain("Join[");
            List<MaterializedRow> statistics = computeActual("SHOW STATS FOR (SELECT kind FROM %s)".formatted(join)).getMaterializedRows();
            MaterializedRow actual = computeActual("SELECT 1e0 * count(*), 1e0 * count(DISTINCT kind), 1 - 1e0 * count(kind) / count(*) FROM " + join).getMaterializedRows().getFirst();
            assertThat((double) statistics.getLast().getField(4)).as(join).isCloseTo((double) actual.getField(0), withPercentage(10));
            assertThat(statistics.getFirst().getField(2)).as(join).isEqualTo(actual.getField(1));
            assertThat((double) statistics.getFirst().getField(3)).as(join).isCloseTo((double) actual.getField(2), withPercentage(10));
        }
    }

    private ScanReport assertPushed(String sql)
    {
        return assertPushed(getSession(), sql);
    }

    private ScanReport assertPushed(Session session, String sql)
    {
        assertThat((String) computeScalar(session, "EXPLAIN " + sql)).contains(" JOIN ").doesNotContain("Join[");
        ScanReport pushed = ScanReport.of(getQueryRunner(), session, sql);
        assertThat(pushed.result()).as(sql).containsExactlyInAnyOrderElementsOf(getQueryRunner().execute(withoutPushdown(session), sql));
        return pushed;
    }

    private void assertDeclined(String sql, String reason)
    {
        QueryId query = getQueryRunner().executeWithPlan(getSession(), "EXPLAIN " + sql).queryId();
        assertThat((String) computeScalar("SELECT reason FROM system.recent_scans WHERE offer LIKE 'join %%' AND query_id = '%s'".formatted(query))).as(sql).contains(reason);
        assertThat(explain(sql)).contains("Join[");
    }

    private String explain(String sql)
    {
        return (String) computeScalar("EXPLAIN " + sql);
    }

    private static Session withoutPushdown(Session session)
    {
        return Session.builder(session).setCatalogSessionProperty("qfc", "join_pushdown_enabled", "false").build();
    }
}
