package io.qfc.plugin.read;

import io.qfc.plugin.QfcQueryRunner;
import io.qfc.plugin.plan.QfcTableHandle;
import io.trino.spi.connector.ConnectorTableHandle;
import io.trino.spi.connector.SchemaTableName;
import io.trino.testing.AbstractTestDynamicRowFiltering;
import io.trino.testing.QueryRunner;

/// Trino's test expects the engine to drop the rows, so the connector does not; [TestScans] covers it doing so.
final class TestQfcDynamicRowFiltering
        extends AbstractTestDynamicRowFiltering
{
    @Override
    protected QueryRunner createQueryRunner()
            throws Exception
    {
        return QfcQueryRunner.builder()
                .amendSession(session -> session.setCatalogSessionProperty("qfc", "dynamic_row_filtering_enabled", "false"))
                // A join in the scan has no dynamic filter.
                .amendSession(session -> session.setCatalogSessionProperty("qfc", "join_pushdown_enabled", "false"))
                .setTpchTables(REQUIRED_TPCH_TABLES)
                .build();
    }

    @Override
    protected SchemaTableName getSchemaTableName(ConnectorTableHandle table)
    {
        return ((QfcTableHandle) table).name();
    }
}
