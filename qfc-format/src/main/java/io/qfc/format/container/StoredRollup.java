package io.qfc.format.container;

import io.airlift.slice.Slice;

/// A rollup within a data file: one segment that holds a whole file of its own. That file has a row for each group, and
/// its first column counts the group's rows. What the other columns mean, only the table that declares the rollup knows.
///
/// @param id identifies the rollup's definition to that table
public record StoredRollup(long id, int segment)
{
    /// A rollup that is about to be stored.
    ///
    /// @param file the bytes of the file of groups
    public record Content(long id, Slice file) {}
}
