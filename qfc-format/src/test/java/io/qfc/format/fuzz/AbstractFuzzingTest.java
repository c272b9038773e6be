package io.qfc.format.fuzz;

import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

import java.io.IOException;
import java.util.List;

/// Runs some parsers' saved findings and seeded mutations in every build, and Jazzer among the long tests.
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
public abstract class AbstractFuzzingTest
{
    protected abstract List<FuzzTarget> targets();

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
