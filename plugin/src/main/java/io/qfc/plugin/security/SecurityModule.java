package io.qfc.plugin.security;

import com.google.inject.Binder;
import com.google.inject.util.Modules;
import io.airlift.configuration.AbstractConfigurationAwareModule;
import io.trino.plugin.base.security.AllowAllSecurityModule;
import io.trino.plugin.base.security.ConnectorAccessControlModule;
import io.trino.plugin.base.security.FileBasedAccessControlModule;
import io.trino.plugin.base.security.ReadOnlySecurityModule;

/// Sets the optional binding of the catalog's own access control. Without one, the engine also manages roles and grants.
public final class SecurityModule
        extends AbstractConfigurationAwareModule
{
    @Override
    protected void setup(Binder binder)
    {
        install(new ConnectorAccessControlModule());
        install(switch (buildConfigObject(SecurityConfig.class).getMode()) {
            case ALLOW_ALL -> new AllowAllSecurityModule();
            case READ_ONLY -> new ReadOnlySecurityModule();
            case FILE -> new FileBasedAccessControlModule();
            case SYSTEM -> Modules.EMPTY_MODULE;
        });
    }
}
