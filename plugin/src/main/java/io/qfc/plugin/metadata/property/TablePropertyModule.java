package io.qfc.plugin.metadata.property;

import com.google.inject.Binder;
import com.google.inject.Module;
import com.google.inject.multibindings.Multibinder;

import static com.google.inject.Scopes.SINGLETON;
import static com.google.inject.multibindings.Multibinder.newSetBinder;

public final class TablePropertyModule
        implements Module
{
    @Override
    public void configure(Binder binder)
    {
        Multibinder<TableProperty> properties = newSetBinder(binder, TableProperty.class);
        properties.addBinding().to(PartitioningProperty.class).in(SINGLETON);
        properties.addBinding().to(SortedByProperty.class).in(SINGLETON);
        properties.addBinding().to(BloomFilterProperty.class).in(SINGLETON);
        properties.addBinding().to(RollupsProperty.class).in(SINGLETON);
        FileProperties.ALL.forEach(property -> properties.addBinding().toInstance(property));
        SchemaProperties.ALL.forEach(property -> properties.addBinding().toInstance(property));
        binder.bind(TableProperties.class).in(SINGLETON);
    }
}
