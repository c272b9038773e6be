package io.qfc.plugin.split.aggregate;

import io.qfc.format.expression.RowPredicate;
import io.qfc.format.expression.Verdict;
import io.qfc.format.statistics.ColumnStatistics;
import io.qfc.metastore.definition.FileSchema;
import io.qfc.metastore.definition.TableDefinition;
import io.qfc.metastore.manifest.DataFile;
import io.qfc.metastore.manifest.Manifest;
import io.qfc.metastore.table.Pruner;
import io.qfc.plugin.error.Cancellation;
import io.qfc.plugin.expression.CompiledAggregation;
import io.qfc.plugin.expression.FilterTerms;
import io.qfc.plugin.plan.AggregationInput;
import io.qfc.plugin.plan.ProvenTerms;
import io.qfc.plugin.read.SnapshotScan;
import io.qfc.plugin.read.TableScan;
import io.qfc.plugin.rollup.BoundRollup;
import io.qfc.plugin.rollup.EdgeEstimator;
import io.qfc.plugin.rollup.RollupQuery;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.stream.Stream;

/// Decides for each file of a snapshot how it gets into an aggregation: not at all, through its statistics, through a
/// rollup, or by being scanned. It reads no data file itself.
final class AggregationInputPlanner
{
    /// Opening a file, which may be a request to an object store, counts as this many rows.
    static final long FILE_WORK = 250_000;
    private static final int BYTES_PER_ROW_OF_WORK = 32;

    private final SnapshotScan scan;
    private final TableDefinition table;
    private final CompiledAggregation compiled;
    private final Cancellation cancellation;
    /// Statistics count each row once, so they answer nothing if a join may repeat rows.
    private final boolean keepsRowCounts;
    private final Pruner enforced;
    private final Pruner hinted;
    /// The fields that the filter or the aggregation reads.
    private final List<FileSchema.Located> fieldsRead;
    private final FilterTerms terms;
    /// One for each rollup that has what the aggregation needs.
    private final List<EdgeEstimator> rollups;
    private final DisjointFileGroups groups;
    private long inputCount;

    /// @param work to read the rollup and to scan its edges
    private record RollupChoice(long id, double edgeShare, long work) {}

    private AggregationInputPlanner(SnapshotScan scan, CompiledAggregation compiled, List<BoundRollup> declared, RowPredicate hint)
    {
        RowPredicate filter = scan.tableScan().filter();
        this.scan = scan;
        this.table = scan.snapshot().definition();
        this.compiled = compiled;
        this.cancellation = scan.cancellation();
        this.keepsRowCounts = scan.tableScan().joinPassCount() == 1;
        this.enforced = new Pruner(table, filter);
        this.hinted = new Pruner(table, hint);
        FileSchema schema = table.fileSchema();
        this.fieldsRead = Stream.concat(filter.fields().stream(), compiled.inputs().stream().flatMap(input -> input.fields().stream()))
                .distinct()
                .map(schema::fieldAt)
                .toList();
        this.terms = new FilterTerms(scan.tableScan().plan().filter(), scan.tableScan().compiler());
        // The first pass of an outer join does not look at its keys, but the later ones do.
        TableScan lastPass = scan.tableScan().inJoinPass(scan.tableScan().joinPassCount() - 1);
        this.rollups = declared.stream()
                .filter(rollup -> keepsRowCounts || RollupQuery.of(rollup, compiled.recompile(lastPass.compiler()), lastPass.filter()).isPresent())
                .flatMap(rollup -> RollupQuery.of(rollup, compiled, filter).stream())
                .map(EdgeEstimator::new)
                .toList();
        this.groups = new DisjointFileGroups(table, compiled);
    }

    /// Sets of files that share no group. Empty if they would have more than `maxInputs` files to read and sets of statistics.
    ///
    /// @param rollups those that may be used
    /// @param hint rules out groups that the engine is going to drop
    static Optional<List<FileGroup>> plan(SnapshotScan scan, CompiledAggregation compiled, List<BoundRollup> rollups, RowPredicate hint, long maxInputs)
    {
        AggregationInputPlanner planner = new AggregationInputPlanner(scan, compiled, rollups, hint);
        for (Manifest manifest : scan.snapshot().manifests()) {
            planner.addManifest(manifest);
            if (planner.inputCount > maxInputs) {
                return Optional.empty();
            }
        }
        return Optional.of(planner.groups.build());
    }

    private void addManifest(Manifest manifest)
    {
        cancellation.check();
        Verdict verdict = enforced.judge(manifest);
        if (verdict == Verdict.NONE || hinted.judge(manifest) == Verdict.NONE) {
            return;
        }
        // A manifest has no partition values of its own, so where those tell groups apart its files are taken one by one.
        if (verdict == Verdict.ALL && keepsRowCounts && !groups.usesPartitions()) {
            InputStatistics whole = inputStatistics(manifest::statistics, manifest.totals().rowCount());
            if (whole.answer(compiled.aggregation())) {
                addStatistics(groups.groupOf(whole, Optional.empty()), whole);
                return;
            }
        }
        for (DataFile file : manifest.files()) {
            cancellation.check();
            addFile(file, verdict == Verdict.ALL ? verdict : enforced.judge(file));
        }
    }

    private void addFile(DataFile file, Verdict verdict)
    {
        if (verdict == Verdict.NONE || hinted.judge(file) == Verdict.NONE) {
            return;
        }
        InputStatistics statistics = inputStatistics(fieldId -> file.statistics(table, fieldId), file.liveRowCount());
        FileGroup group = groups.groupOf(statistics, file.partitionValues(table));
        if (verdict == Verdict.ALL && keepsRowCounts && statistics.answer(compiled.aggregation())) {
            addStatistics(group, statistics);
        }
        else {
            addFileToOpen(group, file);
            inputCount++;
        }
    }

    private void addFileToOpen(FileGroup group, DataFile file)
    {
        long scanWork = workToScan(file);
        RollupChoice rollup = rollups.stream()
                .flatMap(estimator -> consider(estimator, file, scanWork).stream())
                .min(Comparator.comparingLong(RollupChoice::work))
                .orElse(null);
        if (rollup == null) {
            group.addFile(() -> new AggregationInput.Scan(scan.describe(file), provenTerms(file)), new InputSize(file.liveRowCount(), FILE_WORK + scanWork));
            return;
        }
        long edgeRows = (long) (rollup.edgeShare() * file.rowCount());
        group.addFile(() -> new AggregationInput.Rollup(scan.describe(file), provenTerms(file), rollup.id(), edgeRows), new InputSize(file.liveRowCount(), rollup.work(), FILE_WORK));
    }

    private Optional<RollupChoice> consider(EdgeEstimator estimator, DataFile file, long scanWork)
    {
        return estimator.query().rollup().usableIn(file).flatMap(stored -> {
            double edgeShare = estimator.edgeShare(fieldId -> file.statistics(table, fieldId));
            long work = stored.rowCount() + (long) (edgeShare * scanWork);
            return edgeShare < 1 ? Optional.of(new RollupChoice(stored.id(), edgeShare, work)) : Optional.empty();
        });
    }

    /// What statistics prove for the first pass of a join need not hold for the others.
    private ProvenTerms provenTerms(DataFile file)
    {
        if (!keepsRowCounts) {
            return ProvenTerms.NONE;
        }
        return terms.prove(term -> term.judge(path -> file.statistics(table, table.fileSchema().idAt(path)), file.liveRowCount()) == Verdict.ALL);
    }

    private void addStatistics(FileGroup group, InputStatistics statistics)
    {
        int before = group.inputCount();
        group.addStatistics(statistics, compiled.aggregation());
        inputCount += group.inputCount() - before;
    }

    private long workToScan(DataFile file)
    {
        long bytes = 0;
        for (FileSchema.Located field : fieldsRead) {
            bytes += switch (field.type().physicalType()) {
                case BYTE, SHORT, INT, LONG, WIDE -> Long.BYTES * file.rowCount();
                case BINARY, LIST, STRUCT -> file.statistics(table, field.ids().id()).valueBytes().boundValue().orElse(file.sizeBytes());
            };
        }
        return Math.max(file.rowCount(), bytes / BYTES_PER_ROW_OF_WORK);
    }

    private InputStatistics inputStatistics(IntFunction<ColumnStatistics> byFieldId, long rowCount)
    {
        return InputStatistics.of(compiled, path -> byFieldId.apply(table.fileSchema().idAt(path)), rowCount);
    }
}
