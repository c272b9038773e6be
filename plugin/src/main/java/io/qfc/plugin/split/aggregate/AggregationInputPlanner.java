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
import io.qfc.plugin.read.SnapshotScan;

import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.stream.Stream;

/// Decides for each file of a snapshot how it gets into an aggregation: not at all, through its statistics, or by being
/// read. It reads no data file itself.
final class AggregationInputPlanner
{
    /// Opening a file, which may be a request to an object store, counts as this many rows.
    private static final long FILE_WORK = 250_000;
    private static final int BYTES_PER_ROW_OF_WORK = 32;

    private final TableDefinition table;
    private final CompiledAggregation compiled;
    private final Cancellation cancellation;
    /// Statistics count each row once, so they answer nothing if a join may repeat rows.
    private final boolean keepsRowCounts;
    private final Pruner enforced;
    private final Pruner hinted;
    /// The fields that the filter or the aggregation reads.
    private final List<FileSchema.Located> fieldsRead;
    private final DisjointFileGroups groups;
    private long inputCount;

    private AggregationInputPlanner(SnapshotScan scan, CompiledAggregation compiled, RowPredicate hint)
    {
        RowPredicate filter = scan.tableScan().filter();
        this.table = scan.snapshot().definition();
        this.compiled = compiled;
        this.cancellation = scan.cancellation();
        this.keepsRowCounts = scan.tableScan().joinPassCount() == 1;
        this.enforced = new Pruner(table, filter);
        this.hinted = new Pruner(table, hint);
        FileSchema schema = table.fileSchema();
        this.fieldsRead = Stream.concat(filter.fields().stream(), compiled.inputs().stream().flatMap(input -> input.fields().stream()))
                .distinct()
                .map(path -> schema.field(schema.idAt(path)))
                .toList();
        this.groups = new DisjointFileGroups(table, compiled);
    }

    /// Sets of files that share no group. Empty if they would have more than `maxInputs` files to read and sets of statistics.
    ///
    /// @param hint rules out groups that the engine is going to drop
    static Optional<List<FileGroup>> plan(SnapshotScan scan, CompiledAggregation compiled, RowPredicate hint, long maxInputs)
    {
        AggregationInputPlanner planner = new AggregationInputPlanner(scan, compiled, hint);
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
            group.addFile(file, workToRead(file));
            inputCount++;
        }
    }

    private void addStatistics(FileGroup group, InputStatistics statistics)
    {
        int before = group.inputCount();
        group.addStatistics(statistics, compiled.aggregation());
        inputCount += group.inputCount() - before;
    }

    private long workToRead(DataFile file)
    {
        long bytes = 0;
        for (FileSchema.Located field : fieldsRead) {
            bytes += switch (field.type().physicalType()) {
                case BYTE, SHORT, INT, LONG, WIDE -> Long.BYTES * file.rowCount();
                case BINARY, LIST, STRUCT -> file.statistics(table, field.ids().id()).valueBytes().boundValue().orElse(file.sizeBytes());
            };
        }
        return FILE_WORK + Math.max(file.rowCount(), bytes / BYTES_PER_ROW_OF_WORK);
    }

    private InputStatistics inputStatistics(IntFunction<ColumnStatistics> byFieldId, long rowCount)
    {
        return InputStatistics.of(compiled, path -> byFieldId.apply(table.fileSchema().idAt(path)), rowCount);
    }
}
