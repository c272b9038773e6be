package io.qfc.plugin.error;

import io.trino.spi.TrinoException;

import static io.trino.spi.StandardErrorCode.USER_CANCELED;

/// Lets long work on the coordinator end with its query. Work on cached metadata does no I/O that would notice a cancel, so it checks for one.
public final class Cancellation
{
    private volatile boolean cancelled;

    /// The engine interrupts the thread that plans a cancelled query.
    public static void checkNotInterrupted()
    {
        if (Thread.currentThread().isInterrupted()) {
            throw failure();
        }
    }

    /// For work on the connector's own threads, which the engine does not know of.
    public void cancel()
    {
        cancelled = true;
    }

    public boolean isCancelled()
    {
        return cancelled;
    }

    /// Fails after [#cancel], and on an interrupted thread.
    public void check()
    {
        if (cancelled) {
            throw failure();
        }
        checkNotInterrupted();
    }

    private static TrinoException failure()
    {
        return new TrinoException(USER_CANCELED, "The query was cancelled");
    }
}
