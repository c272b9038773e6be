package io.qfc.plugin;

import com.google.inject.Module;
import com.google.inject.util.Modules;
import io.trino.spi.Plugin;
import io.trino.spi.connector.ConnectorFactory;

import java.util.List;

import static java.util.Objects.requireNonNull;

public final class QfcPlugin
        implements Plugin
{
    private final Module extension;

    public QfcPlugin()
    {
        this(Modules.EMPTY_MODULE);
    }

    /// @param extension may set the connector's optional bindings
    QfcPlugin(Module extension)
    {
        this.extension = requireNonNull(extension, "extension is null");
    }

    @Override
    public Iterable<ConnectorFactory> getConnectorFactories()
    {
        return List.of(new QfcConnectorFactory(extension));
    }
}
