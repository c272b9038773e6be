package io.qfc.plugin.durability;

import io.trino.operator.RetryPolicy;

final class TestQfcQueryFailureRecovery
        extends AbstractTestQfcFailureRecovery
{
    TestQfcQueryFailureRecovery()
    {
        super(RetryPolicy.QUERY);
    }
}
