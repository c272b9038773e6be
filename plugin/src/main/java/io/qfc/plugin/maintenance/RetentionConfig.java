package io.qfc.plugin.maintenance;

import io.airlift.configuration.Config;
import io.airlift.configuration.ConfigDescription;
import io.airlift.units.Duration;

public final class RetentionConfig
{
    private Duration expireSnapshotsMinRetention = RetentionProperties.DEFAULT;
    private Duration removeOrphanFilesMinRetention = RetentionProperties.DEFAULT;

    public Duration getExpireSnapshotsMinRetention()
    {
        return expireSnapshotsMinRetention;
    }

    @Config("qfc.expire-snapshots.min-retention")
    @ConfigDescription("Shortest retention that expire_snapshots accepts")
    public RetentionConfig setExpireSnapshotsMinRetention(Duration expireSnapshotsMinRetention)
    {
        this.expireSnapshotsMinRetention = expireSnapshotsMinRetention;
        return this;
    }

    public Duration getRemoveOrphanFilesMinRetention()
    {
        return removeOrphanFilesMinRetention;
    }

    @Config("qfc.remove-orphan-files.min-retention")
    @ConfigDescription("Shortest retention that the removal of orphans accepts")
    public RetentionConfig setRemoveOrphanFilesMinRetention(Duration removeOrphanFilesMinRetention)
    {
        this.removeOrphanFilesMinRetention = removeOrphanFilesMinRetention;
        return this;
    }
}
