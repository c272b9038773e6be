package io.qfc.plugin.arrange;

import com.google.inject.Binder;
import com.google.inject.Module;
import com.google.inject.multibindings.Multibinder;
import io.qfc.plugin.config.TableProperty;

import static com.google.inject.Scopes.SINGLETON;
import static com.google.inject.multibindings.Multibinder.newSetBinder;
import static io.airlift.configuration.ConfigBinder.configBinder;

public final class ArrangeModule
        implements Module
{
    @Override
    public void configure(Binder binder)
    {
        configBinder(binder).bindConfig(ArrangeConfig.class);
        Multibinder<TableProperty> properties = newSetBinder(binder, TableProperty.class);
        properties.addBinding().to(PartitioningProperty.class).in(SINGLETON);
        properties.addBinding().to(SortedByProperty.class).in(SINGLETON);
        properties.addBinding().to(BloomFilterProperty.class).in(SINGLETON);
    }
}
