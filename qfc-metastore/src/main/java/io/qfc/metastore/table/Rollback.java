package io.qfc.metastore.table;

import io.qfc.metastore.definition.TableDefinition;
import io.qfc.metastore.error.MetastoreException;
import io.qfc.metastore.log.Draft;

import java.util.Map;
import java.util.Optional;

/// Commits the files of an earlier snapshot as a new one. No row is copied.
record Rollback(Table table, Snapshot target)
{
    Snapshot run()
    {
        return table.commit(table.newOperationId(), table.snapshot().version(), this::propose);
    }

    private Optional<Draft> propose(SnapshotWriter writer, Snapshot current)
    {
        if (target.version() < writer.head().entry().oldestVersion()) {
            throw new MetastoreException.Conflict("Snapshot %s has just expired", target.version());
        }
        if (current.lineage().replacedVersion() > target.version()) {
            // The old columns come back, but no id that has been given out since is used again.
            TableDefinition restored = target.definition().toBuilder().reserveIdsBelow(current.definition().nextFieldId()).build();
            return Optional.of(draft(writer, restored, SnapshotWriter.Effect.REPLACES_TABLE));
        }
        SchemaChecks.checkEvolution(target, current.definition());
        return Optional.of(draft(writer, current.definition(), SnapshotWriter.Effect.REMOVES_ROWS));
    }

    private Draft draft(SnapshotWriter writer, TableDefinition definition, SnapshotWriter.Effect effect)
    {
        return writer.checkpoint(Operation.ROLLBACK, Map.of(Commit.ROLLED_BACK_TO, Long.toString(target.version())), definition, target.manifests(), target.sketches(), effect);
    }
}
