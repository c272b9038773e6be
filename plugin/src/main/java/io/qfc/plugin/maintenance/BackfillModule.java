package io.qfc.plugin.maintenance;

import com.google.inject.Binder;
import com.google.inject.Module;

import static com.google.inject.Scopes.SINGLETON;
import static io.airlift.configuration.ConfigBinder.configBinder;

public final class BackfillModule
        implements Module
{
    @Override
    public void configure(Binder binder)
    {
        configBinder(binder).bindConfig(BackfillConfig.class);
        binder.bind(FileMeasurer.class).in(SINGLETON);
        binder.bind(Backfill.class).in(SINGLETON);
        binder.bind(BackgroundBackfill.class).asEagerSingleton();
    }
}
