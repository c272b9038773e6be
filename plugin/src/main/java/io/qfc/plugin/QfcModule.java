package io.qfc.plugin;

import com.google.inject.Binder;
import io.airlift.configuration.AbstractConfigurationAwareModule;
import io.qfc.plugin.config.QfcConfig;
import io.qfc.plugin.config.QfcSessionProperties;
import io.qfc.plugin.type.TypeMapping;
import io.trino.plugin.base.session.SessionPropertiesProvider;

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
        newSetBinder(binder, SessionPropertiesProvider.class).addBinding().to(QfcSessionProperties.class).in(SINGLETON);

        binder.bind(QfcConnector.class).in(SINGLETON);
        binder.bind(TypeMapping.class).in(SINGLETON);
    }
}
