package io.qfc.plugin.upkeep;

import io.airlift.units.Duration;

import java.util.concurrent.TimeUnit;

/// Things are kept a little longer than their retention, so that they can be removed many at a time.
final class Granularity
{
    private static final int STEPS_PER_RETENTION = 24;

    private Granularity() {}

    /// From a second to a day.
    static long millis(Duration retention)
    {
        return Math.clamp(retention.toMillis() / STEPS_PER_RETENTION, TimeUnit.SECONDS.toMillis(1), TimeUnit.DAYS.toMillis(1));
    }
}
