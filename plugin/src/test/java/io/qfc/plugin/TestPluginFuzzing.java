package io.qfc.plugin;

import io.qfc.format.fuzz.FuzzTarget;
import io.qfc.format.fuzz.Fuzzer;
import io.qfc.plugin.foreign.text.TextTarget;
import io.qfc.plugin.metadata.property.RollupTextTarget;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

import java.io.IOException;
import java.util.List;

/// No input makes a parser of the plugin fail other than by refusing it.
final class TestPluginFuzzing
{
    static List<FuzzTarget> targets()
    {
        return List.of(new TextTarget("csv"), new TextTarget("json"), new RollupTextTarget("rollup_text"));
    }

    @ParameterizedTest
    @MethodSource("targets")
    void testFindingsAndMutations(FuzzTarget target)
            throws IOException
    {
        Fuzzer.check(target);
    }

    @Tag("long")
    @ParameterizedTest
    @MethodSource("targets")
    void testWithJazzer(FuzzTarget target)
            throws IOException, InterruptedException
    {
        Fuzzer.fuzz(target);
    }
}
