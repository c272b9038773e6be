package io.qfc.plugin.external;

import com.google.common.collect.ImmutableList;
import io.airlift.configuration.Config;
import io.airlift.configuration.ConfigDescription;

import java.util.List;

public final class ExternalConfig
{
    private List<String> externalLocations = List.of();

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
}
