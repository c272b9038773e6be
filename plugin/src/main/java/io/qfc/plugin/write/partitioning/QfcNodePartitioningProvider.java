package io.qfc.plugin.write.partitioning;

import io.qfc.plugin.plan.QfcSplit;
import io.qfc.plugin.plan.SplitWork;
import io.trino.spi.connector.BucketFunction;
import io.trino.spi.connector.ConnectorBucketNodeMap;
import io.trino.spi.connector.ConnectorNodePartitioningProvider;
import io.trino.spi.connector.ConnectorPartitioningHandle;
import io.trino.spi.connector.ConnectorSession;
import io.trino.spi.connector.ConnectorSplit;
import io.trino.spi.connector.ConnectorTransactionHandle;
import io.trino.spi.type.Type;

import java.util.List;
import java.util.Optional;
import java.util.function.ToIntFunction;

import static io.trino.spi.connector.ConnectorBucketNodeMap.createBucketNodeMap;

/// Leaves it to the engine which node gets which bucket.
public final class QfcNodePartitioningProvider
        implements ConnectorNodePartitioningProvider
{
    @Override
    public Optional<ConnectorBucketNodeMap> getBucketNodeMapping(ConnectorTransactionHandle transaction, ConnectorSession session, ConnectorPartitioningHandle handle)
    {
        // A constant hint keeps buckets on the nodes that have cached their files
        return ((QfcPartitioningHandle) handle).bucketCount().stream().mapToObj(count -> createBucketNodeMap(count).withCacheKeyHint(count)).findFirst();
    }

    @Override
    public ToIntFunction<ConnectorSplit> getSplitBucketFunction(ConnectorTransactionHandle transaction, ConnectorSession session, ConnectorPartitioningHandle handle, int bucketCount)
    {
        return split -> ((SplitWork.FileRange) ((QfcSplit) split).work()).bucket().orElseThrow();
    }

    @Override
    public BucketFunction getBucketFunction(ConnectorTransactionHandle transaction, ConnectorSession session, ConnectorPartitioningHandle handle, List<Type> channelTypes, int bucketCount)
    {
        return new PartitionRouter((QfcPartitioningHandle) handle, channelTypes, bucketCount);
    }
}
