package io.qfc.plugin.write;

import com.google.inject.Inject;
import io.qfc.metastore.catalog.Catalog;
import io.qfc.metastore.definition.TableDefinition;
import io.qfc.metastore.manifest.Partition;
import io.qfc.metastore.manifest.TableId;
import io.qfc.plugin.config.FileProperties;
import io.trino.spi.connector.ConnectorSession;

import static io.qfc.plugin.config.QfcSessionProperties.targetMaxFileSize;
import static java.util.Objects.requireNonNull;

/// Puts together the writer that a table's definition calls for.
public final class BatchWriters
{
    private final Catalog catalog;

    @Inject
    public BatchWriters(Catalog catalog)
    {
        this.catalog = requireNonNull(catalog, "catalog is null");
    }

    public BatchWriter create(ConnectorSession session, TableId tableId, TableDefinition definition)
    {
        WriteTarget target = new WriteTarget(catalog.directory(tableId), definition, FileProperties.writerOptions(definition).build(), targetMaxFileSize(session).toBytes());
        return new RollingWriter(target, Partition.NONE);
    }
}
