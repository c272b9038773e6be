package io.qfc.plugin.read.aggregate;

import com.google.inject.Inject;
import io.qfc.plugin.config.AggregationConfig;
import jakarta.annotation.PreDestroy;

import java.util.concurrent.Executor;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

import static io.airlift.concurrent.Threads.daemonThreadsNamed;

/// The threads that help drivers with pushed aggregations. Its queue holds at most one task for each
/// worker of a pass. A task that it drops at shutdown has no morsel, so the driver does that work.
public final class AggregationPool
        implements Executor
{
    private final ThreadPoolExecutor threads;

    @Inject
    public AggregationPool(AggregationConfig config)
    {
        threads = new ThreadPoolExecutor(config.getThreads(), config.getThreads(), 1, TimeUnit.MINUTES, new LinkedBlockingQueue<>(), daemonThreadsNamed("qfc-aggregation-%s"), new ThreadPoolExecutor.DiscardPolicy());
        threads.allowCoreThreadTimeOut(true);
    }

    @Override
    public void execute(Runnable task)
    {
        threads.execute(task);
    }

    /// The most threads that a split gains by on this node, its driver's included. It is decided here and not by the
    /// coordinator, whose machine may be a smaller one.
    int threadsPerSplit()
    {
        return Math.max(Runtime.getRuntime().availableProcessors(), threads.getMaximumPoolSize());
    }

    /// Does not interrupt, since running morsels end with their queries.
    @PreDestroy
    public void shutdown()
    {
        threads.shutdown();
    }
}
