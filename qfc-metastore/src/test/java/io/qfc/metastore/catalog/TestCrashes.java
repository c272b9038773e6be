package io.qfc.metastore.catalog;

import com.google.common.collect.ImmutableSet;
import io.qfc.format.schema.Field;
import io.qfc.metastore.definition.TableDefinition;
import io.qfc.metastore.error.MetastoreException;
import io.qfc.metastore.manifest.FileBatch;
import io.qfc.metastore.manifest.Sketches;
import io.qfc.metastore.store.Store;
import io.qfc.metastore.table.Operation;
import io.qfc.metastore.table.Snapshot;
import io.qfc.metastore.table.Transaction;
import io.qfc.metastore.testing.FaultyStore;
import io.qfc.metastore.testing.FaultyStore.Fault;
import io.qfc.metastore.testing.MemoryStore;
import io.qfc.metastore.testing.Numbers;
import io.qfc.metastore.testing.TickingClock;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.roaringbitmap.RoaringBitmap;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.LongStream;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

/// Makes each storage operation of each kind of commit go wrong in each way, and then cuts the power.
final class TestCrashes
{
    private static final RelationName OTHER = new RelationName("s", "other");

    private static final RelationName DROPPED = new RelationName("s", "dropped");

    private final TickingClock clock = new TickingClock();

    enum Scenario
    {
        CREATE_SCHEMA(numbers -> numbers.catalog().createSchema("new", Map.of())),
        CREATE_TABLE(numbers -> numbers.createTable(OTHER, 7, 8)),
        CREATE_VIEW(numbers -> numbers.catalog().createView(OTHER, "{}", false)),
        REPLACE(numbers -> {
            Snapshot base = numbers.snapshot();
            TableDefinition definition = base.definition().replacement().addColumn(Field.of("m", Numbers.TYPE)).build();
            numbers.begin(base, Operation.REPLACE).replace(definition).add(Numbers.write(numbers.table().directory(), definition, 7)).commit();
        }),
        INSERT(numbers -> numbers.insert(7, 8)),
        MERGE(numbers -> numbers.changing(numbers.snapshot(), value -> value == 2 || value == 4, value -> LongStream.of(-value)).commit()),
        TRUNCATE(numbers -> numbers.begin(Operation.OVERWRITE).removeAll().commit()),
        OPTIMIZE(numbers -> numbers.optimizing().commit()),
        TRANSACTION(numbers -> {
            Transaction transaction = numbers.inserting(7, 8);
            transaction.continueWith(Operation.DELETE);
            Numbers.files(transaction.workingSnapshot()).forEach(file -> transaction.deleteRows(file.name(), RoaringBitmap.bitmapOf(1)));
            transaction.continueWith(Operation.APPEND).add(numbers.write(transaction.workingSnapshot(), 9)).commit();
        }),
        REVERT_DELETE(numbers -> numbers.table().revert(2, numbers.matcher())),
        REVERT_INSERT(numbers -> numbers.table().revert(3, numbers.matcher())),
        ALTER(numbers -> numbers.table().alter(definition -> definition.toBuilder().renameField(Numbers.ID, "m").build())),
        ANALYZE(numbers -> numbers.begin(Operation.ANALYZE).updateStatistics(new FileBatch(Numbers.files(numbers.snapshot()), Sketches.NONE)).commit()),
        ROLLBACK(numbers -> numbers.table().rollback(1)),
        EXPIRE(numbers -> numbers.table().expireSnapshots(Numbers.NO_RETENTION, 1)),
        REMOVE_ORPHANS(numbers -> numbers.table().removeOrphanFiles(Numbers.NO_RETENTION)),
        RENAME(numbers -> numbers.catalog().rename(Numbers.NAME, OTHER, Relation.Kind.TABLE)),
        DROP(numbers -> numbers.catalog().drop(Numbers.NAME, Relation.Kind.TABLE)),
        DROP_AND_RETAIN(numbers -> numbers.retainingDrops().catalog().drop(Numbers.NAME, Relation.Kind.TABLE)),
        UNDROP(numbers -> numbers.catalog().undrop(numbers.catalog().droppedTables().getFirst().tableId())),
        PURGE(numbers -> numbers.catalog().purge(_ -> true)),
        DROP_SCHEMA(numbers -> numbers.catalog().dropSchema("s", true));

        private final Consumer<Numbers> action;

        Scenario(Consumer<Numbers> action)
        {
            this.action = action;
        }
    }

    private enum Power
    {
        STAYS_ON,
        CUT,
        CUT_KEEPING_REMOVALS,
    }

    @ParameterizedTest
    @EnumSource
    void testEveryOperation(Scenario scenario)
            throws IOException
    {
        assertThat(injectFaults(scenario, true, false)).isPositive();
    }

    @ParameterizedTest
    @EnumSource
    void testEveryOperationWithUncheckedFailures(Scenario scenario)
            throws IOException
    {
        assertThat(injectFaults(scenario, true, true)).isPositive();
    }

    /// Also strikes the reads of a process that starts with nothing cached, and tries every fault with every fate of the power.
    @Tag("long")
    @Test
    void testEveryCombination()
            throws IOException
    {
        int faults = 0;
        for (Scenario scenario : Scenario.values()) {
            faults += injectFaults(scenario, false, false);
        }
        System.out.println("Faults injected: " + faults);
    }

    @ParameterizedTest
    @EnumSource
    void testCommitRepeatedAfterAnyFaultTakesEffectOnce(Fault fault)
            throws IOException
    {
        MemoryStore initial = newWarehouse();
        for (int index = 0; ; index++) {
            MemoryStore memory = initial.copy();
            FaultyStore store = new FaultyStore(memory);
            Transaction insert = new Numbers(store, clock).inserting(7);
            store.inject(fault, index);
            attempt(insert::commit);
            if (!store.struck()) {
                return;
            }
            store.reset();
            insert.commit();
            store.deliverDelayed();
            memory.cutPower(false);
            assertThat(new Numbers(memory, clock).rows()).containsExactly(2L, 3L, 4L, 5L, 7L);
        }
    }

    @Test
    void testAcknowledgedCommitDoesNotRestOnAnUnsyncedOne()
    {
        MemoryStore memory = new MemoryStore(clock);
        Numbers numbers = new Numbers(memory, clock).create(1);
        // The entry after this one lies in the next directory
        while (numbers.snapshot().version() < 254) {
            numbers.begin(Operation.APPEND).putSummary("filler", "").commit();
        }
        FaultyStore dying = new FaultyStore(memory);
        Transaction unsynced = new Numbers(dying, clock).inserting(2);
        dying.beforePublishing(() -> dying.inject(Fault.STOP_UNSYNCED, 0));
        assertThatThrownBy(unsynced::commit).isInstanceOf(MetastoreException.UnknownOutcome.class);
        numbers.insert(3);
        memory.cutPower(false);
        assertThat(new Numbers(memory, clock).rows()).containsExactly(1L, 2L, 3L);
    }

    private int injectFaults(Scenario scenario, boolean quick, boolean unchecked)
            throws IOException
    {
        MemoryStore initial = newWarehouse();
        String before = describe(initial);
        MemoryStore undisturbed = initial.copy();
        FaultyStore recorder = new FaultyStore(undisturbed);
        Numbers recorded = open(recorder, quick);
        recorder.reset();
        scenario.action.accept(recorded);
        List<FaultyStore.Call> calls = recorder.calls();
        String after = describe(undisturbed);

        int faults = 0;
        for (int index = 0; index < calls.size(); index++) {
            for (Fault fault : quick ? calls.get(index).distinctFaults() : List.of(Fault.values())) {
                MemoryStore memory = initial.copy();
                FaultyStore store = new FaultyStore(memory);
                Numbers numbers = open(store, quick);
                if (unchecked) {
                    store.throwUnchecked();
                }
                store.inject(fault, index);
                Optional<MetastoreException> failure = attempt(() -> scenario.action.accept(numbers));
                assertThat(store.struck()).isTrue();
                assertThat(store.openStreams()).isZero();
                store.deliverDelayed();
                faults++;

                Set<String> allowed = failure.map(e -> e instanceof MetastoreException.UnknownOutcome ? ImmutableSet.of(before, after) : Set.of(before)).orElse(Set.of(after));
                boolean writes = !calls.get(index).distinctFaults().equals(List.of(Fault.FAIL_BEFORE));
                for (Power power : quick && !writes ? List.of(Power.CUT_KEEPING_REMOVALS) : List.of(Power.values())) {
                    MemoryStore survivor = memory.copy();
                    if (power != Power.STAYS_ON) {
                        survivor.cutPower(power == Power.CUT_KEEPING_REMOVALS);
                    }
                    String found = describe(survivor);
                    assertThat(allowed).as("%s at %s, power %s, reported %s", fault, calls.get(index), power, failure).contains(found);
                    if (!quick || (writes && power == Power.CUT)) {
                        checkUsable(survivor, found);
                    }
                }
            }
        }
        return faults;
    }

    private Numbers open(Store store, boolean warm)
    {
        Numbers numbers = new Numbers(store, clock);
        if (warm) {
            numbers.rows();
        }
        return numbers;
    }

    /// With a manifest, an inline file, a deletion vector, history, an orphan and a dropped table.
    private MemoryStore newWarehouse()
    {
        MemoryStore memory = new MemoryStore(clock);
        Numbers numbers = new Numbers(memory, clock).create(1, 2, 3);
        numbers.deleting(value -> value == 1).commit();
        numbers.insert(4, 5);
        numbers.write(numbers.snapshot(), 6);
        numbers.createTable(DROPPED, 9);
        numbers.retainingDrops().catalog().drop(DROPPED, Relation.Kind.TABLE);
        return memory;
    }

    /// What a new process sees. Every retained snapshot must be readable, too.
    private String describe(Store store)
    {
        Numbers numbers = new Numbers(store, clock);
        StringBuilder description = new StringBuilder(numbers.catalog().schemas().toString());
        for (Relation relation : numbers.catalog().relations(Optional.empty())) {
            description.append(relation.name());
            relation.tableId().map(numbers.catalog()::table).ifPresent(table -> {
                Snapshot latest = table.snapshot();
                table.history().forEach(commit -> numbers.rows(table.snapshot(commit.version())));
                description.append(List.of(latest.version(), latest.definition().columns().getFirst().name(), numbers.rows(latest)));
            });
        }
        for (DroppedTable dropped : numbers.catalog().droppedTables()) {
            description.append(List.of("dropped", dropped.relation().name(), numbers.rows(numbers.catalog().table(dropped.tableId()).snapshot())));
        }
        return description.toString();
    }

    /// Cleaning up needs no repair first, changes nothing, and leaves no file that is not in use.
    private void checkUsable(MemoryStore store, String description)
    {
        Catalog catalog = new Numbers(store, clock).catalog();
        catalog.removeOrphanTables(Numbers.NO_RETENTION);
        // Nothing tidies a dropped table, so all its files count.
        long retained = catalog.droppedTables().stream()
                .flatMap(dropped -> store.paths().stream().filter(path -> path.startsWith(catalog.directory(dropped.tableId()).path()) && !path.endsWith(".json")))
                .count();
        for (Relation relation : catalog.relations(Optional.empty())) {
            retained += relation.tableId().map(id -> catalog.table(id).removeOrphanFiles(Numbers.NO_RETENTION).retainedFiles()).orElse(0L);
        }
        assertThat(store.paths().stream().filter(path -> !path.endsWith(".json")).count()).isEqualTo(retained);
        assertThat(describe(store)).isEqualTo(description);
    }

    private static Optional<MetastoreException> attempt(Runnable action)
    {
        try {
            action.run();
            return Optional.empty();
        }
        catch (MetastoreException e) {
            return Optional.of(e);
        }
    }
}
