package io.qfc.plugin;

import com.google.inject.Binder;
import io.airlift.configuration.AbstractConfigurationAwareModule;
import io.qfc.plugin.config.QfcConfig;
import io.qfc.plugin.config.QfcSessionProperties;
import io.qfc.plugin.external.ExternalModule;
import io.qfc.plugin.maintenance.BackfillModule;
import io.qfc.plugin.maintenance.MaintenanceModule;
import io.qfc.plugin.memory.MemoryConfig;
import io.qfc.plugin.metadata.TableDefinitionMapper;
import io.qfc.plugin.metadata.property.TablePropertyModule;
import io.qfc.plugin.metadata.system.SystemTableModule;
import io.qfc.plugin.read.ScanWarmUp;
import io.qfc.plugin.security.SecurityModule;
import io.qfc.plugin.storage.StorageModule;
import io.qfc.plugin.transaction.CommitEvents;
import io.qfc.plugin.transaction.QfcTransactionManager;
import io.qfc.plugin.type.EngineOrders;
import io.qfc.plugin.type.Literals;
import io.qfc.plugin.type.TypeMapping;
import io.qfc.plugin.upkeep.UpkeepModule;
import io.qfc.plugin.write.BatchWriterFactory;
import io.qfc.plugin.write.FragmentTransport;
import io.qfc.plugin.write.MergeSinks;
import io.qfc.plugin.write.QfcPageSinkProvider;
import io.qfc.plugin.write.WriteConfig;
import io.qfc.plugin.write.WriterBufferConfig;
import io.trino.plugin.base.session.SessionPropertiesProvider;
import io.trino.spi.connector.ConnectorPageSinkProvider;

import static com.google.inject.Scopes.SINGLETON;
import static com.google.inject.multibindings.Multibinder.newSetBinder;
import static io.airlift.configuration.ConfigBinder.configBinder;
import static org.weakref.jmx.guice.ExportBinder.newExporter;

final class QfcModule
        extends AbstractConfigurationAwareModule
{
    @Override
    protected void setup(Binder binder)
    {
        configBinder(binder).bindConfig(QfcConfig.class);
        configBinder(binder).bindConfig(MemoryConfig.class);
        configBinder(binder).bindConfig(WriteConfig.class);
        configBinder(binder).bindConfig(WriterBufferConfig.class);
        install(new StorageModule());
        install(new TablePropertyModule());
        install(new SystemTableModule());
        install(new ScanModule());
        install(new BackfillModule());
        install(new MaintenanceModule());
        install(new UpkeepModule());
        install(new ExternalModule());
        install(new SecurityModule());

        newSetBinder(binder, SessionPropertiesProvider.class).addBinding().to(QfcSessionProperties.class).in(SINGLETON);

        binder.bind(QfcConnector.class).in(SINGLETON);
        binder.bind(ScanWarmUp.class).in(SINGLETON);
        binder.bind(TypeMapping.class).in(SINGLETON);
        binder.bind(EngineOrders.class).in(SINGLETON);
        binder.bind(Literals.class).in(SINGLETON);
        binder.bind(TableDefinitionMapper.class).in(SINGLETON);
        binder.bind(CommitEvents.class).in(SINGLETON);
        newExporter(binder).export(CommitEvents.class).withGeneratedName();
        binder.bind(QfcTransactionManager.class).in(SINGLETON);
        binder.bind(QfcMetadataFactory.class).in(SINGLETON);
        binder.bind(BatchWriterFactory.class).in(SINGLETON);
        binder.bind(FragmentTransport.class).in(SINGLETON);
        binder.bind(MergeSinks.class).in(SINGLETON);
        binder.bind(ConnectorPageSinkProvider.class).to(QfcPageSinkProvider.class).in(SINGLETON);
    }
}
