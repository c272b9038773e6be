package io.qfc.plugin.external;

import com.google.common.collect.ImmutableList;
import io.airlift.configuration.Config;
import io.airlift.configuration.ConfigDescription;
import org.jspecify.annotations.Nullable;

import java.util.List;
import java.util.Optional;

public final class ExternalConfig
{
    private List<String> externalLocations = List.of();
    private Optional<String> exportDirectory = Optional.empty();

    public List<String> getExternalLocations()
    {
        return externalLocations;
    }

    @Config("qfc.external-locations")
    @ConfigDescription("Comma-separated directories and object-store URIs below which outside files may be read")
    public ExternalConfig setExternalLocations(List<String> externalLocations)
    {
        this.externalLocations = ImmutableList.copyOf(externalLocations);
        return this;
    }

    public Optional<String> getExportDirectory()
    {
        return exportDirectory;
    }

    @Config("qfc.export-directory")
    @ConfigDescription("The directory on the coordinator into which export_parquet writes; without one, nothing can be exported")
    public ExternalConfig setExportDirectory(@Nullable String exportDirectory)
    {
        this.exportDirectory = Optional.ofNullable(exportDirectory);
        return this;
    }
}
