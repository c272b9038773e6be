package io.qfc.plugin;

import io.qfc.format.fuzz.AbstractFuzzingTest;
import io.qfc.format.fuzz.FuzzTarget;
import io.qfc.plugin.foreign.text.TextTarget;
import io.qfc.plugin.metadata.property.RollupTextTarget;

import java.util.List;

/// No input makes a parser of the plugin fail other than by refusing it.
final class TestPluginFuzzing
        extends AbstractFuzzingTest
{
    @Override
    protected List<FuzzTarget> targets()
    {
        return List.of(new TextTarget("csv"), new TextTarget("json"), new RollupTextTarget("rollup_text"));
    }
}
