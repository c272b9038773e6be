package io.qfc.plugin;

import com.google.inject.CreationException;
import com.google.inject.Module;
import io.airlift.bootstrap.Bootstrap;
import io.airlift.json.JsonModule;
import io.qfc.plugin.memory.CatalogMemory;
import io.qfc.plugin.memory.ServerMemory;
import io.qfc.plugin.storage.AzureWrites;
import io.trino.filesystem.manager.FileSystemModule;
import io.trino.plugin.base.ConnectorContextModule;
import io.trino.plugin.base.TypeDeserializerModule;
import io.trino.plugin.base.jmx.ConnectorObjectNameGeneratorModule;
import io.trino.plugin.base.jmx.MBeanServerModule;
import io.trino.spi.TrinoException;
import io.trino.spi.classloader.ThreadContextClassLoader;
import io.trino.spi.connector.Connector;
import io.trino.spi.connector.ConnectorContext;
import io.trino.spi.connector.ConnectorFactory;
import org.weakref.jmx.guice.MBeanModule;

import java.util.Map;

import static java.util.Objects.requireNonNull;

final class QfcConnectorFactory
        implements ConnectorFactory
{
    private final Module extension;
    /// A server has one factory for all its qfc catalogs.
    private final ServerMemory serverMemory = new ServerMemory(Runtime.getRuntime().maxMemory());

    QfcConnectorFactory(Module extension)
    {
        this.extension = requireNonNull(extension, "extension is null");
    }

    @Override
    public String getName()
    {
        return "qfc";
    }

    @Override
    public Connector create(String catalogName, Map<String, String> config, ConnectorContext context)
    {
        CatalogMemory memory = new CatalogMemory(serverMemory, catalogName);
        try (var _ = new ThreadContextClassLoader(getClass().getClassLoader())) {
            return new Bootstrap(
                    "io.trino.bootstrap.catalog." + catalogName,
                    new ConnectorContextModule(catalogName, context),
                    new JsonModule(),
                    new TypeDeserializerModule(),
                    new MBeanModule(),
                    new MBeanServerModule(),
                    new ConnectorObjectNameGeneratorModule("io.qfc.plugin", "qfc"),
                    new FileSystemModule(catalogName, context, false),
                    new QfcModule(),
                    binder -> binder.bind(CatalogMemory.class).toInstance(memory),
                    extension)
                    .doNotInitializeLogging()
                    .disableSystemProperties()
                    .setRequiredConfigurationProperties(AzureWrites.withoutMultipartWrites(catalogName, config))
                    .initialize()
                    .getInstance(QfcConnector.class);
        }
        catch (RuntimeException e) {
            memory.release();
            // Guice would bury the sentence that names a mistake in the catalog's file under its own report.
            if (e instanceof CreationException report && report.getErrorMessages().iterator().next().getCause() instanceof TrinoException mistake) {
                throw mistake;
            }
            throw e;
        }
    }
}
