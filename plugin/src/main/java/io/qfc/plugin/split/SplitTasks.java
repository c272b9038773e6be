package io.qfc.plugin.split;

import com.google.common.util.concurrent.Futures;
import io.airlift.concurrent.MoreFutures;
import io.qfc.plugin.error.Failures;
import io.trino.spi.connector.SchemaTableName;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;

/// Runs the work of one split source off the scheduler's thread.
record SplitTasks(SchemaTableName table, Executor executor)
{
    /// It fails with Trino's error itself; the engine would show users a wrapper's message.
    <T> CompletableFuture<T> submit(Failures.Work<T> work)
    {
        return MoreFutures.toCompletableFuture(Futures.submit(() -> Failures.call("read table " + table, work), executor));
    }
}
