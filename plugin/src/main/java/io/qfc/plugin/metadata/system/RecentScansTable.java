package io.qfc.plugin.metadata.system;

import io.qfc.plugin.diagnostics.RecentScans;
import io.trino.spi.connector.ColumnMetadata;
import io.trino.spi.connector.ConnectorSession;
import io.trino.spi.connector.ConnectorTableMetadata;
import io.trino.spi.connector.ConnectorTransactionHandle;
import io.trino.spi.connector.InMemoryRecordSet;
import io.trino.spi.connector.RecordCursor;
import io.trino.spi.connector.SchemaTableName;
import io.trino.spi.connector.SystemTable;
import io.trino.spi.metrics.Distribution;
import io.trino.spi.predicate.TupleDomain;

import java.util.List;

import static io.trino.spi.type.BooleanType.BOOLEAN;
import static io.trino.spi.type.VarcharType.VARCHAR;

/// `system.recent_scans`, which shows each user the offers of their own queries.
record RecentScansTable(SchemaTableName name, RecentScans scans)
        implements SystemTable
{
    static final SchemaTableName NAME = new SchemaTableName("system", "recent_scans");

    /// What it is called where a user has a schema named `system`.
    static final SchemaTableName ALIAS = new SchemaTableName("system", "$recent_scans");

    private static final List<ColumnMetadata> COLUMNS = List.of(
            new ColumnMetadata("query_id", VARCHAR),
            new ColumnMetadata("table_name", VARCHAR),
            new ColumnMetadata("offer", VARCHAR),
            new ColumnMetadata("taken", BOOLEAN),
            new ColumnMetadata("reason", VARCHAR),
            new ColumnMetadata("advice", VARCHAR));

    @Override
    public Distribution getDistribution()
    {
        return Distribution.SINGLE_COORDINATOR;
    }

    @Override
    public ConnectorTableMetadata getTableMetadata()
    {
        return new ConnectorTableMetadata(name, COLUMNS);
    }

    @Override
    public RecordCursor cursor(ConnectorTransactionHandle transaction, ConnectorSession session, TupleDomain<Integer> constraint)
    {
        InMemoryRecordSet.Builder rows = InMemoryRecordSet.builder(COLUMNS);
        for (RecentScans.Entry entry : scans.of(session.getUser())) {
            rows.addRow(entry.queryId(), entry.table(), entry.offer(), entry.taken(), entry.reason().orElse(null), entry.advice().orElse(null));
        }
        return rows.build().cursor();
    }
}
