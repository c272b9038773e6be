package io.qfc.format.fuzz;

import java.util.ArrayList;
import java.util.List;

/// No bytes make a parser of the format fail other than by refusing them.
final class TestFormatFuzzing
        extends AbstractFuzzingTest
{
    @Override
    protected List<FuzzTarget> targets()
    {
        List<FuzzTarget> targets = new ArrayList<>(List.of(new FileTarget("qfc1"), new FileTarget("qfc2"), new SchemaTarget("schema"), new SummaryTarget("summary")));
        DecoderTarget.ENCODINGS.forEach(encoding -> targets.add(new DecoderTarget(encoding)));
        return targets;
    }
}
