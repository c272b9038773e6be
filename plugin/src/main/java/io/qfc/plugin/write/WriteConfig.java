package io.qfc.plugin.write;

import io.airlift.configuration.Config;
import io.airlift.configuration.ConfigDescription;
import io.airlift.units.DataSize;
import io.airlift.units.MaxDataSize;

import static io.airlift.units.DataSize.Unit.KILOBYTE;

public final class WriteConfig
{
    private DataSize maxFragmentSize = DataSize.of(512, KILOBYTE);

    @MaxDataSize("16MB")
    public DataSize getMaxFragmentSize()
    {
        return maxFragmentSize;
    }

    @Config("qfc.max-fragment-size")
    @ConfigDescription("Largest list of new files and deleted rows that a writer sends to the coordinator directly, and not through the warehouse")
    public WriteConfig setMaxFragmentSize(DataSize maxFragmentSize)
    {
        this.maxFragmentSize = maxFragmentSize;
        return this;
    }
}
