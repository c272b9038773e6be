package io.qfc.plugin.upkeep;

import com.google.common.collect.Lists;
import com.google.inject.Inject;
import io.qfc.metastore.store.Store;
import io.qfc.metastore.testing.FaultyStore;
import io.qfc.metastore.testing.FaultyStore.Fault;
import io.qfc.plugin.AbstractQfcTest;
import io.qfc.plugin.CatalogSetup;
import io.qfc.plugin.QfcQueryRunner;
import io.trino.spi.connector.SchemaTableName;
import io.trino.testing.sql.TestTable;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.fail;
import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;

/// Makes single visits to tables by hand, so that what each one does can be counted and disturbed.
final class TestTableUpkeep
        extends AbstractQfcTest
{
    private static final int MAX_VISITS = 20;

    /// Of the catalog `qfc`, and then of `other`, which shares its warehouse.
    private final List<TableUpkeep> clusters = new ArrayList<>();
    private FaultyStore store;
    private int tableCount;

    enum Work
    {
        COMPACTION("auto_optimize = true"),
        EXPIRY("auto_optimize = false, snapshot_retention = '0s'"),
        DATA_RETENTION("auto_optimize = false, data_retention = '30d'");

        private final String properties;

        Work(String properties)
        {
            this.properties = properties;
        }
    }

    @Override
    protected void configure(CatalogSetup catalogs)
    {
        catalogs.addCatalogProperty("qfc.expire-snapshots.min-retention", "0s")
                .addCatalogProperty("qfc.maintenance.delay", "1m")
                .addCatalogProperty("qfc.rollup.min-rows-per-group", "1")
                .setConnectorExtension(binder -> binder.requestInjection(this))
                .setStoreDecorator(plain -> store == null ? makeFaulty(plain) : plain)
                .setSourceDecorator(source -> store.watch(source));
    }

    @Inject
    void addCluster(TableUpkeep upkeep)
    {
        clusters.add(upkeep);
    }

    private Store makeFaulty(Store plain)
    {
        store = new FaultyStore(plain);
        return store;
    }

    @BeforeAll
    void createOtherCluster()
    {
        QfcQueryRunner.createCatalog(getQueryRunner(), "other", Map.of("qfc.warehouse", QfcQueryRunner.warehouse(getQueryRunner()).toString(), "qfc.maintenance.delay", "1m"));
    }

    @Test
    void testCompactionAppliesTheDesignAndThenRests()
    {
        assertUpdate("CREATE TABLE designed (part integer, n bigint, s varchar) WITH (partitioning = ARRAY['part'])");
        for (int commit = 0; commit < 6; commit++) {
            assertUpdate("INSERT INTO designed SELECT n %% 2, n * 6 + %s, format('%%s', n %% 3) FROM UNNEST(sequence(1, 50)) t(n)".formatted(commit), 50);
        }
        assertUpdate("ALTER TABLE designed SET PROPERTIES sorted_by = ARRAY['n DESC'], bloom_filter_columns = ARRAY['s'], rollups = ARRAY['sum(n) BY s']");
        long before = version("designed");

        settle("designed");
        assertThat(fileCount("designed")).isEqualTo(2);
        assertSameRows("TABLE designed", "SELECT * FROM designed FOR VERSION AS OF " + before);
        assertThat(computeActual("SELECT n FROM designed WHERE part = 0").getOnlyColumn().map(Long.class::cast)).isSortedAccordingTo(Comparator.reverseOrder());
        // With nothing deleted and nothing small, optimize rewrites just the files that do not follow the design.
        long after = version("designed");
        computeActual("ALTER TABLE designed EXECUTE optimize");
        assertThat(visit("designed")).isEqualTo(new TableUpkeep.Result(Optional.empty(), false));
        assertThat(version("designed")).isEqualTo(after);
        assertThat(computeScalar("SELECT count(*) FROM \"designed$snapshots\"")).as("no snapshot is removed").isEqualTo(after);
    }

    @Test
    void testCompactionKeepsTimeOrder()
    {
        assertUpdate("CREATE TABLE ordered (n bigint)");
        for (int commit = 0; commit < 12; commit++) {
            assertUpdate("INSERT INTO ordered VALUES %s, %s".formatted(2 * commit, 2 * commit + 1), 2);
            settle("ordered");
        }
        assertThat(fileCount("ordered")).isLessThan(5);
        for (Object path : computeActual("SELECT DISTINCT \"$path\" FROM ordered").getOnlyColumnAsSet()) {
            assertThat(computeActual("SELECT n FROM ordered WHERE \"$path\" = '%s'".formatted(path)).getOnlyColumn().map(Long.class::cast)).isSorted();
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {
            "DELETE FROM %s WHERE n = 3",
            "UPDATE %s SET n = -n WHERE n IN (2, 11)",
            "MERGE INTO %s USING (VALUES 4, 99) s(k) ON n = k WHEN MATCHED THEN UPDATE SET n = 0 WHEN NOT MATCHED THEN INSERT (n) VALUES (k)",
    })
    void testCorrectionAndCompactionBothCommit(String correction)
    {
        String model = newTable(Work.COMPACTION);
        computeActual(correction.formatted(model));

        String correctedMeanwhile = newTable(Work.COMPACTION);
        store.beforePublishing(() -> computeActual(correction.formatted("other.tpch." + correctedMeanwhile)));
        assertThat(visit(correctedMeanwhile).failed()).isFalse();
        assertThat(fileCount(correctedMeanwhile)).isLessThanOrEqualTo(3);
        assertSameRows("TABLE " + correctedMeanwhile, "TABLE " + model);

        String compactedMeanwhile = newTable(Work.COMPACTION);
        store.beforePublishing(() -> visit(clusters.getLast(), compactedMeanwhile));
        computeActual(correction.formatted(compactedMeanwhile));
        assertThat(fileCount(compactedMeanwhile)).isLessThanOrEqualTo(3);
        assertSameRows("TABLE " + compactedMeanwhile, "TABLE " + model);
    }

    @Test
    void testMaterializedViewStaysFreshAndIncremental()
    {
        String table = newTable(Work.COMPACTION);
        assertUpdate("CREATE MATERIALIZED VIEW evens AS SELECT n FROM %s WHERE n %% 2 = 0".formatted(table));
        assertUpdate("REFRESH MATERIALIZED VIEW evens", 6);
        settle(table);
        assertThat(fileCount(table)).isEqualTo(1);
        assertThat(computeScalar("SELECT freshness FROM system.metadata.materialized_views WHERE catalog_name = 'qfc' AND name = 'evens'")).isEqualTo("FRESH");

        for (int n = 20; n < 26; n++) {
            assertUpdate("INSERT INTO %s (n) VALUES %s".formatted(table, n), 1);
        }
        settle(table);
        assertThat(fileCount(table)).isLessThanOrEqualTo(2);
        assertUpdate("REFRESH MATERIALIZED VIEW evens", 3);
        assertSameRows("TABLE evens", "SELECT n FROM %s WHERE n %% 2 = 0".formatted(table));
    }

    @Test
    void testClustersDoNotRepeatEachOther()
    {
        String table = newTable(Work.COMPACTION);
        long before = version(table);
        List<TableUpkeep.Result> results = new ArrayList<>();
        store.beforePublishing(() -> results.add(visit(clusters.getLast(), table)));
        visit(table);
        assertThat(results).singleElement().satisfies(result -> assertThat(result.next().orElseThrow()).isAfter(Instant.now().plusSeconds(60)));
        assertThat(version(table)).isEqualTo(before + 1);
        assertThat(QfcQueryRunner.warehouse(getQueryRunner()).resolve(QfcQueryRunner.table(getQueryRunner(), table).directory().path("data")).toFile().list()).hasSize(7);
    }

    @ParameterizedTest
    @ValueSource(strings = {"date", "timestamp(3)", "timestamp(9)", "timestamp(3) with time zone", "timestamp(6) with time zone"})
    void testDataRetention(String type)
    {
        try (TestTable table = newTrinoTable("retained", "(t %s, age integer) WITH (time_index = 't', auto_optimize = false)".formatted(type))) {
            for (String ages : List.of("400, 300", "40, 20", "1, -5")) {
                assertUpdate("INSERT INTO %s SELECT CAST(date_add('day', -age, now()) AS %s), age FROM (VALUES %s) t(age)".formatted(table.getName(), type, ages), 2);
            }
            settle(table.getName());
            assertThat(computeScalar("SELECT count(*) FROM " + table.getName())).isEqualTo(6L);

            assertUpdate("ALTER TABLE %s SET PROPERTIES data_retention = '30d'".formatted(table.getName()));
            settle(table.getName());
            assertThat(computeActual("SELECT age FROM " + table.getName()).getOnlyColumn()).containsExactlyInAnyOrder(20, 1, -5);
            long version = version(table.getName());
            assertThat(visit(table.getName()).next().orElseThrow()).isBefore(Instant.now().plus(Duration.ofHours(25)));
            assertThat(version(table.getName())).isEqualTo(version);
        }
    }

    @Test
    void testBadRetentions()
    {
        assertQueryFails("CREATE TABLE refused (n bigint) WITH (data_retention = '1d')", ".*data_retention needs a time_index that is a date or a timestamp");
        assertQueryFails("CREATE TABLE refused (t date) WITH (time_index = 't', data_retention = '0d')", ".*data_retention cannot be zero.*");
        assertQueryFails("CREATE TABLE refused (n bigint) WITH (snapshot_retention = '1 week')", ".*snapshot_retention must be a number with the unit .* but is '1 week'");
        assertQueryFails("CREATE TABLE other.tpch.refused (n bigint) WITH (snapshot_retention = '1h')", ".*shorter than the catalog's minimum of 7.00d.*");
    }

    @Test
    void testHealth()
    {
        String table = newTable(Work.COMPACTION);
        String health = "SELECT file_count, small_file_count, round(deleted_share * 12), snapshot_count, history_size > 0, last_upkeep, error FROM system.table_health WHERE table_name = '%s'".formatted(table);
        assertUpdate("DELETE FROM %s WHERE n = 3".formatted(table), 1);
        assertQuery(health, "VALUES (6, 6, 1, 8, false, null, null)");

        store.before(call -> call.operation().equals("create"), () -> store.inject(Fault.STOP_BEFORE, 0));
        assertThat(visit(table).failed()).isTrue();
        store.reset();
        assertThat(computeScalar("SELECT error FROM system.table_health WHERE table_name = '%s'".formatted(table))).asString().contains("injected fault");

        settle(table);
        assertQuery(health, "VALUES (1, 1, 0, 9, true, 'compaction', null)");
    }

    @ParameterizedTest
    @EnumSource
    void testSomeFaults(Work work)
            throws Exception
    {
        injectFaults(work, false);
    }

    @Tag("long")
    @ParameterizedTest
    @EnumSource
    void testEveryFault(Work work)
            throws Exception
    {
        injectFaults(work, true);
    }

    /// After any fault, the table has the rows of before or after, and later visits finish the work.
    private void injectFaults(Work work, boolean all)
            throws Exception
    {
        String undisturbed = newTable(work);
        List<Object> before = rows(undisturbed);
        awaitDue(work);
        store.reset();
        visit(undisturbed);
        List<FaultyStore.Call> calls = store.calls();
        List<Object> after = rows(undisturbed);
        int publication = Lists.transform(calls, FaultyStore.Call::operation).indexOf("createIfAbsent");
        assertThat(publication).isPositive();

        List<Map.Entry<Integer, Fault>> faults = new ArrayList<>();
        for (int index = 0; index < calls.size(); index++) {
            for (Fault fault : calls.get(index).distinctFaults()) {
                faults.add(Map.entry(index, fault));
            }
        }
        Collections.shuffle(faults, new Random(work.ordinal()));
        Map<String, Map.Entry<Integer, Fault>> trials = new LinkedHashMap<>();
        (all ? faults : List.of(Map.entry(publication, Fault.FAIL_AFTER), faults.get(0), faults.get(1))).forEach(fault -> trials.put(newTable(work), fault));
        awaitDue(work);

        for (Map.Entry<String, Map.Entry<Integer, Fault>> trial : trials.entrySet()) {
            String table = trial.getKey();
            store.inject(trial.getValue().getValue(), trial.getValue().getKey());
            visit(table);
            store.reset();
            store.deliverDelayed();
            assertThat(rows(table)).as("%s", trial).isIn(before, after);

            settle(table);
            assertThat(rows(table)).as("%s", trial).isEqualTo(after);
            assertThat(fileCount(table)).isEqualTo(fileCount(undisturbed));
            assertThat(QfcQueryRunner.table(getQueryRunner(), table).verify(Optional.empty()).faults()).isEmpty();
        }
    }

    /// Snapshots outlast even no retention by a second.
    private static void awaitDue(Work work)
            throws InterruptedException
    {
        Thread.sleep(work == Work.EXPIRY ? 1100 : 0);
    }

    /// Six files of two rows each. The first three rows are years old.
    private String newTable(Work work)
    {
        tableCount++;
        String table = "t" + tableCount;
        assertUpdate("CREATE TABLE %s (n integer, t date) WITH (time_index = 't', %s)".formatted(table, work.properties));
        for (int n = 1; n <= 12; n += 2) {
            assertUpdate("INSERT INTO %s SELECT n, IF(n <= 3 OR n > 12, DATE '2001-01-01', DATE '2999-01-01') FROM (VALUES %s, %s) t(n)".formatted(table, n, n + 1), 2);
        }
        return table;
    }

    /// Visits a table until it has no work for now.
    private void settle(String table)
    {
        for (int visits = 0; visits < MAX_VISITS; visits++) {
            TableUpkeep.Result result = visit(table);
            assertThat(result.failed()).isFalse();
            if (result.next().orElse(Instant.MAX).isAfter(Instant.now())) {
                return;
            }
        }
        fail("Upkeep does not come to rest");
    }

    private TableUpkeep.Result visit(String table)
    {
        return visit(clusters.getFirst(), table);
    }

    private TableUpkeep.Result visit(TableUpkeep cluster, String table)
    {
        return assertDoesNotThrow(() -> cluster.visit(new SchemaTableName("tpch", table), QfcQueryRunner.table(getQueryRunner(), table).directory().id()));
    }

    private List<Object> rows(String table)
    {
        return computeActual("SELECT n FROM other.tpch." + table).getOnlyColumn().sorted().toList();
    }

    private long version(String table)
    {
        return QfcQueryRunner.table(getQueryRunner(), table).snapshot().version();
    }

    private long fileCount(String table)
    {
        return QfcQueryRunner.table(getQueryRunner(), table).snapshot().totals().fileCount();
    }
}
