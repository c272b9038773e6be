package io.qfc.plugin.read.aggregate;

import io.qfc.plugin.plan.AggregationInput;
import io.qfc.plugin.plan.ProvenTerms;
import io.qfc.plugin.plan.SplitFile;
import org.junit.jupiter.api.Test;

import java.io.IOException;
import java.util.Optional;
import java.util.stream.IntStream;

import static org.assertj.core.api.Assertions.assertThat;

final class TestMorselQueue
{
    private static final AggregationInput.Scan FILE = new AggregationInput.Scan(new SplitFile("a.qfc", "/a.qfc", 100, 10, 3, Optional.empty(), Optional.empty(), 0), ProvenTerms.NONE);

    private final MorselQueue queue = new MorselQueue(IntStream.range(0, 3).<Morsel>mapToObj(part -> new Morsel.Rows(FILE, part, 3, Optional.empty())).toList());

    @Test
    void testIdleOnlyWhenEveryMorselIsReleased()
    {
        for (int part = 0; part < 3; part++) {
            assertThat(queue.take()).contains(new Morsel.Rows(FILE, part, 3, Optional.empty()));
        }
        assertThat(queue.take()).isEmpty();
        queue.release();
        queue.release();
        assertThat(queue.idle().isDone()).isFalse();
        queue.release();
        assertThat(queue.idle().isDone()).isTrue();
        assertThat(queue.stopped()).isEmpty();
    }

    /// Closing a page source stops its queue in this way.
    @Test
    void testStopHandsOutNoMoreWork()
    {
        assertThat(queue.take()).isPresent();
        queue.stop(new MorselQueue.Stop.NoMoreWanted());
        assertThat(queue.take()).isEmpty();
        assertThat(queue.idle().isDone()).isFalse();
        queue.release();
        assertThat(queue.idle().isDone()).isTrue();
    }

    @Test
    void testFirstFailureIsNeverLost()
    {
        MorselQueue.Stop failure = new MorselQueue.Stop.Failure(new IOException("first"));
        queue.stop(new MorselQueue.Stop.Overflow(0.5));
        queue.stop(failure);
        queue.stop(new MorselQueue.Stop.Failure(new IOException("second")));
        queue.stop(new MorselQueue.Stop.NoMoreWanted());
        assertThat(queue.stopped()).contains(failure);
    }
}
