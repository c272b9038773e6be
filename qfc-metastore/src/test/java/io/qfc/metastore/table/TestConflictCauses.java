package io.qfc.metastore.table;

import io.qfc.format.schema.Field;
import io.qfc.metastore.error.MetastoreException;
import io.qfc.metastore.testing.MemoryStore;
import io.qfc.metastore.testing.Numbers;
import io.qfc.metastore.testing.TickingClock;
import org.junit.jupiter.api.Test;

import java.util.stream.LongStream;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

final class TestConflictCauses
{
    private final TickingClock clock = new TickingClock();
    private final Numbers numbers = new Numbers(new MemoryStore(clock), clock).create(1, 2, 3);

    @Test
    void testCauseIsFoundAmongOtherCommits()
    {
        for (int before = 0; before < 5; before++) {
            for (int after = 0; after < 5; after++) {
                Numbers table = new Numbers(new MemoryStore(clock), clock).create(1, 2, 3);
                String file = Numbers.files(table.snapshot()).getFirst().name();
                Transaction late = table.deleting(value -> value == 1);
                addHarmlessEntries(table, before);
                Commit cause = table.deleting(value -> value <= 2).commit().commit();
                addHarmlessEntries(table, after);
                assertThatThrownBy(late::commit).isInstanceOf(MetastoreException.Conflict.class).hasMessage(
                        "A concurrent commit (snapshot %s, update or merge, at %s) deleted rows of file %s, which this statement also changes",
                        cause.version(),
                        cause.timestamp(),
                        file);
            }
        }
    }

    @Test
    void testChangeOfColumns()
    {
        Transaction late = numbers.deleting(value -> value == 1);
        numbers.table().alter(definition -> definition.toBuilder().addColumn(Field.of("m", Numbers.TYPE)).build());
        numbers.table().alter(definition -> definition.toBuilder().renameField(Numbers.ID, "k").build());
        assertThatThrownBy(late::commit).hasMessageMatching("A concurrent commit \\(snapshot 2, alter, at \\S+\\) changed the table's columns");
    }

    @Test
    void testCauseHasExpired()
    {
        Transaction late = numbers.deleting(value -> value == 1);
        LongStream.range(0, 5).forEach(_ -> numbers.optimizing().commit());
        // Another process expires them, so that this one still has the manifest that it read
        new Numbers(numbers.table().directory().warehouse().store(), clock).table().expireSnapshots(Numbers.NO_RETENTION, 1);
        assertThatThrownBy(late::commit)
                .isInstanceOf(MetastoreException.Conflict.class)
                .hasMessageStartingWith("A concurrent commit (after snapshot 1, and no later than snapshot 6) removed file data/");
    }

    /// Inserts alternate with entries that only serve clean-up, and are no snapshots.
    private static void addHarmlessEntries(Numbers table, int count)
    {
        for (int entry = 0; entry < count; entry++) {
            if (entry % 2 == 0) {
                table.insert(9);
            }
            else {
                table.write(table.snapshot(), 9);
                table.table().removeOrphanFiles(Numbers.NO_RETENTION);
            }
        }
    }
}
