package io.qfc.plugin.catalog;

import com.google.common.collect.ImmutableMap;
import io.qfc.metastore.table.Snapshot;

import java.util.Map;

import static java.util.Objects.requireNonNull;

/// Files that are read where they lie, presented as a table for one query.
///
/// @param snapshot a [detached][Snapshot#detached] one
/// @param locations where each of its files is, by name
public record OutsideTable(Snapshot snapshot, Map<String, String> locations)
{
    public OutsideTable
    {
        requireNonNull(snapshot, "snapshot is null");
        locations = ImmutableMap.copyOf(locations);
    }
}
