package io.qfc.plugin.metadata.system;

import io.qfc.plugin.transaction.QfcTransaction;
import io.trino.spi.connector.ConnectorAccessControl;
import io.trino.spi.connector.ConnectorSession;
import io.trino.spi.connector.ConnectorSplit;
import io.trino.spi.connector.ConnectorTableMetadata;
import io.trino.spi.connector.ConnectorTransactionHandle;
import io.trino.spi.connector.RecordCursor;
import io.trino.spi.connector.SchemaTableName;
import io.trino.spi.connector.SystemTable;
import io.trino.spi.metrics.Distribution;
import io.trino.spi.predicate.TupleDomain;

import java.util.Set;

/// Serves a [CatalogReport].
record CatalogReportTable(SchemaTableName name, CatalogReport report, QfcTransaction transaction)
        implements SystemTable
{
    @Override
    public Distribution getDistribution()
    {
        return Distribution.SINGLE_COORDINATOR;
    }

    @Override
    public ConnectorTableMetadata getTableMetadata()
    {
        return new ConnectorTableMetadata(name, report.columns());
    }

    @Override
    public RecordCursor cursor(ConnectorTransactionHandle handle, ConnectorSession session, TupleDomain<Integer> constraint, Set<Integer> wanted, ConnectorSplit split, ConnectorAccessControl accessControl)
    {
        return ReportTable.cursorOf(name, report.columns(), () -> report.rows(session, transaction, accessControl));
    }
}
