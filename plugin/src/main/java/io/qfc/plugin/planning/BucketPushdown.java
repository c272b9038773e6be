package io.qfc.plugin.planning;

import com.google.common.collect.Iterators;
import io.qfc.metastore.definition.PartitionField;
import io.qfc.metastore.definition.TableDefinition;
import io.qfc.plugin.config.ScanSessionProperties;
import io.qfc.plugin.plan.Plan;
import io.qfc.plugin.plan.QfcColumnHandle;
import io.qfc.plugin.plan.QfcTableHandle;
import io.qfc.plugin.plan.ScanBuckets;
import io.qfc.plugin.plan.Stacking;
import io.qfc.plugin.transaction.StatementContext;
import io.qfc.plugin.write.partitioning.QfcPartitioningHandle;
import io.trino.spi.connector.ColumnHandle;
import io.trino.spi.connector.ConnectorPartitioningHandle;
import io.trino.spi.connector.ConnectorTableHandle;
import io.trino.spi.connector.ConnectorTablePartitioning;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/// Offers a table's buckets to the engine when it wants rows divided by their column, so that joins and aggregations on it need no shuffle.
public final class BucketPushdown
{
    private BucketPushdown() {}

    /// @param wanted the division that the other side of a join has, if that is settled
    static Optional<ConnectorTableHandle> apply(OfferContext context, Optional<ConnectorPartitioningHandle> wanted, List<ColumnHandle> columns)
    {
        Plan plan = context.plan();
        if (!ScanSessionProperties.isBucketExecutionEnabled(context.session()) || !Stacking.BUCKETS.isAllowedOn(plan)) {
            return Optional.empty();
        }
        // The files that optimize reads are chosen after planning. MERGE numbers the rows of both its
        // sides, and if they are read in one task the numbers collide and it reports a double match.
        StatementContext.Kind kind = context.statement().kind();
        if (kind == StatementContext.Kind.OPTIMIZE || kind == StatementContext.Kind.ROW_CHANGE) {
            return Optional.empty();
        }

        Plan.Scan scan = plan.scan();
        for (ScanBuckets choice : choices(scan.table().definition(), wanted, columns)) {
            if (Iterators.all(context.start(scan).matchingFiles(), choice::covers)) {
                return Optional.of(new QfcTableHandle(plan.withScan(scan.withBuckets(choice))));
            }
        }
        return Optional.empty();
    }

    /// The table's buckets of any of the columns that can be read as the engine wants, with the most buckets first.
    private static List<ScanBuckets> choices(TableDefinition table, Optional<ConnectorPartitioningHandle> wanted, List<ColumnHandle> columns)
    {
        List<ScanBuckets> choices = new ArrayList<>();
        for (PartitionField field : table.partitioning()) {
            int count = wanted.map(BucketPushdown::bucketCount).orElse(field.argument());
            if (field.transform() != PartitionField.Transform.BUCKET || count > QfcPartitioningHandle.MAX_ENGINE_BUCKETS || !areAlike(count, field.argument())) {
                continue;
            }
            for (ColumnHandle column : columns) {
                if (column instanceof QfcColumnHandle.Stored stored && stored.fieldId() == field.sourceId()) {
                    choices.add(new ScanBuckets(stored, field.argument(), Math.min(count, field.argument())));
                }
            }
        }
        choices.sort(Comparator.comparingInt(ScanBuckets::count).reversed());
        return choices;
    }

    public static Optional<ConnectorTablePartitioning> partitioning(Plan plan)
    {
        return plan.scan().buckets().map(buckets -> new ConnectorTablePartitioning(QfcPartitioningHandle.buckets(buckets.count()), List.of(buckets.column())));
    }

    /// The fewer buckets, if the two are alike.
    public static Optional<ConnectorPartitioningHandle> common(ConnectorPartitioningHandle left, ConnectorPartitioningHandle right)
    {
        if (areAlike(bucketCount(left), bucketCount(right))) {
            return Optional.of(bucketCount(left) <= bucketCount(right) ? left : right);
        }
        return Optional.of(left).filter(right::equals);
    }

    /// Whether one count is the other times a power of two. Any multiple could be merged, but the
    /// engine pairs tables off and then needs one count for all: 12 would accept both 4 and 6.
    private static boolean areAlike(int count, int other)
    {
        return count > 0 && other > 0 && count / Integer.lowestOneBit(count) == other / Integer.lowestOneBit(other);
    }

    /// Zero for a handle of anything but buckets.
    private static int bucketCount(ConnectorPartitioningHandle handle)
    {
        return handle instanceof QfcPartitioningHandle ours ? ours.bucketCount().orElse(0) : 0;
    }
}
