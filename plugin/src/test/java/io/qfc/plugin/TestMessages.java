package io.qfc.plugin;

import com.google.common.base.Splitter;
import io.qfc.plugin.type.TypeMapping;
import io.trino.Session;
import io.trino.spi.type.Type;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Execution;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;

import static io.trino.spi.StandardErrorCode.TRANSACTION_CONFLICT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.junit.jupiter.api.parallel.ExecutionMode.SAME_THREAD;

/// Errors speak of things as a user of SQL knows them, and give advice that can be typed.
@Execution(SAME_THREAD)
final class TestMessages
        extends AbstractQfcTest
{
    private final AtomicReference<String> beforeCommit = new AtomicReference<>();

    @Override
    protected void configure(CatalogSetup catalogs)
    {
        catalogs.setStoreDecorator(WatchedStore.before("createIfAbsent", () -> Optional.ofNullable(beforeCommit.getAndSet(null)).ifPresent(this::computeActual)));
    }

    @Test
    void testTypeNamesAreTrinos()
    {
        String types =
                """
                boolean; tinyint; smallint; integer; bigint; real; double; decimal(20,3); date; interval year to month; interval day to second;
                varbinary; uuid; ipaddress; json; varchar; varchar(3); char(2); time(3); time(9) with time zone; timestamp(6);
                timestamp(3) with time zone; array(integer); map(varchar, array(double)); row(x real, "a ""b" date); row(integer, bigint);
                exact_sum_bigint; reservoir_double(5); ddsketch(10000)
                """;
        for (String name : Splitter.on(';').trimResults().split(types)) {
            Type type = getQueryRunner().getPlannerContext().getTypeManager().fromSqlType(name);
            assertThat(TypeMapping.sqlName(TypeMapping.toFieldType(type))).isEqualTo(type.getDisplayName());
        }
    }

    @Test
    void testTypeNamesInErrors()
    {
        assertUpdate("CREATE TABLE typed (d double, a array(integer), r row(x varchar))");
        assertThat(query("ALTER TABLE typed ALTER COLUMN d SET DATA TYPE integer")).failure().hasMessageEndingWith("Cannot change type from double to integer");
        assertThat(query("ALTER TABLE typed ALTER COLUMN a SET DATA TYPE varchar")).failure().hasMessageEndingWith("from array(integer) to varchar");
        assertThat(query("CREATE TABLE old (c integer) WITH (format_version = 1)")).failure().hasMessageContaining("column 'c' of type integer:");
    }

    @Test
    void testConflict()
    {
        assertUpdate("CREATE TABLE raced (x) AS VALUES 1, 2", 2);
        createOtherCatalog("rival");
        beforeCommit.set("DELETE FROM rival.tpch.raced WHERE x = 1");
        assertThat(query("MERGE INTO raced USING (VALUES 1) s(k) ON x = k WHEN MATCHED THEN UPDATE SET x = 7")).failure()
                .hasErrorCode(TRANSACTION_CONFLICT)
                .hasMessageMatching("Cannot change rows of table tpch.raced: A concurrent commit \\(snapshot 2, delete, at \\S+Z\\) " +
                        "deleted rows of file data/\\w+.qfc, which this statement also changes. Retry the statement");
    }

    @Test
    void testRetentionNamesPropertyThatCanBeSet()
    {
        assertUpdate("CREATE TABLE kept (x integer)");
        createOtherCatalog("my-lake");
        for (String catalog : List.of("qfc", "\"my-lake\"")) {
            for (String statement : List.of(
                    "ALTER TABLE %s.tpch.kept EXECUTE expire_snapshots(retention_threshold => '1d')",
                    "ALTER TABLE %s.tpch.kept EXECUTE remove_orphan_files(retention_threshold => '1d')",
                    "CALL %s.system.remove_orphan_tables('1d')")) {
                String sql = statement.formatted(catalog);
                String message = catchThrowable(() -> computeActual(sql)).getMessage();
                String property = message.substring(message.lastIndexOf(' ') + 1);
                assertThat(property).startsWith(catalog + ".");

                Session.SessionBuilder session = Session.builder(getSession());
                computeActual("SET SESSION %s = '1d'".formatted(property)).getSetSessionProperties().forEach((name, value) -> {
                    List<String> parts = Splitter.on('.').splitToList(name);
                    session.setCatalogSessionProperty(parts.getFirst(), parts.getLast(), value);
                });
                assertQuerySucceeds(session.build(), sql);
            }
        }
    }

    private void createOtherCatalog(String name)
    {
        QfcQueryRunner.createCatalog(getQueryRunner(), name, Map.of("qfc.warehouse", QfcQueryRunner.warehouse(getQueryRunner()).toString()));
    }
}
