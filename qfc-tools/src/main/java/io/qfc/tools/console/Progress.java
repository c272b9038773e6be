package io.qfc.tools.console;

import com.google.common.base.Stopwatch;

import java.util.concurrent.ScheduledExecutorService;

import static java.util.concurrent.Executors.newSingleThreadScheduledExecutor;
import static java.util.concurrent.TimeUnit.SECONDS;

/// Shows on standard error that a long step is alive: its label, a dot every two seconds, then the time it took.
public final class Progress
        implements AutoCloseable
{
    private final Stopwatch stopwatch = Stopwatch.createStarted();
    private final ScheduledExecutorService ticker = newSingleThreadScheduledExecutor(Thread.ofPlatform().daemon().factory());

    public Progress(String label)
    {
        System.err.print(label + " .");
        ticker.scheduleAtFixedRate(() -> System.err.print('.'), 2, 2, SECONDS);
    }

    @Override
    public void close()
    {
        ticker.close();
        System.err.printf(" %.1f s%n", stopwatch.elapsed().toMillis() / 1000.0);
    }
}
