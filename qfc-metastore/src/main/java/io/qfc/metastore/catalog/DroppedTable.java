package io.qfc.metastore.catalog;

import io.qfc.metastore.manifest.TableId;

import java.time.Instant;

import static com.google.common.base.Preconditions.checkArgument;

/// A table or a materialized view that has lost its name, and keeps its files until it is purged.
///
/// @param relation as it was when it was dropped
/// @param expiresAt from when any server may purge it
public record DroppedTable(Relation relation, Instant droppedAt, Instant expiresAt)
{
    public DroppedTable
    {
        checkArgument(relation.tableId().isPresent(), "a view has no files to keep");
    }

    public TableId tableId()
    {
        return relation.tableId().orElseThrow();
    }
}
