package io.qfc.plugin.durability;

import com.google.common.collect.Lists;
import com.google.common.collect.Sets;
import io.qfc.metastore.store.Store;
import io.qfc.metastore.testing.FaultyStore;
import io.qfc.metastore.testing.FaultyStore.Fault;
import io.qfc.plugin.AbstractQfcTest;
import io.qfc.plugin.CatalogSetup;
import io.qfc.plugin.QfcQueryRunner;
import io.trino.Session;
import io.trino.testing.DistributedQueryRunner;
import io.trino.testing.QueryFailedException;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;

import static org.assertj.core.api.Assertions.assertThat;

/// Makes the storage operations of whole statements go wrong, one at a time. The catalog `healthy`, on the same
/// warehouse, then shows what another process finds.
final class TestStorageFaults
        extends AbstractQfcTest
{
    private static final Set<String> STORAGE_ERRORS = Set.of("QFC_STORAGE_ERROR", "QFC_COMMIT_OUTCOME_UNKNOWN");

    private FaultyStore store;
    private int tableCount;

    enum Statement
    {
        CREATE("CREATE TABLE %1$s_new AS SELECT 7 x"),
        REPLACE("CREATE OR REPLACE TABLE %s AS SELECT 7 x"),
        INSERT("INSERT INTO %s VALUES 7, 8"),
        MERGE("MERGE INTO %s USING (VALUES 2, 4, 9) s(k) ON x = k WHEN MATCHED AND k = 2 THEN DELETE WHEN MATCHED THEN UPDATE SET x = -k WHEN NOT MATCHED THEN INSERT VALUES (k)"),
        OPTIMIZE("ALTER TABLE %s EXECUTE optimize"),
        EXPIRE("ALTER TABLE %s EXECUTE expire_snapshots(retention_threshold => '0s')"),
        REMOVE_ORPHANS("ALTER TABLE %s EXECUTE remove_orphan_files(retention_threshold => '0s')"),
        RENAME("ALTER TABLE %1$s RENAME TO %1$s_new"),
        DROP("DROP TABLE %s");

        private final String sql;

        Statement(String sql)
        {
            this.sql = sql;
        }
    }

    @Override
    protected void configure(CatalogSetup catalogs)
    {
        // The first catalog to be created is the faulty one
        catalogs.addCatalogProperty("qfc.expire-snapshots.min-retention", "0s")
                .addCatalogProperty("qfc.remove-orphan-files.min-retention", "0s")
                .setStoreDecorator(plain -> store == null ? makeFaulty(plain) : plain)
                .setSourceDecorator(source -> store.watch(source));
    }

    @BeforeAll
    void createCatalogs()
    {
        DistributedQueryRunner runner = getDistributedQueryRunner();
        QfcQueryRunner.createCatalog(runner, "healthy", Map.of("qfc.warehouse", QfcQueryRunner.warehouse(runner).toString()));
    }

    private Store makeFaulty(Store plain)
    {
        store = new FaultyStore(plain);
        return store;
    }

    /// The commit that reports failure although it took effect, and one other fault.
    @ParameterizedTest
    @EnumSource
    void testSomeOperations(Statement statement)
            throws IOException
    {
        Random random = new Random(statement.ordinal());
        Trial trial = new Trial(statement);
        trial.run(Fault.FAIL_AFTER, Math.max(0, Lists.transform(trial.calls, FaultyStore.Call::operation).lastIndexOf("createIfAbsent")));
        trial.run(Fault.values()[random.nextInt(Fault.values().length)], random.nextInt(trial.calls.size()));
        assertThat(trial.faults).isPositive();
    }

    @Tag("long")
    @Test
    void testEveryOperation()
            throws IOException
    {
        int faults = 0;
        for (Statement statement : Statement.values()) {
            Trial trial = new Trial(statement);
            for (int index = 0; index < trial.calls.size(); index++) {
                for (Fault fault : Sets.union(Set.of(Fault.STOP_BEFORE), Set.copyOf(trial.calls.get(index).distinctFaults()))) {
                    trial.run(fault, index);
                }
            }
            assertThat(trial.faults).isGreaterThan(trial.calls.size());
            faults += trial.faults;
        }
        System.out.println("Faults injected into statements: " + faults);
    }

    private final class Trial
    {
        private final Statement statement;
        private final List<Object> before;
        private final List<Object> after;
        private final List<FaultyStore.Call> calls;
        private int faults;

        Trial(Statement statement)
        {
            this.statement = statement;
            String table = newTable();
            before = describe("healthy", table);
            store.reset();
            computeActual(statement.sql.formatted(table));
            calls = store.calls();
            after = describe("healthy", table);
        }

        void run(Fault fault, int index)
                throws IOException
        {
            String table = newTable();
            store.inject(fault, index);
            Optional<String> error = errorOf(statement.sql.formatted(table));
            faults += store.struck() ? 1 : 0;
            store.reset();
            store.deliverDelayed();

            String context = "%s at %s of %s gave %s".formatted(fault, calls.get(index), statement, error);
            error.ifPresent(name -> assertThat(name).as(context).isIn(STORAGE_ERRORS));
            List<List<Object>> allowed = error.map(name -> name.equals("QFC_STORAGE_ERROR") ? List.of(before) : List.of(before, after)).orElse(List.of(after));
            List<Object> found = describe("healthy", table);
            assertThat(allowed).as(context).contains(found);
            assertThat(describe("qfc", table)).as(context).isEqualTo(found);
        }
    }

    /// With two files, a deletion vector and history.
    private String newTable()
    {
        tableCount++;
        String table = "t" + tableCount;
        assertUpdate("CREATE TABLE %s (x) AS VALUES 1, 2, 3".formatted(table), 3);
        assertUpdate("DELETE FROM %s WHERE x = 1".formatted(table), 1);
        assertUpdate("INSERT INTO %s VALUES 4, 5".formatted(table), 2);
        return table;
    }

    private Optional<String> errorOf(String sql)
    {
        try {
            getDistributedQueryRunner().executeWithPlan(getSession(), sql);
            return Optional.empty();
        }
        catch (QueryFailedException e) {
            return Optional.of(getDistributedQueryRunner().getCoordinator().getDispatchManager().getQueryInfo(e.getQueryId()).getErrorCode().getName());
        }
    }

    /// The version and the rows under the table's name, and under its new one.
    private List<Object> describe(String catalog, String table)
    {
        Session session = Session.builder(getSession()).setCatalog(catalog).build();
        return Stream.of(table, table + "_new")
                .<Object>map(name -> getQueryRunner().tableExists(session, name)
                        ? List.of(QfcQueryRunner.table(getDistributedQueryRunner(), name).snapshot().version(), computeActual(session, "TABLE " + name).getOnlyColumn().sorted().toList())
                        : "absent")
                .toList();
    }
}
