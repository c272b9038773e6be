package io.qfc.plugin.planning.statistics;

import io.qfc.format.expression.Expression;
import io.qfc.format.expression.RowPredicate;
import io.qfc.format.expression.Verdict;
import io.qfc.format.schema.DataType;
import io.qfc.format.schema.PhysicalType;
import io.qfc.format.statistics.ColumnStatistics;
import io.qfc.metastore.manifest.DataFile;
import io.qfc.metastore.manifest.Manifest;
import io.qfc.metastore.table.Pruner;
import io.qfc.metastore.table.Snapshot;
import io.trino.spi.statistics.DoubleRange;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/// The bounds of values in just the files that a scan's filter may match.
///
/// The filter may be a row filter of the server's access control, of which a connector is not told. The bounds of the
/// whole table would then show the user values from partitions that they may not read.
final class MatchingBounds
{
    /// Judging more files than this one by one would slow down planning, so past it no bounds are given.
    private static final int MAX_FILES = RowCountEstimator.MAX_FILES;

    private final Snapshot snapshot;
    private final List<Manifest> wholeManifests = new ArrayList<>();
    private final List<DataFile> otherFiles = new ArrayList<>();
    private final Map<Integer, ColumnStatistics> byFieldId = new HashMap<>();
    private final boolean known;

    MatchingBounds(Snapshot snapshot, RowPredicate filter)
    {
        this.snapshot = snapshot;
        this.known = collect(new Pruner(snapshot.definition(), filter));
    }

    /// Returns false if there are too many files.
    private boolean collect(Pruner pruner)
    {
        List<Manifest> undecided = new ArrayList<>();
        for (Manifest manifest : snapshot.manifests()) {
            Verdict verdict = pruner.judge(manifest);
            if (verdict == Verdict.ALL) {
                wholeManifests.add(manifest);
            }
            else if (verdict == Verdict.SOME) {
                undecided.add(manifest);
            }
        }
        if (undecided.stream().mapToLong(manifest -> manifest.totals().fileCount()).sum() > MAX_FILES) {
            return false;
        }
        undecided.forEach(manifest -> collectFiles(pruner, manifest));
        return true;
    }

    private void collectFiles(Pruner pruner, Manifest manifest)
    {
        List<DataFile> matching = manifest.files().stream().filter(file -> pruner.judge(file) != Verdict.NONE).toList();
        if (matching.size() == manifest.totals().fileCount()) {
            wholeManifests.add(manifest);
        }
        else {
            otherFiles.addAll(matching);
        }
    }

    Optional<DoubleRange> range(Expression expression)
    {
        if (!known || !isScalarOfFixedWidth(expression.type())) {
            return Optional.empty();
        }
        if (wholeManifests.size() == snapshot.manifests().size()) {
            return NumberLine.range(expression.type(), expression.statistics(snapshot::statisticsAt, snapshot.rowCount()));
        }
        long rowCount = wholeManifests.stream().mapToLong(manifest -> manifest.totals().rowCount()).sum()
                + otherFiles.stream().mapToLong(DataFile::liveRowCount).sum();
        return NumberLine.range(expression.type(), expression.statistics(path -> byFieldId.computeIfAbsent(snapshot.definition().fileSchema().idAt(path), this::merge), rowCount));
    }

    /// Text and nested values have no place on the planner's number line, so merging their statistics would be wasted.
    private static boolean isScalarOfFixedWidth(DataType type)
    {
        return type.physicalType() != PhysicalType.BINARY && type.children().isEmpty();
    }

    private ColumnStatistics merge(int fieldId)
    {
        DataType type = snapshot.definition().fileSchema().field(fieldId).type();
        ColumnStatistics merged = ColumnStatistics.EMPTY;
        for (Manifest manifest : wholeManifests) {
            merged = merged.merge(type, manifest.statistics(fieldId));
        }
        for (DataFile file : otherFiles) {
            merged = merged.merge(type, file.statistics(snapshot.definition(), fieldId));
        }
        return merged;
    }
}
