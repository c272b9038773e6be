package io.qfc.plugin.config;

import io.airlift.configuration.Config;
import io.airlift.configuration.ConfigDescription;
import io.airlift.units.DataSize;
import io.airlift.units.MinDataSize;
import jakarta.validation.constraints.NotBlank;

import static io.airlift.units.DataSize.Unit.MEGABYTE;

public final class QfcConfig
{
    private String warehouse = "";
    private DataSize targetMaxFileSize = DataSize.of(512, MEGABYTE);
    private DataSize metadataCacheSize = DataSize.of(128, MEGABYTE);
    private DataSize rowChangeMemory = DataSize.ofBytes(Runtime.getRuntime().maxMemory() / 16);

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

    public DataSize getMetadataCacheSize()
    {
        return metadataCacheSize;
    }

    @Config("qfc.metadata-cache-size")
    @ConfigDescription("Memory for cached snapshots and lists of files")
    public QfcConfig setMetadataCacheSize(DataSize metadataCacheSize)
    {
        this.metadataCacheSize = metadataCacheSize;
        return this;
    }

    @MinDataSize("1MB")
    public DataSize getRowChangeMemory()
    {
        return rowChangeMemory;
    }

    @Config("qfc.row-change-memory")
    @ConfigDescription("Memory that the writers of all UPDATE and MERGE statements on a node share")
    public QfcConfig setRowChangeMemory(DataSize rowChangeMemory)
    {
        this.rowChangeMemory = rowChangeMemory;
        return this;
    }
}
