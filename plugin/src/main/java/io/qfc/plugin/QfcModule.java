package io.qfc.plugin;

import com.google.inject.Binder;
import com.google.inject.multibindings.Multibinder;
import io.airlift.configuration.AbstractConfigurationAwareModule;
import io.qfc.plugin.arrange.ArrangeModule;
import io.qfc.plugin.backfill.BackfillModule;
import io.qfc.plugin.catalog.QfcTransactionManager;
import io.qfc.plugin.config.FileProperties;
import io.qfc.plugin.config.QfcConfig;
import io.qfc.plugin.config.QfcSessionProperties;
import io.qfc.plugin.config.SchemaProperties;
import io.qfc.plugin.config.TableProperties;
import io.qfc.plugin.config.TableProperty;
import io.qfc.plugin.memory.MemoryConfig;
import io.qfc.plugin.outside.OutsideModule;
import io.qfc.plugin.procedure.ProcedureModule;
import io.qfc.plugin.security.SecurityModule;
import io.qfc.plugin.storage.StorageModule;
import io.qfc.plugin.table.Definitions;
import io.qfc.plugin.type.EngineOrders;
import io.qfc.plugin.type.Literals;
import io.qfc.plugin.type.TypeMapping;
import io.qfc.plugin.write.BatchWriters;
import io.qfc.plugin.write.Fragments;
import io.qfc.plugin.write.MergeSinks;
import io.qfc.plugin.write.QfcPageSinkProvider;
import io.qfc.plugin.write.WriteConfig;
import io.trino.plugin.base.session.SessionPropertiesProvider;
import io.trino.spi.connector.ConnectorPageSinkProvider;

import static com.google.inject.Scopes.SINGLETON;
import static com.google.inject.multibindings.Multibinder.newSetBinder;
import static io.airlift.configuration.ConfigBinder.configBinder;

final class QfcModule
        extends AbstractConfigurationAwareModule
{
    @Override
    protected void setup(Binder binder)
    {
        configBinder(binder).bindConfig(QfcConfig.class);
        configBinder(binder).bindConfig(MemoryConfig.class);
        configBinder(binder).bindConfig(WriteConfig.class);
        install(new StorageModule());
        install(new ArrangeModule());
        install(new ScanModule());
        install(new BackfillModule());
        install(new ProcedureModule());
        install(new OutsideModule());
        install(new SecurityModule());

        newSetBinder(binder, SessionPropertiesProvider.class).addBinding().to(QfcSessionProperties.class).in(SINGLETON);

        Multibinder<TableProperty> tableProperties = newSetBinder(binder, TableProperty.class);
        FileProperties.ALL.forEach(property -> tableProperties.addBinding().toInstance(property));
        SchemaProperties.ALL.forEach(property -> tableProperties.addBinding().toInstance(property));

        binder.bind(QfcConnector.class).in(SINGLETON);
        binder.bind(TypeMapping.class).in(SINGLETON);
        binder.bind(EngineOrders.class).in(SINGLETON);
        binder.bind(Literals.class).in(SINGLETON);
        binder.bind(TableProperties.class).in(SINGLETON);
        binder.bind(Definitions.class).in(SINGLETON);
        binder.bind(QfcTransactionManager.class).in(SINGLETON);
        binder.bind(QfcMetadataFactory.class).in(SINGLETON);
        binder.bind(BatchWriters.class).in(SINGLETON);
        binder.bind(Fragments.class).in(SINGLETON);
        binder.bind(MergeSinks.class).in(SINGLETON);
        binder.bind(ConnectorPageSinkProvider.class).to(QfcPageSinkProvider.class).in(SINGLETON);
    }
}
