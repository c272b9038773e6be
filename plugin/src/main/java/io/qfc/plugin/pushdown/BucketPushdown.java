package io.qfc.plugin.pushdown;

import com.google.common.collect.Iterators;
import io.qfc.format.expression.RowPredicate;
import io.qfc.metastore.definition.PartitionField;
import io.qfc.metastore.table.Snapshot;
import io.qfc.plugin.arrange.QfcPartitioningHandle;
import io.qfc.plugin.config.ScanSessionProperties;
import io.qfc.plugin.expression.TableExpressions;
import io.qfc.plugin.handle.Pushdown;
import io.qfc.plugin.handle.QfcColumnHandle;
import io.qfc.plugin.handle.QfcTableHandle;
import io.qfc.plugin.handle.ScanBuckets;
import io.trino.spi.connector.ColumnHandle;
import io.trino.spi.connector.ConnectorPartitioningHandle;
import io.trino.spi.connector.ConnectorSession;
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
    public static Optional<ConnectorTableHandle> apply(ConnectorSession session, QfcTableHandle table, Snapshot snapshot, Optional<ConnectorPartitioningHandle> wanted, List<ColumnHandle> columns)
    {
        Pushdown pushdown = table.pushdown();
        if (!ScanSessionProperties.isBucketExecutionEnabled(session) || pushdown.grouping().isPresent() || pushdown.ordering().isPresent()) {
            return Optional.empty();
        }
        List<ScanBuckets> choices = new ArrayList<>();
        for (PartitionField field : table.definition().partitioning()) {
            int count = wanted.map(BucketPushdown::bucketCount).orElse(field.argument());
            if (field.transform() == PartitionField.Transform.BUCKET && count <= QfcPartitioningHandle.MAX_ENGINE_BUCKETS && areAlike(count, field.argument())) {
                columns.stream()
                        .map(QfcColumnHandle.class::cast)
                        .filter(column -> column.isStored() && column.leafId() == field.sourceId())
                        .forEach(column -> choices.add(new ScanBuckets(column, field.argument(), Math.min(count, field.argument()))));
            }
        }
        RowPredicate filter = new TableExpressions(table.definition()).filter(pushdown);
        return choices.stream()
                .sorted(Comparator.comparingInt(ScanBuckets::count).reversed())
                .filter(choice -> Iterators.all(snapshot.files(filter), choice::covers))
                .findFirst()
                .map(choice -> table.withPushdown(pushdown.withBucketing(choice)));
    }

    public static Optional<ConnectorTablePartitioning> partitioning(QfcTableHandle table)
    {
        return table.pushdown().bucketing().map(bucketing -> new ConnectorTablePartitioning(QfcPartitioningHandle.buckets(bucketing.count()), List.of(bucketing.column())));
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
