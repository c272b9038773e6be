package io.qfc.plugin.storage;

import io.qfc.plugin.QfcQueryRunner;
import io.trino.testing.BaseConnectorSmokeTest;
import io.trino.testing.QueryRunner;

final class TestS3ConnectorSmokeTest
        extends BaseConnectorSmokeTest
{
    @Override
    protected QueryRunner createQueryRunner()
            throws Exception
    {
        S3Server s3 = closeAfterClass(S3Server.start());
        QfcQueryRunner.Builder builder = QfcQueryRunner.builder().setNodeCount(3).setTpchTables(REQUIRED_TPCH_TABLES);
        s3.catalogProperties("warehouse").forEach(builder::addCatalogProperty);
        return builder.build();
    }
}
