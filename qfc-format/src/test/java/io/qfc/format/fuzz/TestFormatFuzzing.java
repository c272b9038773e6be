package io.qfc.format.fuzz;

import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/// No bytes make a parser of the format fail other than by refusing them.
final class TestFormatFuzzing
{
    static List<FuzzTarget> targets()
    {
        List<FuzzTarget> targets = new ArrayList<>(List.of(new FileTarget("qfc1"), new FileTarget("qfc2"), new SchemaTarget("schema"), new SummaryTarget("summary")));
        DecoderTarget.ENCODINGS.forEach(encoding -> targets.add(new DecoderTarget(encoding)));
        return targets;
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
