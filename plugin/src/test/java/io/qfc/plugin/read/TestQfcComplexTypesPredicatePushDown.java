package io.qfc.plugin.read;

import io.qfc.plugin.QfcQueryRunner;
import io.trino.testing.BaseComplexTypesPredicatePushDownTest;
import io.trino.testing.QueryRunner;

final class TestQfcComplexTypesPredicatePushDown
        extends BaseComplexTypesPredicatePushDownTest
{
    @Override
    protected QueryRunner createQueryRunner()
            throws Exception
    {
        return QfcQueryRunner.builder().build();
    }
}
