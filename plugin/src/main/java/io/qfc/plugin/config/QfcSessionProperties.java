package io.qfc.plugin.config;

import com.google.common.collect.ImmutableList;
import com.google.inject.Inject;
import io.airlift.units.DataSize;
import io.trino.plugin.base.session.SessionPropertiesProvider;
import io.trino.spi.connector.ConnectorSession;
import io.trino.spi.session.PropertyMetadata;

import java.util.List;

import static io.trino.plugin.base.session.PropertyMetadataUtil.dataSizeProperty;

public final class QfcSessionProperties
        implements SessionPropertiesProvider
{
    private static final String TARGET_MAX_FILE_SIZE = "target_max_file_size";

    private final List<PropertyMetadata<?>> properties;

    @Inject
    public QfcSessionProperties(QfcConfig config)
    {
        properties = ImmutableList.of(
                dataSizeProperty(TARGET_MAX_FILE_SIZE, "Size at which a writer starts a new data file", config.getTargetMaxFileSize(), false));
    }

    @Override
    public List<PropertyMetadata<?>> getSessionProperties()
    {
        return properties;
    }

    public static DataSize targetMaxFileSize(ConnectorSession session)
    {
        return session.getProperty(TARGET_MAX_FILE_SIZE, DataSize.class);
    }
}
