package io.qfc.metastore.testing;

import com.google.common.primitives.Longs;
import io.qfc.metastore.error.MetastoreException;
import io.qfc.metastore.store.LocalStore;
import io.qfc.metastore.store.Store;
import io.qfc.metastore.table.Operation;
import io.qfc.metastore.table.Snapshot;
import io.qfc.metastore.table.Transaction;

import java.io.IOException;
import java.nio.file.Path;
import java.time.InstantSource;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

/// A process that changes a shared table at random, and reports on standard output what it means to do and what came of it.
///
/// ```text
/// try REMOVED ADDED      ok VERSION      refused      read VERSION ROWS
/// ```
public final class RacingWriter
{
    private final Numbers numbers;
    private final Random random;
    private long nextValue;

    private RacingWriter(Store store, int number)
    {
        numbers = new Numbers(store, InstantSource.system());
        random = new Random(number);
        nextValue = number * 1_000_000L;
    }

    static void main(String[] arguments)
            throws IOException
    {
        run(new LocalStore(Path.of(arguments[0])), arguments);
    }

    /// Begins when standard input is closed.
    ///
    /// @param arguments the warehouse, the writer's number and the number of steps
    public static void run(Store store, String[] arguments)
            throws IOException
    {
        RacingWriter writer = new RacingWriter(store, Integer.parseInt(arguments[1]));
        writer.numbers.snapshot();
        System.out.println("ready");
        System.in.readAllBytes();
        for (int step = Integer.parseInt(arguments[2]); step > 0; step--) {
            writer.step();
        }
    }

    private void step()
    {
        Snapshot base = numbers.snapshot();
        int choice = random.nextInt(12);
        if (choice < 5) {
            long[] values = {nextValue++, nextValue++, nextValue++};
            commit(numbers.begin(base, Operation.APPEND).add(numbers.write(base, values)), List.of(), Longs.asList(values));
            return;
        }
        if (choice == 5) {
            numbers.table().expireSnapshots(Numbers.NO_RETENTION, 4);
            return;
        }
        if (choice == 6) {
            numbers.table().removeOrphanFiles(Numbers.NO_RETENTION);
            return;
        }
        try {
            changeRows(base, choice);
        }
        catch (MetastoreException.Unreadable e) {
            // With no retention, a reader's snapshot can expire under it
            assertThatThrownBy(() -> numbers.table().snapshot(base.version())).as("after %s", e).hasMessageContaining("has expired");
        }
    }

    private void changeRows(Snapshot base, int choice)
    {
        List<Long> rows = numbers.rows(base);
        System.out.println("read " + base.version() + " " + format(rows));
        if (rows.isEmpty()) {
            return;
        }
        if (choice == 7) {
            Transaction optimize = numbers.begin(base, Operation.OPTIMIZE).add(numbers.write(base, Longs.toArray(rows)));
            Numbers.files(base).forEach(file -> optimize.remove(file.name()));
            commit(optimize, rows, rows);
            return;
        }
        List<Long> removed = random.ints(3, 0, rows.size()).distinct().mapToObj(rows::get).toList();
        Map<Long, Long> updates = choice < 10 ? Map.of() : Map.of(removed.getFirst(), nextValue++);
        Transaction change = numbers.changing(base, removed::contains, value -> Stream.ofNullable(updates.get(value)).mapToLong(Long::longValue));
        commit(change, removed, updates.values());
    }

    private static void commit(Transaction transaction, List<Long> removed, Collection<Long> added)
    {
        System.out.println("try " + format(removed) + " " + format(added));
        try {
            System.out.println("ok " + transaction.commit().version());
        }
        catch (MetastoreException.Conflict e) {
            if (removed.isEmpty()) {
                // Only clean-up without any retention may refuse an insert
                assertThat(e).hasMessageFindingMatch("outlasted|was deleted before|has expired");
            }
            System.out.println("refused");
        }
        catch (MetastoreException.Unreadable e) {
            throw new AssertionError(e);
        }
    }

    private static String format(Collection<Long> values)
    {
        return values.stream().map(String::valueOf).collect(joining(",", "[", "]"));
    }
}
