package io.qfc.plugin;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.ImmutableSet;
import io.qfc.metastore.catalog.Catalog;
import io.trino.Session;
import io.trino.testing.BaseConnectorTest;
import io.trino.testing.QueryRunner;
import io.trino.testing.TestingConnectorBehavior;
import io.trino.testing.sql.TestTable;
import org.junit.jupiter.api.Test;

import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;

import static org.assertj.core.api.Assertions.assertThat;

final class TestQfcConnectorTest
        extends BaseConnectorTest
{
    /// Changes that would alter stored values, and so need files rewritten. Iceberg refuses them too.
    private static final Set<String> NARROWINGS = ImmutableSet.of(
            "bigint -> integer",
            "bigint -> smallint",
            "bigint -> tinyint",
            "decimal(5,3) -> decimal(5,2)",
            "time(6) -> time(3)",
            "timestamp(6) -> timestamp(3)",
            "varchar(100) -> varchar(50)",
            "char(25) -> char(20)",
            "char(20) -> varchar",
            "varchar -> char(20)");

    @Override
    protected QueryRunner createQueryRunner()
            throws Exception
    {
        return QfcQueryRunner.builder()
                .setNodeCount(3)
                .setTpchTables(REQUIRED_TPCH_TABLES)
                // Some tests compare the bytes that successive queries read
                .addCatalogProperty("qfc.segment-cache.max-size", "0B")
                .addCatalogProperty("qfc.footer-cache.max-size", "0B")
                .build();
    }

    @Override
    protected boolean hasBehavior(TestingConnectorBehavior behavior)
    {
        return switch (behavior) {
            case SUPPORTS_CREATE_OR_REPLACE_TABLE, SUPPORTS_JOIN_PUSHDOWN, SUPPORTS_MULTI_STATEMENT_WRITES, SUPPORTS_REPORTING_WRITTEN_BYTES -> true;
            // A lookup finds rows by equal keys, and does not know which of them no split has matched
            case SUPPORTS_JOIN_PUSHDOWN_WITH_DISTINCT_FROM, SUPPORTS_JOIN_PUSHDOWN_WITH_FULL_JOIN, SUPPORTS_JOIN_PUSHDOWN_WITH_VARCHAR_INEQUALITY -> false;
            // These mean that the engine's node goes away, which Iceberg does not offer either; our limits and orderings only cut what a scan reads
            case SUPPORTS_LIMIT_PUSHDOWN, SUPPORTS_TOPN_PUSHDOWN -> false;
            default -> super.hasBehavior(behavior);
        };
    }

    /// Trino holds only JDBC connectors to the join behaviours that they declare.
    @Test
    void testJoinPushdownBehaviors()
    {
        Map<TestingConnectorBehavior, String> joins = ImmutableMap.of(
                TestingConnectorBehavior.SUPPORTS_JOIN_PUSHDOWN, "LEFT JOIN region r ON n.regionkey = r.regionkey",
                TestingConnectorBehavior.SUPPORTS_JOIN_PUSHDOWN_WITH_VARCHAR_EQUALITY, "JOIN nation r ON n.name = r.name",
                TestingConnectorBehavior.SUPPORTS_JOIN_PUSHDOWN_WITH_VARCHAR_INEQUALITY, "LEFT JOIN nation r ON n.name < r.name",
                TestingConnectorBehavior.SUPPORTS_JOIN_PUSHDOWN_WITH_DISTINCT_FROM, "LEFT JOIN region r ON n.regionkey IS DISTINCT FROM r.regionkey",
                TestingConnectorBehavior.SUPPORTS_JOIN_PUSHDOWN_WITH_FULL_JOIN, "FULL JOIN region r ON n.nationkey = r.regionkey");
        joins.forEach((behavior, join) -> {
            String sql = "SELECT n.nationkey, r.comment FROM nation n " + join;
            if (hasBehavior(behavior)) {
                assertThat(query(sql)).isFullyPushedDown();
            }
            else {
                assertThat(query(sql)).joinIsNotFullyPushedDown();
            }
        });
    }

    /// EXPLAIN shows a pushed filter as SQL, without the word that the base test looks for.
    @Test
    @Override
    public void testPredicateReflectedInExplain()
    {
        assertExplain("EXPLAIN SELECT name FROM nation WHERE nationkey = 42", "qfc:tpch.nation@\\d+ WHERE nationkey = 42");
    }

    /// The base test expects field names without the quotes that the engine prints.
    @Test
    @Override
    public void testDropRowFieldWhenDuplicates()
    {
        try (TestTable table = newTrinoTable("test_duplicate_fields", "(col row(a integer, a integer, b integer))")) {
            assertQueryFails("ALTER TABLE %s DROP COLUMN col.a".formatted(table.getName()), ".*Field path \\[a] within .* is ambiguous");
            assertThat(getColumnType(table.getName(), "col")).isEqualTo("row(\"a\" integer, \"a\" integer, \"b\" integer)");
        }
    }

    /// The base test expects field names without the quotes that the engine prints.
    @Test
    @Override
    public void testDropAmbiguousRowFieldCaseSensitivity()
    {
        try (TestTable table = newTrinoTable("test_field_case", "AS SELECT CAST(ROW(1, 2, 3) AS row(\"Ab\" integer, \"ab\" integer, \"AB\" integer)) col")) {
            assertUpdate("ALTER TABLE %s DROP COLUMN col.ab".formatted(table.getName()));
            assertThat(getColumnType(table.getName(), "col")).isEqualTo("row(\"Ab\" integer, \"AB\" integer)");
            assertUpdate("ALTER TABLE %s DROP COLUMN col.\"AB\"".formatted(table.getName()));
            assertThat(query("TABLE " + table.getName())).matches("SELECT CAST(ROW(1) AS row(\"Ab\" integer))");
        }
    }

    /// The base test selects a map with rows as keys, which Trino's client cannot decode.
    @Test
    @Override
    public void testSetFieldMapKeyType()
    {
        try (TestTable table = newTrinoTable("test_widen_key", "AS SELECT map(ARRAY[CAST(ROW(1) AS row(f integer))], ARRAY[2]) col")) {
            assertUpdate("ALTER TABLE %s ALTER COLUMN col.key.f SET DATA TYPE bigint".formatted(table.getName()));
            assertThat(query("SELECT map_keys(col)[1].f, col[ROW(1)] FROM " + table.getName())).matches("VALUES (BIGINT '1', 2)");
        }
    }

    /// The base test selects a map with rows as keys, which Trino's client cannot decode.
    @Test
    @Override
    public void testSetNestedFieldMapKeyType()
    {
        try (TestTable table = newTrinoTable("test_widen_nested_key", "AS SELECT ARRAY[map(ARRAY[CAST(ROW(1) AS row(f integer))], ARRAY[2])] col")) {
            assertUpdate("ALTER TABLE %s ALTER COLUMN col.element.key.f SET DATA TYPE bigint".formatted(table.getName()));
            assertThat(query("SELECT map_keys(col[1])[1].f, col[1][ROW(1)] FROM " + table.getName())).matches("VALUES (BIGINT '1', 2)");
        }
    }

    /// There is no such threshold: a small file is read by segment, like any other.
    @Override
    protected Session withoutSmallFileThreshold(Session session)
    {
        return session;
    }

    @Override
    protected TestTable createTableWithDefaultColumns()
    {
        return newTrinoTable(
                "test_default_columns",
                "(col_required bigint NOT NULL, col_nullable bigint, col_default bigint DEFAULT 43, col_nonnull_default bigint DEFAULT 42 NOT NULL, col_required2 bigint NOT NULL)");
    }

    @Override
    protected String errorMessageForInsertIntoNotNullColumn(String columnName)
    {
        return "NULL value not allowed for NOT NULL column: " + columnName;
    }

    @Override
    protected void verifyAddNotNullColumnToNonEmptyTableFailurePermissible(Throwable failure)
    {
        assertThat(failure).hasMessageContaining("cannot be NOT NULL, since existing rows have no value for it");
    }

    @Override
    protected void verifyConcurrentUpdateFailurePermissible(Exception failure)
    {
        assertThat(failure).hasMessageContaining("A concurrent commit");
    }

    @Override
    protected void verifyVersionedQueryFailurePermissible(Exception failure)
    {
        assertThat(failure).hasMessageFindingMatch("No snapshot exists at or before|Snapshot \\d+ does not exist|Unsupported type for table version");
    }

    @Override
    protected Optional<SetColumnTypeSetup> filterSetColumnTypesDataProvider(SetColumnTypeSetup setup)
    {
        return Optional.of(NARROWINGS.contains(setup.sourceColumnType() + " -> " + setup.newColumnType()) ? setup.asUnsupported() : setup);
    }

    @Override
    protected Optional<SetColumnTypeSetup> filterSetFieldTypesDataProvider(SetColumnTypeSetup setup)
    {
        return filterSetColumnTypesDataProvider(setup);
    }

    @Override
    protected void verifySetColumnTypeFailurePermissible(Throwable failure)
    {
        assertThat(failure).hasMessageContaining("a type can only be widened");
    }

    @Override
    protected void verifySetFieldTypeFailurePermissible(Throwable failure)
    {
        verifySetColumnTypeFailurePermissible(failure);
    }

    @Override
    protected OptionalInt maxSchemaNameLength()
    {
        return OptionalInt.of(Catalog.MAX_NAME_LENGTH);
    }

    @Override
    protected OptionalInt maxTableNameLength()
    {
        return OptionalInt.of(Catalog.MAX_NAME_LENGTH);
    }

    @Override
    protected void verifySchemaNameLengthFailurePermissible(Throwable failure)
    {
        verifyTableNameLengthFailurePermissible(failure);
    }

    @Override
    protected void verifyTableNameLengthFailurePermissible(Throwable failure)
    {
        assertThat(failure).hasMessageContaining(String.valueOf(Catalog.MAX_NAME_LENGTH));
    }
}
