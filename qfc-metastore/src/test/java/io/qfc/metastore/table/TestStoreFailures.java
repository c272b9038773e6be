package io.qfc.metastore.table;

import io.qfc.metastore.error.MetastoreException;
import io.qfc.metastore.store.Store;
import io.qfc.metastore.testing.FaultyStore;
import io.qfc.metastore.testing.FaultyStore.Fault;
import io.qfc.metastore.testing.MemoryStore;
import io.qfc.metastore.testing.Numbers;
import io.qfc.metastore.testing.TickingClock;
import org.junit.jupiter.api.Test;

import java.io.IOException;
import java.util.Collections;
import java.util.List;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

/// What a commit makes of each kind of answer to its put, and of failures around it.
final class TestStoreFailures
{
    private final TickingClock clock = new TickingClock();
    private final MemoryStore memory = new MemoryStore(clock);
    private final FaultyStore store = new FaultyStore(memory);
    private final Numbers numbers = new Numbers(store, clock).create(1);
    private final Numbers other = new Numbers(memory, clock);

    @Test
    void testUncheckedFailureOfPutThatLanded()
    {
        Transaction insert = numbers.inserting(2);
        store.throwUnchecked();
        store.beforePublishing(() -> store.inject(Fault.FAIL_AFTER, 0));
        insert.commit();
        assertThat(store.struck()).isTrue();
        assertThat(puts()).isEqualTo(1);
        assertThat(other.rows()).containsExactly(1L, 2L);
    }

    @Test
    void testHintCannotFailCommitOrReader()
    {
        while (numbers.snapshot().version() < 255) {
            numbers.begin(Operation.APPEND).putSummary("filler", "").commit();
        }
        store.throwUnchecked();
        store.before(call -> call.path().endsWith("hint.json"), () -> store.inject(Fault.FAIL_BEFORE, 0));
        assertThat(numbers.insert(2).version()).isEqualTo(256);
        assertThat(store.calls().getFirst().operation()).isEqualTo("overwrite");
        assertThat(store.struck()).isTrue();

        store.reset();
        store.before(call -> call.path().endsWith("log/hint.json"), () -> store.inject(Fault.FAIL_BEFORE, 0));
        assertThat(new Numbers(store, clock).rows()).containsExactly(1L, 2L);
        assertThat(store.struck()).isTrue();
    }

    @Test
    void testRefusalIsFinalAndCertain()
    {
        assertThatThrownBy(insertAnswered(List.of(refusal(false)))::commit)
                .isInstanceOf(MetastoreException.StorageFailure.class)
                .hasMessageEndingWith("000000000002.json: refused: the reason");
        assertThat(puts()).isEqualTo(1);
        assertThat(other.rows()).containsExactly(1L);
    }

    @Test
    void testRefusalSaysNothingOfEarlierTry()
    {
        assertThatThrownBy(insertAnswered(List.of(new IOException("timed out"), refusal(false)))::commit).isInstanceOf(MetastoreException.UnknownOutcome.class);
        assertThat(puts()).isEqualTo(2);
    }

    @Test
    void testContentionIsWaitedOut()
    {
        insertAnswered(Collections.nCopies(4, refusal(true))).commit();
        assertThat(puts()).isEqualTo(5);
        assertThat(other.rows()).containsExactly(1L, 2L);
    }

    @Test
    void testEndlessContentionIsCertainFailure()
    {
        assertThatThrownBy(insertAnswered(Collections.nCopies(100, refusal(true)))::commit).isInstanceOf(MetastoreException.StorageFailure.class);
        assertThat(puts()).isEqualTo(8);
    }

    @Test
    void testEndlessDoubtIsUnknownOutcome()
    {
        assertThatThrownBy(insertAnswered(Collections.nCopies(100, new IOException("timed out")))::commit).isInstanceOf(MetastoreException.UnknownOutcome.class);
        assertThat(puts()).isEqualTo(3);
    }

    /// Only a pause notices the interrupt, so these also show that there is one.
    @Test
    void testInterruptedPause()
    {
        assertInterruptedPause(refusal(true), MetastoreException.Conflict.class);
        assertInterruptedPause(new IOException("timed out"), MetastoreException.UnknownOutcome.class);
    }

    private void assertInterruptedPause(IOException answer, Class<? extends MetastoreException> expected)
    {
        Transaction insert = insertAnswered(List.of(answer));
        store.beforePublishing(Thread.currentThread()::interrupt);
        assertThatThrownBy(insert::commit).isInstanceOf(expected).hasMessageContaining("Interrupted");
        assertThat(Thread.interrupted()).isTrue();
        assertThat(puts()).isEqualTo(1);
    }

    private Transaction insertAnswered(List<IOException> answers)
    {
        Transaction insert = numbers.inserting(2);
        store.reset();
        store.failPublications(answers);
        return insert;
    }

    private static IOException refusal(boolean retryable)
    {
        return new Store.NothingWrittenException("refused", new IOException("the reason"), retryable);
    }

    private long puts()
    {
        return store.calls().stream().filter(call -> call.operation().equals("createIfAbsent")).count();
    }
}
