package io.qfc.metastore.table;

import io.qfc.metastore.definition.TableDefinition;
import io.qfc.metastore.manifest.DataFile;
import io.qfc.metastore.manifest.InlineManifest;
import io.qfc.metastore.manifest.Manifest;
import io.qfc.metastore.manifest.Sketches;
import io.qfc.metastore.manifest.TableDirectory;

import java.util.ArrayList;
import java.util.List;
import java.util.NavigableSet;
import java.util.TreeSet;
import java.util.function.Consumer;

/// Builds what a table would be if a change were committed on its base, without touching the log.
final class WorkingSnapshot
{
    private final FileChange change;
    private final TableDirectory directory;
    private final Consumer<String> written;

    private WorkingSnapshot(FileChange change, TableDirectory directory, Consumer<String> written)
    {
        this.change = change;
        this.directory = directory;
        this.written = written;
    }

    /// The result has the version and the commit of the base.
    ///
    /// @param written is told of each deletion vector, which has to be stored since workers read it by name
    static Snapshot of(FileChange change, TableDirectory directory, Consumer<String> written)
    {
        return new WorkingSnapshot(change, directory, written).build();
    }

    private Snapshot build()
    {
        Snapshot base = change.base();
        TableDefinition definition = change.replacement().orElse(base.definition());
        List<Manifest> manifests = new ArrayList<>();
        List<Sketches> sketches = new ArrayList<>(List.of(change.added().sketches()));
        if (!change.removesAll()) {
            NavigableSet<String> touched = new TreeSet<>(change.touched());
            for (Manifest manifest : base.manifests()) {
                manifests.add(manifest.mayHoldAny(touched) ? apply(manifest.files(), definition) : manifest);
            }
            sketches.addAll(base.sketches());
        }
        manifests.add(apply(change.added().files(), definition));
        return new Snapshot(base.tableId(), base.lineage(), definition, manifests, sketches, base.checkpoint());
    }

    private Manifest apply(List<DataFile> files, TableDefinition definition)
    {
        return new InlineManifest(definition, files.stream().flatMap(file -> change.apply(file, directory, written).stream()).toList());
    }
}
