package io.qfc.metastore.manifest;

import io.qfc.metastore.definition.TableDefinition;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;

/// Turns lists of files into manifest files whose bounds prune well. Manifests stay in commit order and only
/// neighbours merge, so values that follow time stay together; within a commit, files are clustered.
public final class ManifestWriter
{
    private static final int MAX_FILES = 1024;
    private static final long MAX_BYTES = 2 << 20;
    /// An entry's size apart from its statistics, roughly.
    private static final int ENTRY_BYTES = 40;

    private final TableDirectory directory;
    private final TableDefinition definition;
    private final Consumer<String> written;

    /// @param written is told the name of each file written
    public ManifestWriter(TableDirectory directory, TableDefinition definition, Consumer<String> written)
    {
        this.directory = directory;
        this.definition = definition;
        this.written = written;
    }

    /// Clusters the files of one commit. Full manifests are written at once, so that a retry need not write them again.
    public List<Manifest> cluster(List<DataFile> files)
    {
        List<List<DataFile>> groups = split(FileClustering.sort(files, definition));
        return groups.stream().<Manifest>map(group -> groups.size() > 1 ? write(group) : new InlineManifest(definition, group)).toList();
    }

    /// Stores all of `manifests`. A manifest merges with the next unless it is over twice as large or the two would not
    /// fit in one, so that small manifests are few and a file's entry is rewritten a logarithmic number of times.
    public List<StoredManifest> store(List<Manifest> manifests)
    {
        Deque<Run> runs = new ArrayDeque<>();
        for (Manifest manifest : manifests) {
            if (manifest.totals().fileCount() == 0) {
                continue;
            }
            Run run = Run.of(manifest);
            while (!runs.isEmpty() && runs.getLast().absorbs(run)) {
                run = runs.removeLast().plus(run);
            }
            runs.addLast(run);
        }
        return runs.stream().flatMap(this::store).toList();
    }

    private Stream<StoredManifest> store(Run run)
    {
        if (run.parts().size() == 1 && run.parts().getFirst() instanceof StoredManifest stored) {
            return Stream.of(stored.evolve(definition));
        }
        return split(run.parts().stream().flatMap(part -> part.files().stream()).toList()).stream().map(this::write);
    }

    private StoredManifest write(List<DataFile> files)
    {
        StoredManifest manifest = StoredManifest.write(directory, definition, files);
        written.accept(manifest.name());
        return manifest;
    }

    private static List<List<DataFile>> split(List<DataFile> files)
    {
        List<List<DataFile>> groups = new ArrayList<>();
        long bytes = 0;
        for (DataFile file : files) {
            if (groups.isEmpty() || groups.getLast().size() == MAX_FILES || bytes + entryBytes(file) > MAX_BYTES) {
                groups.add(new ArrayList<>());
                bytes = 0;
            }
            groups.getLast().add(file);
            bytes += entryBytes(file);
        }
        return groups;
    }

    private static long entryBytes(DataFile file)
    {
        return ENTRY_BYTES + file.fieldStatistics().bytes().length();
    }

    /// Neighbours that will become one manifest.
    private record Run(List<Manifest> parts, long fileCount, long bytes)
    {
        static Run of(Manifest manifest)
        {
            long bytes = manifest instanceof StoredManifest stored ? stored.sizeBytes() : manifest.files().stream().mapToLong(ManifestWriter::entryBytes).sum();
            return new Run(List.of(manifest), manifest.totals().fileCount(), bytes);
        }

        boolean absorbs(Run next)
        {
            // Files that are not stored yet share one write, whatever their numbers
            boolean unstored = parts.getLast() instanceof InlineManifest && next.parts.getFirst() instanceof InlineManifest;
            return (unstored || fileCount <= 2 * next.fileCount) && fileCount + next.fileCount <= MAX_FILES && bytes + next.bytes <= MAX_BYTES;
        }

        Run plus(Run next)
        {
            return new Run(Stream.concat(parts.stream(), next.parts.stream()).toList(), fileCount + next.fileCount, bytes + next.bytes);
        }
    }
}
