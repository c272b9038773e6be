package io.qfc.metastore.catalog;

import io.qfc.format.fuzz.AbstractFuzzingTest;
import io.qfc.format.fuzz.FuzzTarget;

import java.util.List;

/// No bytes make a parser of the metastore fail other than by refusing them.
final class TestMetastoreFuzzing
        extends AbstractFuzzingTest
{
    @Override
    protected List<FuzzTarget> targets()
    {
        return List.of(new LogTarget("log"), new FileListTarget("file_list"));
    }
}
