package io.qfc.plugin.metadata.system;

import io.qfc.plugin.transaction.QfcTransaction;
import io.trino.spi.connector.ColumnMetadata;
import io.trino.spi.connector.ConnectorAccessControl;
import io.trino.spi.connector.ConnectorSession;
import org.jspecify.annotations.Nullable;

import java.util.List;

/// The content of one of the tables in the catalog's schema `system`.
public interface CatalogReport
{
    String name();

    List<ColumnMetadata> columns();

    /// The rows that this user may see. Values are as in a [Report].
    List<List<@Nullable Object>> rows(ConnectorSession session, QfcTransaction transaction, ConnectorAccessControl accessControl);
}
