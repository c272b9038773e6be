package io.qfc.plugin.security;

import io.airlift.configuration.Config;
import io.airlift.configuration.ConfigDescription;

public final class SecurityConfig
{
    public enum Mode
    {
        ALLOW_ALL,
        READ_ONLY,
        FILE,
        SYSTEM,
    }

    private Mode mode = Mode.ALLOW_ALL;

    public Mode getMode()
    {
        return mode;
    }

    @Config("qfc.security")
    @ConfigDescription("Who decides what users may do in this catalog")
    public SecurityConfig setMode(Mode mode)
    {
        this.mode = mode;
        return this;
    }
}
