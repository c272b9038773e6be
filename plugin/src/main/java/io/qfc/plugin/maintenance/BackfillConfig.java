package io.qfc.plugin.maintenance;

import io.airlift.configuration.Config;
import io.airlift.configuration.ConfigDescription;
import io.airlift.units.Duration;
import io.airlift.units.MinDuration;

import static java.util.concurrent.TimeUnit.SECONDS;

public final class BackfillConfig
{
    private boolean enabled;
    private Duration interval = new Duration(10, SECONDS);

    public boolean isEnabled()
    {
        return enabled;
    }

    @Config("qfc.statistics.backfill-enabled")
    @ConfigDescription("Let the coordinator collect the missing statistics of imported files in the background")
    public BackfillConfig setEnabled(boolean enabled)
    {
        this.enabled = enabled;
        return this;
    }

    @MinDuration("10ms")
    public Duration getInterval()
    {
        return interval;
    }

    @Config("qfc.statistics.backfill-interval")
    @ConfigDescription("Least pause between two rounds of background backfill")
    public BackfillConfig setInterval(Duration interval)
    {
        this.interval = interval;
        return this;
    }
}
