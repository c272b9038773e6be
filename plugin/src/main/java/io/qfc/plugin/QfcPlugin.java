package io.qfc.plugin;

import com.google.inject.Module;
import com.google.inject.util.Modules;
import io.qfc.plugin.summary.SummaryFunctions;
import io.qfc.plugin.type.StateTypes;
import io.trino.spi.Plugin;
import io.trino.spi.connector.ConnectorFactory;
import io.trino.spi.type.ParametricType;
import io.trino.spi.type.Type;

import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

import static java.util.Objects.requireNonNull;

/// Each method checks the [TrinoVersion] before it touches another class of qfc's, since those link against the SPI.
/// The constructor does not, because the service loader would bury the message under one of its own.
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
        TrinoVersion.check();
        return List.of(new QfcConnectorFactory(extension));
    }

    @Override
    public Iterable<Type> getTypes()
    {
        TrinoVersion.check();
        return StateTypes.fixedTypes();
    }

    @Override
    public Iterable<ParametricType> getParametricTypes()
    {
        TrinoVersion.check();
        return Stream.concat(StateTypes.parametricTypes().stream(), SummaryFunctions.auxiliaryTypes().stream()).toList();
    }

    @Override
    public Set<Class<?>> getFunctions()
    {
        TrinoVersion.check();
        return SummaryFunctions.all();
    }
}
