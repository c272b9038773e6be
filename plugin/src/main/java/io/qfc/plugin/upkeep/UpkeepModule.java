package io.qfc.plugin.upkeep;

import com.google.inject.Binder;
import com.google.inject.multibindings.Multibinder;
import io.airlift.configuration.AbstractConfigurationAwareModule;
import io.qfc.plugin.maintenance.RetentionConfig;
import io.qfc.plugin.metadata.property.TableProperty;
import io.qfc.plugin.metadata.property.UpkeepProperties;
import io.qfc.plugin.metadata.system.SystemTableModule;

import static com.google.inject.Scopes.SINGLETON;
import static com.google.inject.multibindings.Multibinder.newSetBinder;
import static io.airlift.configuration.ConfigBinder.configBinder;
import static org.weakref.jmx.guice.ExportBinder.newExporter;

public final class UpkeepModule
        extends AbstractConfigurationAwareModule
{
    @Override
    protected void setup(Binder binder)
    {
        configBinder(binder).bindConfig(UpkeepConfig.class);
        Multibinder<TableProperty> properties = newSetBinder(binder, TableProperty.class);
        UpkeepProperties.all(buildConfigObject(RetentionConfig.class).getExpireSnapshotsMinRetention()).forEach(property -> properties.addBinding().toInstance(property));

        binder.bind(CompactionTask.class).in(SINGLETON);
        binder.bind(DataRetentionTask.class).in(SINGLETON);
        binder.bind(ExpiryTask.class).in(SINGLETON);
        binder.bind(TableUpkeep.class).in(SINGLETON);
        binder.bind(UpkeepScheduler.class).asEagerSingleton();
        binder.bind(UpkeepStats.class).in(SINGLETON);
        newExporter(binder).export(UpkeepStats.class).withGeneratedName();
        SystemTableModule.catalogReportBinder(binder).addBinding().to(TableHealthReport.class).in(SINGLETON);
    }
}
