package io.qfc.plugin.upkeep;

import io.airlift.configuration.Config;
import io.airlift.configuration.ConfigDescription;
import io.airlift.units.Duration;
import io.airlift.units.MinDuration;
import org.jspecify.annotations.Nullable;

import java.util.Optional;
import java.util.concurrent.TimeUnit;

public final class UpkeepConfig
{
    private boolean enabled = true;
    private Duration delay = new Duration(5, TimeUnit.SECONDS);
    private Optional<Duration> snapshotRetention = Optional.empty();

    public boolean isEnabled()
    {
        return enabled;
    }

    @Config("qfc.maintenance.enabled")
    @ConfigDescription("Let the coordinator compact tables, apply their retention, and purge dropped tables")
    public UpkeepConfig setEnabled(boolean enabled)
    {
        this.enabled = enabled;
        return this;
    }

    @MinDuration("1ms")
    public Duration getDelay()
    {
        return delay;
    }

    @Config("qfc.maintenance.delay")
    @ConfigDescription("How long after a commit its table is looked at; other pauses of upkeep are multiples of it")
    public UpkeepConfig setDelay(Duration delay)
    {
        this.delay = delay;
        return this;
    }

    public Optional<Duration> getSnapshotRetention()
    {
        return snapshotRetention;
    }

    @Config("qfc.maintenance.snapshot-retention")
    @ConfigDescription("How long snapshots are kept in the tables that set no snapshot_retention; for ever by default")
    public UpkeepConfig setSnapshotRetention(@Nullable Duration snapshotRetention)
    {
        this.snapshotRetention = Optional.ofNullable(snapshotRetention);
        return this;
    }
}
