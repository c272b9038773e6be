package io.qfc.metastore.table;

import com.google.common.collect.ImmutableList;
import io.qfc.metastore.definition.TableDefinition;
import io.qfc.metastore.error.MetastoreException;
import io.qfc.metastore.log.Draft;
import io.qfc.metastore.manifest.FileBatch;
import io.qfc.metastore.manifest.FileTotals;
import io.qfc.metastore.manifest.Manifest;
import io.qfc.metastore.manifest.ManifestWriter;
import io.qfc.metastore.manifest.Sketches;
import io.qfc.metastore.manifest.TableDirectory;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/// Changes a table's definition and appends files in one commit. Each attempt derives both from the latest definition,
/// so a concurrent commit that also adds columns causes no conflict, although it takes the ids that these would have had.
final class EvolvingAppend
{
    private final Table table;
    private final TableDirectory directory;
    private final List<String> fileNames;
    private final UnaryOperator<TableDefinition> edit;
    private final Function<TableDefinition, FileBatch> describeFiles;
    /// The manifests that the latest attempt wrote for the new files.
    private final List<String> manifestNames = new ArrayList<>();
    private boolean refused;

    EvolvingAppend(Table table, Collection<String> fileNames, UnaryOperator<TableDefinition> edit, Function<TableDefinition, FileBatch> describeFiles)
    {
        this.table = table;
        this.directory = table.directory();
        this.fileNames = ImmutableList.copyOf(fileNames);
        this.edit = edit;
        this.describeFiles = describeFiles;
    }

    Snapshot run()
    {
        try {
            return table.commit(table.newOperationId(), table.snapshot().version(), this::propose);
        }
        catch (RuntimeException e) {
            // After any other failure the commit may have been published, and the files may be live
            if (refused || e instanceof MetastoreException.NotFound) {
                directory.discard(fileNames);
                directory.discard(manifestNames);
            }
            throw e;
        }
    }

    private Optional<Draft> propose(SnapshotWriter writer, Snapshot current)
    {
        // A further attempt starts only once the one before is known to have lost
        directory.discard(manifestNames);
        manifestNames.clear();

        TableDefinition definition;
        FileBatch added;
        try {
            definition = edit.apply(current.definition());
            SchemaChecks.checkEvolution(current, definition);
            added = describeFiles.apply(definition);
            SchemaChecks.checkFiles(added.files(), definition);
            directory.checkPresent(added.files());
            writer.checkFence(fileNames);
        }
        catch (RuntimeException e) {
            refused = true;
            throw e;
        }
        if (added.files().isEmpty() && definition.equals(current.definition())) {
            return Optional.empty();
        }

        List<Manifest> manifests = new ArrayList<>(current.manifests());
        manifests.addAll(new ManifestWriter(directory, definition, manifestNames::add).cluster(added.files()));
        List<Sketches> sketches = new ArrayList<>(current.sketches());
        sketches.add(added.sketches());
        Map<String, String> summary = SnapshotWriter.summarize(Map.of(), FileTotals.of(added.files()), FileTotals.ZERO);
        return Optional.of(writer.checkpoint(Operation.APPEND, summary, definition, manifests, sketches, SnapshotWriter.Effect.KEEPS_ROWS));
    }
}
