package io.qfc.metastore.catalog;

import io.qfc.format.fuzz.FuzzTarget;
import io.qfc.format.fuzz.Fuzzer;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

import java.io.IOException;
import java.util.List;

/// No bytes make a parser of the metastore fail other than by refusing them.
final class TestMetastoreFuzzing
{
    static List<FuzzTarget> targets()
    {
        return List.of(new LogTarget("log"), new FileListTarget("file_list"));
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
