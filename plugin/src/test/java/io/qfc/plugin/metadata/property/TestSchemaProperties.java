package io.qfc.plugin.metadata.property;

import io.qfc.plugin.AbstractQfcTest;
import io.trino.testing.MaterializedResult;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

import java.util.List;
import java.util.Map;
import java.util.Objects;

import static io.trino.spi.StandardErrorCode.INVALID_TABLE_PROPERTY;
import static org.assertj.core.api.Assertions.assertThat;

final class TestSchemaProperties
        extends AbstractQfcTest
{
    @Test
    void testPropertiesFollowRenamesAndDrops()
    {
        assertUpdate("CREATE TABLE evolving (id bigint, host varchar, seen date, spare bigint) WITH (time_index = 'SEEN', unique_keys = ARRAY[ARRAY['id'], ARRAY['host', 'seen']], closed = false)");
        assertUpdate("ALTER TABLE evolving RENAME COLUMN seen TO day");
        assertThat(definitionOf("evolving")).contains("time_index = 'day'", "unique_keys = ARRAY[ARRAY['id'],ARRAY['host','day']]", "closed = false");

        assertUpdate("ALTER TABLE evolving DROP COLUMN day");
        assertUpdate("ALTER TABLE evolving ADD COLUMN day date");
        assertThat(definitionOf("evolving")).contains("unique_keys = ARRAY[ARRAY['id']]", "closed = false").doesNotContain("time_index");

        assertUpdate("ALTER TABLE evolving SET PROPERTIES time_index = 'day', unique_keys = DEFAULT, closed = DEFAULT");
        assertThat(definitionOf("evolving")).contains("time_index = 'day'").doesNotContain("unique_keys", "closed");
    }

    @Test
    void testUniqueKeysSharpenEstimates()
    {
        assertUpdate("CREATE TABLE keyed AS SELECT clerk, orderkey % 5 AS shard, orderkey % 7 AS slot FROM tpch.tiny.orders", 15_000);
        String lookup = "(SELECT * FROM keyed WHERE shard IN (1, 3) AND slot = 2)";
        assertThat(statistic("keyed", "distinct_values_count", "clerk")).isLessThan(1100);
        assertThat(statistic(lookup, "row_count", null)).isGreaterThan(500);

        // Both claims are false, so it shows that estimates follow them and answers do not
        assertUpdate("ALTER TABLE keyed SET PROPERTIES unique_keys = ARRAY[ARRAY['clerk'], ARRAY['shard', 'slot']]");
        assertThat(statistic("keyed", "distinct_values_count", "clerk")).isEqualTo(15_000);
        assertThat(statistic(lookup, "row_count", null)).isEqualTo(2);
        assertThat(query("SELECT count(*) FROM " + lookup)).matches("SELECT count(*) FROM tpch.tiny.orders WHERE orderkey % 5 IN (1, 3) AND orderkey % 7 = 2");
        assertThat(query("SELECT count(*) FROM (SELECT DISTINCT shard, slot FROM keyed)")).matches("VALUES BIGINT '35'");
    }

    private double statistic(String relation, String name, @Nullable String column)
    {
        MaterializedResult statistics = computeActual("SHOW STATS FOR " + relation).project("column_name", name);
        return (double) statistics.getMaterializedRows().stream().filter(row -> Objects.equals(row.getField(0), column)).findFirst().orElseThrow().getField(1);
    }

    @Test
    void testTimeIndexIsTheDefaultSortOrder()
    {
        String source = "AS SELECT orderkey, orderdate FROM tpch.tiny.orders";
        assertUpdate("CREATE TABLE by_time WITH (time_index = 'orderdate') " + source, 15_000);
        assertUpdate("CREATE TABLE by_key WITH (time_index = 'orderdate', sorted_by = ARRAY['orderkey DESC']) " + source, 15_000);
        assertThat(storedOrder("by_time", "date_diff('day', DATE '1970-01-01', orderdate)")).isSorted();
        assertThat(storedOrder("by_key", "-orderkey")).isSorted();
    }

    /// A table this small is one split, whose rows arrive in the order of its file.
    private List<Long> storedOrder(String table, String number)
    {
        return computeActual("SELECT %s FROM %s".formatted(number, table)).getOnlyColumn().map(Long.class::cast).toList();
    }

    @Test
    void testBadProperties()
    {
        Map.of(
                        "time_index = 'absent'", "time_index names column 'absent', which does not exist",
                        "time_index = 'host'", "time_index must be a date, a timestamp or an integer",
                        "unique_keys = ARRAY[ARRAY['host', NULL]]", "unique_keys names column 'null'",
                        "unique_keys = ARRAY[ARRAY[]]", "Each of unique_keys needs a column",
                        "unique_keys = ARRAY[ARRAY['wait']]", "column 'wait', which holds summary state")
                .forEach((property, message) -> assertThat(query("CREATE TABLE refused (host varchar, wait kll(200)) WITH (%s)".formatted(property)))
                        .failure()
                        .hasErrorCode(INVALID_TABLE_PROPERTY)
                        .hasMessageContaining(message));
    }

    private String definitionOf(String table)
    {
        return (String) computeScalar("SHOW CREATE TABLE " + table);
    }
}
