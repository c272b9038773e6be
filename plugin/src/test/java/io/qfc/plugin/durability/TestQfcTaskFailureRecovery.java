package io.qfc.plugin.durability;

import io.trino.operator.RetryPolicy;

final class TestQfcTaskFailureRecovery
        extends AbstractTestQfcFailureRecovery
{
    TestQfcTaskFailureRecovery()
    {
        super(RetryPolicy.TASK);
    }
}
