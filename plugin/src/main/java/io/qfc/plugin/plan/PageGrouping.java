package io.qfc.plugin.plan;

import com.google.common.collect.ImmutableList;

import java.util.List;

/// Whether a split may bring together rows with equal keys, because the engine is going to aggregate them. A scan promises
/// no order, so this never changes an answer.
///
/// @param knownKeys those of the aggregations that the engine has offered and kept; a split uses the first whose columns it reads
/// @param mayGuess whether a split may otherwise choose keys by the look of its columns
public record PageGrouping(List<List<QfcColumnHandle.FromFields>> knownKeys, boolean mayGuess)
{
    public static final PageGrouping NONE = new PageGrouping(List.of(), false);

    public PageGrouping
    {
        knownKeys = ImmutableList.copyOf(knownKeys);
    }
}
