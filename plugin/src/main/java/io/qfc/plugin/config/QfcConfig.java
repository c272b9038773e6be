package io.qfc.plugin.config;

import io.airlift.configuration.Config;
import io.airlift.configuration.ConfigDescription;
import io.airlift.units.DataSize;
import io.airlift.units.Duration;
import io.airlift.units.MinDataSize;
import jakarta.validation.constraints.NotBlank;

import java.util.concurrent.TimeUnit;

import static io.airlift.units.DataSize.Unit.MEGABYTE;

public final class QfcConfig
{
    private String warehouse = "";
    private Duration dropRetention = new Duration(1, TimeUnit.HOURS);
    private DataSize targetMaxFileSize = DataSize.of(512, MEGABYTE);

    @NotBlank(message = "must be set to the directory or object-store URI that holds the tables")
    public String getWarehouse()
    {
        return warehouse;
    }

    @Config("qfc.warehouse")
    @ConfigDescription("Directory or object-store URI that holds the catalog and its tables")
    public QfcConfig setWarehouse(String warehouse)
    {
        this.warehouse = warehouse;
        return this;
    }

    @MinDataSize("1kB")
    public DataSize getTargetMaxFileSize()
    {
        return targetMaxFileSize;
    }

    @Config("qfc.target-max-file-size")
    @ConfigDescription("Size at which a writer starts a new data file")
    public QfcConfig setTargetMaxFileSize(DataSize targetMaxFileSize)
    {
        this.targetMaxFileSize = targetMaxFileSize;
        return this;
    }

    public Duration getDropRetention()
    {
        return dropRetention;
    }

    @Config("qfc.drop-retention")
    @ConfigDescription("How long a dropped table keeps its files, so that running queries finish and it can be brought back")
    public QfcConfig setDropRetention(Duration dropRetention)
    {
        this.dropRetention = dropRetention;
        return this;
    }
}
