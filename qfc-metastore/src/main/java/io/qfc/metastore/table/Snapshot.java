package io.qfc.metastore.table;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.Iterators;
import io.qfc.format.expression.RowPredicate;
import io.qfc.format.expression.Verdict;
import io.qfc.format.schema.DataType;
import io.qfc.format.schema.FieldPath;
import io.qfc.format.statistics.ColumnStatistics;
import io.qfc.format.statistics.DistinctSketch;
import io.qfc.metastore.definition.TableDefinition;
import io.qfc.metastore.manifest.DataFile;
import io.qfc.metastore.manifest.FileTotals;
import io.qfc.metastore.manifest.InlineManifest;
import io.qfc.metastore.manifest.Manifest;
import io.qfc.metastore.manifest.Sketches;
import io.qfc.metastore.manifest.StoredManifest;
import io.qfc.metastore.manifest.TableId;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.stream.Stream;

import static com.google.common.collect.ImmutableSet.toImmutableSet;

/// A table at one version. It is immutable and thread-safe, and only listing files may read storage.
/// Field paths in predicates are positions in [#definition()].
public final class Snapshot
{
    public static final long DETACHED_VERSION = 0;

    private final TableId tableId;
    private final Lineage lineage;
    private final TableDefinition definition;
    private final List<Manifest> manifests;
    private final List<Sketches> sketches;
    private final JsonNode checkpoint;
    private final FileTotals totals;
    private final Map<Integer, ColumnStatistics> statistics = new ConcurrentHashMap<>();
    private final Map<Integer, OptionalDouble> distinctCounts = new ConcurrentHashMap<>();

    /// @param dataCommit the latest commit that changed rows
    /// @param replacedVersion the latest version that gave the table an unrelated definition
    /// @param removalVersion the latest version that removed or rewrote rows
    /// @param restoreVersion the latest version that may have brought back files which its parent lacks, or zero
    record Lineage(Commit commit, Commit dataCommit, long replacedVersion, long removalVersion, long restoreVersion) {}

    Snapshot(TableId tableId, Lineage lineage, TableDefinition definition, List<? extends Manifest> manifests, List<Sketches> sketches, JsonNode checkpoint)
    {
        this.tableId = tableId;
        this.lineage = lineage;
        this.definition = definition;
        this.manifests = ImmutableList.copyOf(manifests);
        this.sketches = ImmutableList.copyOf(sketches);
        this.checkpoint = checkpoint;
        this.totals = this.manifests.stream().map(Manifest::totals).reduce(FileTotals.ZERO, FileTotals::plus);
    }

    /// A snapshot of files that no log records, for reading alone. Its version is [#DETACHED_VERSION].
    public static Snapshot detached(TableId tableId, TableDefinition definition, List<DataFile> files)
    {
        Commit commit = new Commit(DETACHED_VERSION, 0, Instant.EPOCH, Operation.CREATE.toString(), Map.of());
        return new Snapshot(tableId, new Lineage(commit, commit, 0, 0, 0), definition, List.of(new InlineManifest(definition, files)), List.of(), MissingNode.getInstance());
    }

    public TableId tableId()
    {
        return tableId;
    }

    public long version()
    {
        return lineage.commit().version();
    }

    public Commit commit()
    {
        return lineage.commit();
    }

    /// The latest commit that may have changed rows, as opposed to files, statistics or the definition. It is known even after it expires.
    public Commit dataCommit()
    {
        return lineage.dataCommit();
    }

    /// The latest version that created or replaced the table, or that removed rows or moved them to other files, as `optimize` does.
    public long removalVersion()
    {
        return lineage.removalVersion();
    }

    /// The latest version that created or replaced the table. The fields of earlier snapshots are unrelated to this one's.
    public long replacedVersion()
    {
        return lineage.replacedVersion();
    }

    public TableDefinition definition()
    {
        return definition;
    }

    public FileTotals totals()
    {
        return totals;
    }

    /// The exact number of live rows.
    public long rowCount()
    {
        return totals.rowCount();
    }

    /// The statistics of a column or a struct's member over the live rows.
    public ColumnStatistics statistics(int fieldId)
    {
        return statistics.computeIfAbsent(fieldId, _ -> {
            DataType type = definition.fileSchema().field(fieldId).type();
            return manifests.stream().map(manifest -> manifest.statistics(fieldId)).reduce(ColumnStatistics.EMPTY, (left, right) -> left.merge(type, right));
        });
    }

    /// A length that no value of a text field exceeds, which is [Long#MAX_VALUE] if none is known.
    public long maxTextBytes(int fieldId)
    {
        long longest = definition.absentStatistics(fieldId, 1).valueBytes().boundValue().orElse(Long.MAX_VALUE);
        for (Manifest manifest : manifests) {
            long allValues = manifest.statistics(fieldId).valueBytes().boundValue().orElse(Long.MAX_VALUE);
            longest = Math.max(longest, Math.min(allValues, manifest.longestTextBytes().orElse(Long.MAX_VALUE)));
        }
        return longest;
    }

    /// An estimate of the number of distinct non-null values. Deleted values may still count, up to the
    /// number of live rows, until a commit replaces or analyses every file. Empty if some file has no sketches.
    public OptionalDouble distinctCount(int fieldId)
    {
        return distinctCounts.computeIfAbsent(fieldId, this::estimateDistinctCount);
    }

    private OptionalDouble estimateDistinctCount(int fieldId)
    {
        ColumnStatistics field = statistics(fieldId);
        if (field.isAllNull()) {
            return OptionalDouble.of(0);
        }
        List<DistinctSketch> parts = new ArrayList<>();
        sketches.forEach(part -> Optional.ofNullable(part.byFieldId().get(fieldId)).ifPresent(parts::add));
        definition.findColumn(fieldId).ifPresent(column -> column.initialDefault().ifPresent(value -> parts.add(DistinctSketch.constant(column.storageType(), value))));
        if (parts.isEmpty() || totals.unsketchedFileCount() > 0) {
            return OptionalDouble.empty();
        }
        return OptionalDouble.of(Math.min(DistinctSketch.union(parts).estimate(), field.rowCount() - field.nullCount().exactValue().orElse(0L)));
    }

    /// In commit order.
    public List<Manifest> manifests()
    {
        return manifests;
    }

    /// The files that may hold a row that satisfies `predicate`. Manifests are read one at a time, as the iterator reaches them.
    public Iterator<DataFile> files(RowPredicate predicate)
    {
        return files(predicate, () -> {});
    }

    /// @param checkCancelled runs before each manifest and file is judged, and may throw to end a listing that finds nothing for long
    public Iterator<DataFile> files(RowPredicate predicate, Runnable checkCancelled)
    {
        Pruner pruner = new Pruner(definition, predicate);
        Iterator<Manifest> surviving = Iterators.filter(manifests.iterator(), manifest -> {
            checkCancelled.run();
            return pruner.judge(manifest) != Verdict.NONE;
        });
        return Iterators.filter(Iterators.concat(Iterators.transform(surviving, manifest -> manifest.files().iterator())), file -> {
            checkCancelled.run();
            return pruner.judge(file) != Verdict.NONE;
        });
    }

    /// Those of the named files that are live, by name.
    Map<String, DataFile> findFiles(Collection<String> names)
    {
        NavigableSet<String> wanted = new TreeSet<>(names);
        Map<String, DataFile> found = new HashMap<>();
        for (Manifest manifest : manifests) {
            if (manifest.mayHoldAny(wanted)) {
                manifest.files().stream().filter(file -> wanted.remove(file.name())).forEach(file -> found.put(file.name(), file));
            }
        }
        return found;
    }

    /// The files that hold the rows added since `earlier`; empty if rows have also been removed or rewritten since.
    public Optional<List<DataFile>> appendedSince(Snapshot earlier)
    {
        boolean appendOnly = earlier.tableId.equals(tableId) && earlier.version() <= version() && lineage.removalVersion() <= earlier.version();
        return appendOnly ? Optional.of(filesNotIn(earlier)) : Optional.empty();
    }

    /// Reads only the manifests in which the two snapshots differ.
    List<DataFile> filesNotIn(Snapshot other)
    {
        Set<String> known = other.filesOutside(this).map(DataFile::name).collect(toImmutableSet());
        return filesOutside(other).filter(file -> !known.contains(file.name())).toList();
    }

    /// The files of the manifests that `other` lacks. It may have some of them in manifests of its own.
    Stream<DataFile> filesOutside(Snapshot other)
    {
        Set<String> shared = other.storedManifests().map(StoredManifest::name).collect(toImmutableSet());
        return manifests.stream()
                .filter(manifest -> !(manifest instanceof StoredManifest stored && shared.contains(stored.name())))
                .flatMap(manifest -> manifest.files().stream());
    }

    /// The manifests, with the named files as `edit` leaves them.
    List<Manifest> editManifests(Set<String> names, Function<DataFile, Optional<DataFile>> edit)
    {
        NavigableSet<String> sorted = new TreeSet<>(names);
        List<Manifest> edited = new ArrayList<>();
        for (Manifest manifest : manifests) {
            if (!manifest.mayHoldAny(sorted) || manifest.files().stream().noneMatch(file -> names.contains(file.name()))) {
                edited.add(manifest);
                continue;
            }
            edited.add(new InlineManifest(definition, manifest.files().stream().flatMap(file -> names.contains(file.name()) ? edit.apply(file).stream() : Stream.of(file)).toList()));
        }
        return edited;
    }

    Stream<StoredManifest> storedManifests()
    {
        return manifests.stream().filter(StoredManifest.class::isInstance).map(StoredManifest.class::cast);
    }

    Lineage lineage()
    {
        return lineage;
    }

    List<Sketches> sketches()
    {
        return sketches;
    }

    /// The [#statistics] of the field at a position of the table's definition.
    public ColumnStatistics statisticsAt(FieldPath path)
    {
        return statistics(definition.fileSchema().idAt(path));
    }

    /// The body of the checkpoint that this snapshot builds on.
    JsonNode checkpoint()
    {
        return checkpoint;
    }
}
