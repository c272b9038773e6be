package io.qfc.benchmark.suite;

import com.google.common.collect.Lists;
import io.qfc.benchmark.harness.Query;

import java.util.List;

/// A suite that repeats other suites' queries under harder conditions. That takes long, so it runs only when it is named.
interface WorkloadSuite
        extends Suite
{
    List<Query> queries();

    @Override
    default List<String> queryNames()
    {
        return Lists.transform(queries(), Query::name);
    }

    @Override
    default boolean runsByDefault()
    {
        return false;
    }
}
