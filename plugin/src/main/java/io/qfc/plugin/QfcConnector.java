package io.qfc.plugin;

import com.google.inject.Inject;
import io.airlift.bootstrap.LifeCycleManager;
import io.trino.plugin.base.session.SessionPropertiesProvider;
import io.trino.spi.connector.Connector;
import io.trino.spi.session.PropertyMetadata;

import java.util.List;
import java.util.Set;

import static com.google.common.collect.ImmutableList.toImmutableList;

final class QfcConnector
        implements Connector
{
    private final LifeCycleManager lifeCycleManager;
    private final List<PropertyMetadata<?>> sessionProperties;

    @Inject
    QfcConnector(LifeCycleManager lifeCycleManager, Set<SessionPropertiesProvider> sessionProperties)
    {
        this.lifeCycleManager = lifeCycleManager;
        this.sessionProperties = sessionProperties.stream().flatMap(provider -> provider.getSessionProperties().stream()).collect(toImmutableList());
    }

    @Override
    public List<PropertyMetadata<?>> getSessionProperties()
    {
        return sessionProperties;
    }

    @Override
    public void shutdown()
    {
        lifeCycleManager.stop();
    }
}
