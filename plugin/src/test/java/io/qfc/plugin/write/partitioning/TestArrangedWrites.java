package io.qfc.plugin.write.partitioning;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableMap;
import io.qfc.format.expression.RowPredicate;
import io.qfc.metastore.manifest.DataFile;
import io.qfc.plugin.AbstractQfcTest;
import io.qfc.plugin.CatalogSetup;
import io.qfc.plugin.QfcQueryRunner;
import org.junit.jupiter.api.Test;

import java.util.List;
import java.util.Map;

import static io.trino.spi.StandardErrorCode.INVALID_TABLE_PROPERTY;
import static io.trino.testing.assertions.TrinoExceptionAssert.assertTrinoExceptionThrownBy;
import static java.util.Locale.ENGLISH;
import static org.assertj.core.api.Assertions.assertThat;

final class TestArrangedWrites
        extends AbstractQfcTest
{
    @Override
    protected int nodeCount()
    {
        return 2;
    }

    @Override
    protected void configure(CatalogSetup catalogs)
    {
        catalogs.addCatalogProperty("qfc.writer-memory", "1MB")
                .addCatalogProperty("qfc.max-open-partitions", "4");
    }

    @Test
    void testPropertiesRoundTrip()
    {
        String columns = "(id bigint, \"a \"\"b\" varchar, t timestamp(3), r row(x integer, y date))";
        assertUpdate(
                """
                CREATE TABLE shown %s WITH (
                    partitioning = ARRAY['ID', ' Bucket( id,8 )', 'truncate("a ""b", 2)', 'hour(t)', 'year("r.y")', 'void(t)'],
                    sorted_by = ARRAY['t', '"r.x" desc', 'r  NULLS LAST'],
                    bloom_filter_columns = ARRAY['a "b', 'R.x'])
                """.formatted(columns));
        String shown = (String) computeScalar("SHOW CREATE TABLE shown");
        assertThat(shown).contains(
                "partitioning = ARRAY['id','bucket(id, 8)','truncate(\"a \"\"b\", 2)','hour(t)','year(\"r.y\")','void(t)']",
                "sorted_by = ARRAY['t ASC NULLS FIRST','\"r.x\" DESC NULLS LAST','r ASC NULLS LAST']",
                "bloom_filter_columns = ARRAY['a \"b','r.x']");
        assertUpdate("DROP TABLE shown");
        assertUpdate(shown);
        assertThat(computeScalar("SHOW CREATE TABLE shown")).isEqualTo(shown);
        assertUpdate("INSERT INTO shown VALUES (1, 'abc', TIMESTAMP '2020-01-01 00:00:00', ROW(1, DATE '2020-01-01')), (NULL, NULL, NULL, NULL)", 2);

        assertUpdate("ALTER TABLE shown RENAME COLUMN id TO k");
        assertQueryFails("ALTER TABLE shown DROP COLUMN k", ".*used in the table's partitioning");
        assertUpdate("ALTER TABLE shown SET PROPERTIES sorted_by = ARRAY['k DESC'], bloom_filter_columns = DEFAULT");
        assertThat((String) computeScalar("SHOW CREATE TABLE shown")).contains("'bucket(k, 8)'", "ARRAY['k DESC NULLS LAST']").doesNotContain("bloom");
        assertUpdate("ALTER TABLE shown SET PROPERTIES partitioning = ARRAY[]");
        assertThat((String) computeScalar("SHOW CREATE TABLE shown")).doesNotContain("partitioning");
        assertQuery("SELECT k FROM shown", "VALUES 1, NULL");
    }

    @Test
    void testBadProperties()
    {
        Map<String, String> messages = ImmutableMap.<String, String>builder()
                .put("partitioning = ARRAY['nope']", "partitioning refers to 'nope', which is no column or field of a row")
                .put("partitioning = ARRAY['week(d)']", "partitioning has 'week(d)', which is none of")
                .put("partitioning = ARRAY['bucket(id)']", "partitioning has 'bucket(id)', which is none of")
                .put("partitioning = ARRAY['bucket(id, 0)']", "whose number must be from 1 to 1000000")
                .put("partitioning = ARRAY['truncate(id, 99999999999)']", "whose number must be from 1 to 2147483647")
                .put("partitioning = ARRAY['hour(d)']", "partitioning cannot have 'hour(d)': the type is date")
                .put("partitioning = ARRAY['m']", "partitioning cannot have 'm': the type is map(integer, integer)")
                .put("partitioning = ARRAY['id', 'id']", "partitioning repeats 'id'")
                .put("partitioning = ARRAY[NULL]", "partitioning cannot contain null")
                .put("sorted_by = ARRAY['id UP']", "sorted_by has 'id UP', which is not of the form")
                .put("sorted_by = ARRAY['j']", "sorted_by cannot have 'j ASC NULLS FIRST': the type is json")
                .put("sorted_by = ARRAY['id', 'id DESC']", "sorted_by repeats")
                .put("bloom_filter_columns = ARRAY['m']", "bloom_filter_columns cannot have 'm'")
                .buildOrThrow();
        messages.forEach((property, message) ->
                assertTrinoExceptionThrownBy(() -> computeActual("CREATE TABLE bad (id bigint, d date, j json, m map(integer, integer)) WITH (%s)".formatted(property)))
                        .hasErrorCode(INVALID_TABLE_PROPERTY)
                        .hasMessageContaining(message));
        assertQueryFails("CREATE TABLE bad (id bigint) WITH (format_version = 1, bloom_filter_columns = ARRAY['id'])", "format_version 1 has no bloom filters");
    }

    /// Short of memory, a partition may have one file of the rows that waited in the sort and one of the others.
    @Test
    void testEachPartitionGetsOneFile()
    {
        QfcQueryRunner.createCatalog(getQueryRunner(), "roomy", Map.of("qfc.warehouse", QfcQueryRunner.warehouse(getDistributedQueryRunner()).toString()));
        Map.of("roomy", 1L, "qfc", 2L).forEach((catalog, mostFiles) -> {
            assertUpdate("CREATE OR REPLACE TABLE %s.tpch.monthly WITH (partitioning = ARRAY['month(orderdate)', 'orderstatus']) AS SELECT * FROM tpch.tiny.orders".formatted(catalog), 15_000);
            assertQuery("SELECT * FROM monthly", "SELECT * FROM orders");
            assertThat(query("SELECT count(DISTINCT (date_trunc('month', orderdate), orderstatus)) FROM monthly GROUP BY \"$path\"")).result().onlyColumnAsSet().containsExactly(1L);
            assertThat(computeActual("SELECT count(DISTINCT \"$path\") FROM monthly GROUP BY date_trunc('month', orderdate), orderstatus").getOnlyColumnAsSet())
                    .allMatch(files -> (long) files <= mostFiles);
        });
    }

    @Test
    void testFilesAreSortedAsTheEngineSorts()
    {
        List<String> values = List.of(
                "ARRAY[nan(), 1, -infinity(), infinity(), -1, NULL]",
                "ARRAY[NUMBER '1e30', NUMBER '-2.5', NUMBER 'NaN', NUMBER '10', NUMBER '9', NULL]",
                "CAST(ARRAY['m', U&'m\\0009', 'mb', '', NULL] AS array(char(3)))",
                "ARRAY[TIME '23:30:00+00:00', TIME '08:00:00+09:00', TIME '20:00:00-07:00', NULL]",
                "ARRAY[TIME '23:30:00.000000000001+00:00', TIME '08:00:00+09:00', TIME '20:00:00-07:00']",
                "ARRAY[TIMESTAMP '2023-06-11 08:00:00.000001 Asia/Tokyo', TIMESTAMP '2023-06-10 23:30:00 UTC', TIMESTAMP '1960-01-01 00:00:00 UTC']",
                "ARRAY[UUID 'f0000000-0000-0000-0000-000000000001', UUID '00000000-0000-0000-ff00-000000000000', UUID '00000000-0000-0000-0000-0000000000ff']",
                "ARRAY[ARRAY[1e0, NULL], ARRAY[1e0], ARRAY[], ARRAY[nan()], ARRAY[NULL], ARRAY[1e0, 2], NULL]",
                "ARRAY[ROW(1, REAL '2'), ROW(1, NULL), ROW(NULL, REAL '0'), ROW(1, REAL 'NaN'), NULL]");
        List<String> orders = List.of("ASC NULLS FIRST", "ASC NULLS LAST", "DESC NULLS FIRST", "DESC NULLS LAST");
        for (int i = 0; i < values.size(); i++) {
            String source = "SELECT id, a[id] AS v FROM (VALUES ROW(%s)) t(a), UNNEST(sequence(1, cardinality(a))) u(id)".formatted(values.get(i));
            // Where NaN or a null can be inside the value, each order is a case of its own
            for (String order : values.get(i).toLowerCase(ENGLISH).contains("nan") ? orders : List.of(orders.get(i % orders.size()))) {
                computeActual("CREATE OR REPLACE TABLE every_type WITH (sorted_by = ARRAY['v %s']) AS %s".formatted(order, source));
                assertThat(computeActual("SELECT id FROM every_type").getOnlyColumn().toList())
                        .as("%s %s", values.get(i), order)
                        .isEqualTo(computeActual("SELECT id FROM (%s) ORDER BY v %s".formatted(source, order)).getOnlyColumn().toList());
            }
        }
    }

    @Test
    void testTimeIndexIsTheDefaultOrder()
    {
        assertUpdate("CREATE TABLE timed WITH (time_index = 't') AS SELECT * FROM (VALUES (1, TIMESTAMP '2021-01-01 00:00:00'), (2, TIMESTAMP '2020-01-01 00:00:00')) t(id, t)", 2);
        assertThat(computeActual("SELECT id FROM timed").getOnlyColumn()).containsExactly(2, 1);
    }

    @Test
    void testChangedRowsAreArrangedLikeNewOnes()
    {
        assertUpdate("CREATE TABLE changed WITH (partitioning = ARRAY['bucket(regionkey, 2)', 'truncate(name, 1)'], sorted_by = ARRAY['nationkey DESC']) AS SELECT * FROM tpch.tiny.nation", 25);
        assertUpdate("UPDATE changed SET name = 'Z' || name, regionkey = 1 WHERE nationkey < 5", 5);
        assertThat(computeActual("SELECT nationkey FROM changed WHERE name LIKE 'Z%'").getOnlyColumn()).containsExactly(4L, 3L, 2L, 1L, 0L);
        assertUpdate(
                """
                MERGE INTO changed t USING (VALUES 1, 2, 30, 31) s(k) ON t.nationkey = s.k
                WHEN MATCHED AND k = 1 THEN DELETE
                WHEN MATCHED THEN UPDATE SET name = 'X'
                WHEN NOT MATCHED THEN INSERT VALUES (k, 'X', 1, '')
                """,
                4);
        assertThat(computeActual("SELECT nationkey FROM changed WHERE name = 'X'").getOnlyColumn()).containsExactly(31L, 30L, 2L);
        assertQuery("SELECT count(*) FROM changed", "VALUES 26");
    }

    private List<DataFile> files(String table)
    {
        return ImmutableList.copyOf(QfcQueryRunner.table(getDistributedQueryRunner(), table).snapshot().files(RowPredicate.TRUE));
    }
}
