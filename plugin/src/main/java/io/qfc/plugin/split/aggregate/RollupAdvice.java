package io.qfc.plugin.split.aggregate;

import io.qfc.format.array.ColumnArrays;
import io.qfc.format.array.IntegerArray;
import io.qfc.format.array.Scalar;
import io.qfc.format.expression.RowPredicate;
import io.qfc.format.schema.DataType;
import io.qfc.format.statistics.ColumnStatistics;
import io.qfc.metastore.definition.FileSchema;
import io.qfc.metastore.definition.PartitionField;
import io.qfc.metastore.definition.PartitionValues;
import io.qfc.metastore.definition.Rollup;
import io.qfc.metastore.definition.TableDefinition;
import io.qfc.plugin.diagnostics.DeclinedException;
import io.qfc.plugin.diagnostics.OfferLog;
import io.qfc.plugin.expression.CompiledAggregation;
import io.qfc.plugin.metadata.property.RollupSyntax;
import io.qfc.plugin.plan.Plan;
import io.qfc.plugin.planning.statistics.SnapshotDistributions;
import io.qfc.plugin.read.SnapshotScan;
import io.qfc.plugin.rollup.BoundRollup;
import io.qfc.plugin.rollup.EdgeEstimator;
import io.qfc.plugin.rollup.RollupQuery;
import io.qfc.plugin.rollup.RollupSuggestion;

import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/// Tells `recent_scans` which rollups an aggregation has used, or which would have served it.
final class RollupAdvice
{
    /// A rollup is suggested only if its groups are expected to have this many rows each.
    private static final int MIN_ROWS_PER_GROUP = 20;

    private RollupAdvice() {}

    static void logUsed(OfferLog log, SnapshotScan scan, Set<Long> rollupIds)
    {
        for (BoundRollup rollup : scan.tableScan().rollups()) {
            if (rollupIds.contains(rollup.id())) {
                log.taken("rollup " + RollupSyntax.print(scan.snapshot().definition(), rollup.definition()));
            }
        }
    }

    static void logMissing(OfferLog log, SnapshotScan scan, Plan.Aggregate aggregate, CompiledAggregation compiled)
    {
        TableDefinition table = scan.snapshot().definition();
        RowPredicate filter = scan.tableScan().filter();
        boolean isDeclared = scan.tableScan().rollups().stream()
                .flatMap(rollup -> RollupQuery.of(rollup, compiled, filter).stream())
                .anyMatch(query -> new EdgeEstimator(query).edgeShare(scan.snapshot()::statistics) < 1);
        if (isDeclared) {
            log.declined("rollup", new DeclinedException(
                    "The files lack the rollup that would answer it, or have deleted rows.",
                    "Run ALTER TABLE ... EXECUTE optimize. A file still goes without a rollup that has nearly as many rows as the file."));
            return;
        }
        RollupSuggestion.find(table, aggregate.calls(), compiled, filter, scan.snapshot()::statistics)
                .filter(rollup -> !scan.tableScan().plan().table().external() && expectedGroups(scan, rollup) * MIN_ROWS_PER_GROUP <= scan.snapshot().rowCount())
                .ifPresent(rollup -> log.declined("rollup", new DeclinedException(
                        "No rollup of the table answers it.",
                        "Add '%s' to the table property rollups.".formatted(RollupSyntax.print(table, rollup).replace("'", "''")))));
    }

    private static double expectedGroups(SnapshotScan scan, Rollup rollup)
    {
        SnapshotDistributions distributions = new SnapshotDistributions(scan);
        double groups = 1;
        for (PartitionField key : rollup.keys()) {
            FileSchema.Located source = scan.snapshot().definition().fileSchema().field(key.sourceId());
            groups *= key.transform() == PartitionField.Transform.IDENTITY
                    ? distributions.maxDistinct(source.reference())
                    : bucketCount(key, source.type(), scan.snapshot().statistics(key.sourceId()));
        }
        return groups;
    }

    /// The transforms of time number their buckets.
    private static double bucketCount(PartitionField key, DataType type, ColumnStatistics values)
    {
        List<Scalar> bounds = Stream.of(values.min(), values.max()).flatMap(bound -> bound.boundValue().stream()).toList();
        if (bounds.size() < 2) {
            return values.rowCount();
        }
        IntegerArray buckets = (IntegerArray) PartitionValues.of(key, type, ColumnArrays.of(type.physicalType(), bounds)).flatten();
        return buckets.get(1) - buckets.get(0) + 1;
    }
}
