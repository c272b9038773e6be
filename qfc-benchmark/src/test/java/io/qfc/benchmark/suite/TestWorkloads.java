package io.qfc.benchmark.suite;

import io.qfc.benchmark.harness.Catalog;
import io.qfc.benchmark.harness.Table;
import org.junit.jupiter.api.Test;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;

import static com.google.common.collect.MoreCollectors.onlyElement;
import static org.assertj.core.api.Assertions.assertThat;

final class TestWorkloads
{
    private static final Catalog QFC = Catalog.qfc(Path.of("unused"), Map.of(), Map.of());

    @Test
    void testSuitesLoadOnlyTheirOwnTables()
    {
        assertThat(tablesOf("tools")).containsExactly(Table.EVENTS);
        assertThat(tablesOf("events")).containsExactly(Table.EVENTS);
        assertThat(tablesOf("events_x10")).containsExactly(Table.EVENTS_X10);
        assertThat(tablesOf("events_declined")).containsExactly(Table.EVENTS_X10);
        assertThat(tablesOf("star")).containsExactlyInAnyOrder(Table.LINEORDER, Table.DATES, Table.CUSTOMERS, Table.SUPPLIERS, Table.PARTS);
        for (String suite : List.of("dashboard", "holdout", "tpch")) {
            assertThat(tablesOf(suite)).isNotEmpty().isSubsetOf(Table.originals());
        }
    }

    @Test
    void testDeclinedSuiteHasTheSixAggregations()
    {
        QuerySuite declined = suite("events_declined");
        assertThat(declined.queryNames()).containsExactly("total", "by_country", "daily", "statuses", "devices", "top_pages");
        assertThat(declined.qfcVariant().apply(QFC).sessionProperties()).isEqualTo(Map.of("aggregation_max_memory", "1B"));
    }

    private static List<Table> tablesOf(String suite)
    {
        return suite(suite).queries().stream().flatMap(query -> query.tables(QFC).stream()).distinct().toList();
    }

    private static QuerySuite suite(String name)
    {
        return (QuerySuite) Suite.all().stream().filter(suite -> suite.name().equals(name)).collect(onlyElement());
    }
}
