package io.qfc.metastore.table;

import io.qfc.metastore.manifest.FileBatch;
import io.qfc.metastore.store.Store;
import io.qfc.metastore.testing.MemoryStore;
import io.qfc.metastore.testing.Numbers;
import io.qfc.metastore.testing.TickingClock;
import org.junit.jupiter.api.Test;
import org.roaringbitmap.RoaringBitmap;

import java.io.IOException;
import java.util.List;

import static org.assertj.core.api.Assertions.assertThat;

final class TestWorkingSnapshot
{
    private final MemoryStore store = new MemoryStore();
    private final Numbers numbers = new Numbers(store, new TickingClock()).create(1, 2, 3);

    @Test
    void testStatementsSeeEachOtherAndCommitOnce()
    {
        Snapshot base = numbers.snapshot();
        Transaction transaction = numbers.begin(base, Operation.APPEND).add(numbers.write(base, 4, 5, 6));
        assertThat(numbers.rows(transaction.workingSnapshot())).containsExactlyInAnyOrder(1L, 2L, 3L, 4L, 5L, 6L);

        // This deletes a row of the base and a row that the first statement inserted.
        transaction.continueWith(Operation.DELETE);
        Numbers.files(transaction.workingSnapshot()).forEach(file -> transaction.deleteRows(file.name(), RoaringBitmap.bitmapOf(1)));
        Snapshot working = transaction.workingSnapshot();
        assertThat(numbers.rows(working)).containsExactlyInAnyOrder(1L, 3L, 4L, 6L);
        assertThat(working.rowCount()).isEqualTo(4);
        assertThat(numbers.rows()).containsExactlyInAnyOrder(1L, 2L, 3L);

        Snapshot committed = transaction.commit();
        assertThat(committed.commit().parentVersion()).isEqualTo(base.version());
        assertThat(committed.commit().operation()).isEqualTo("update");
        assertThat(committed.commit().summary()).containsEntry("added-records", "2").containsEntry("deleted-records", "1");
        assertThat(numbers.rows()).containsExactlyInAnyOrder(1L, 3L, 4L, 6L);
        assertThat(numbers.table().removeOrphanFiles(Numbers.NO_RETENTION).deletedFiles()).isZero();
    }

    @Test
    void testRemovingEverythingTakesEarlierInsertsAlong()
    {
        Snapshot base = numbers.snapshot();
        Transaction transaction = numbers.begin(base, Operation.APPEND).add(numbers.write(base, 4));
        transaction.continueWith(Operation.OVERWRITE).removeAll().add(numbers.write(base, 5));
        assertThat(numbers.rows(transaction.workingSnapshot())).containsExactly(5L);
        assertThat(numbers.rows(transaction.commit())).containsExactly(5L);
    }

    @Test
    void testChangingItsOwnFilesConflictsWithNothing()
    {
        Snapshot base = numbers.snapshot();
        FileBatch own = numbers.write(base, 4, 5);
        Transaction transaction = numbers.begin(base, Operation.APPEND).add(own).continueWith(Operation.DELETE).deleteRows(own.files().getFirst().name(), RoaringBitmap.bitmapOf(0));
        numbers.deleting(number -> number == 1).commit();
        assertThat(numbers.rows(transaction.commit())).containsExactlyInAnyOrder(2L, 3L, 5L);
    }

    @Test
    void testAbortLeavesNothing()
            throws IOException
    {
        List<Store.Listed> before = store.list("tables");
        Transaction transaction = numbers.deleting(number -> number == 2).add(numbers.write(numbers.snapshot(), 4));
        assertThat(numbers.rows(transaction.workingSnapshot())).containsExactlyInAnyOrder(1L, 3L, 4L);
        transaction.abort();
        assertThat(store.list("tables")).containsExactlyInAnyOrderElementsOf(before);
    }
}
