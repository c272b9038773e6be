package io.qfc.plugin.read.aggregate;

import org.jspecify.annotations.Nullable;

import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/// Deals out the morsels of one pass, and says when no thread is working on any. Thread-safe.
///
/// Nobody waits for a thread that has not yet taken a morsel, so a busy pool slows a pass but cannot stall it.
final class MorselQueue
{
    private final List<Morsel> morsels;
    private final CompletableFuture<@Nullable Void> idle = new CompletableFuture<>();
    private int taken;
    private int working;
    private volatile @Nullable Stop stop;

    /// Why a pass ends before its input does.
    sealed interface Stop
    {
        /// The groups have outgrown their memory.
        record Overflow(double progress)
                implements Stop {}

        /// The engine needs no further groups, because a limit is met or the page source was closed.
        record NoMoreWanted()
                implements Stop {}

        record Failure(Throwable cause)
                implements Stop {}
    }

    MorselQueue(List<Morsel> morsels)
    {
        this.morsels = morsels;
        completeIfIdle();
    }

    /// The next morsel, which the caller must [release][#release].
    synchronized Optional<Morsel> take()
    {
        if (stop != null || taken == morsels.size()) {
            return Optional.empty();
        }
        working++;
        taken++;
        return Optional.of(morsels.get(taken - 1));
    }

    void release()
    {
        synchronized (this) {
            working--;
        }
        completeIfIdle();
    }

    /// A failure overrides other reasons, since its thread has lost rows.
    void stop(Stop reason)
    {
        synchronized (this) {
            if (stop == null || (reason instanceof Stop.Failure && !(stop instanceof Stop.Failure))) {
                stop = reason;
            }
        }
        completeIfIdle();
    }

    Optional<Stop> stopped()
    {
        return Optional.ofNullable(stop);
    }

    /// Roughly the fraction of the morsels that is done.
    synchronized double progress()
    {
        return (taken - working / 2.0) / morsels.size();
    }

    /// Completes when the pass is over. What its threads wrote is then visible.
    CompletableFuture<?> idle()
    {
        return idle;
    }

    private void completeIfIdle()
    {
        boolean over;
        synchronized (this) {
            over = working == 0 && (stop != null || taken == morsels.size());
        }
        if (over) {
            idle.complete(null);
        }
    }
}
