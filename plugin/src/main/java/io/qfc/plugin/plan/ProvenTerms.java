package io.qfc.plugin.plan;

import com.google.common.collect.ImmutableSet;

import java.util.Set;

/// The terms of a [ScanFilter] that statistics prove for all the rows of a file or a range.
///
/// @param columns those whose domains hold
/// @param conditions the positions of those that hold
public record ProvenTerms(Set<QfcColumnHandle> columns, Set<Integer> conditions)
{
    public static final ProvenTerms NONE = new ProvenTerms(Set.of(), Set.of());

    public ProvenTerms
    {
        columns = ImmutableSet.copyOf(columns);
        conditions = ImmutableSet.copyOf(conditions);
    }
}
