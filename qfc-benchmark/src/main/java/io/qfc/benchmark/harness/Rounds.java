package io.qfc.benchmark.harness;

import io.qfc.tools.console.CommandException;

/// How often each query runs in each catalog: first to warm the JVM, then to be measured.
public record Rounds(int warmups, int runs)
{
    public Rounds
    {
        if (warmups < 0 || runs < 1) {
            throw new CommandException("--warmups must be at least 0 and --runs at least 1");
        }
    }

    public Rounds atMost(int maxWarmups, int maxRuns)
    {
        return new Rounds(Math.min(warmups, maxWarmups), Math.min(runs, maxRuns));
    }

    public Rounds times(int factor)
    {
        return new Rounds(warmups * factor, runs * factor);
    }

    /// Rounds up, so that a warm-up and a run remain.
    public Rounds dividedBy(int divisor)
    {
        return new Rounds(Math.ceilDiv(warmups, divisor), Math.ceilDiv(runs, divisor));
    }
}
