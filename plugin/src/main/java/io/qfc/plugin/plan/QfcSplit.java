package io.qfc.plugin.plan;

import com.google.common.collect.ImmutableList;
import io.trino.spi.HostAddress;
import io.trino.spi.SplitWeight;
import io.trino.spi.connector.ConnectorSplit;

import java.util.List;

import static io.airlift.slice.SizeOf.estimatedSizeOf;
import static io.airlift.slice.SizeOf.instanceSize;
import static java.util.Objects.requireNonNull;

/// @param preferredHosts the nodes whose caches are likely to hold the split's data; any node can run it
public record QfcSplit(SplitWork work, List<HostAddress> preferredHosts, PageGrouping grouping)
        implements ConnectorSplit
{
    private static final int INSTANCE_SIZE = instanceSize(QfcSplit.class);
    /// Opening a file has a cost however few its rows.
    private static final double MINIMUM_WEIGHT = 0.05;

    public QfcSplit
    {
        requireNonNull(work, "work is null");
        preferredHosts = ImmutableList.copyOf(preferredHosts);
        requireNonNull(grouping, "grouping is null");
    }

    public static QfcSplit of(SplitWork work, List<HostAddress> preferredHosts)
    {
        return new QfcSplit(work, preferredHosts, PageGrouping.NONE);
    }

    public QfcSplit withGrouping(PageGrouping newGrouping)
    {
        return new QfcSplit(work, preferredHosts, newGrouping);
    }

    @Override
    public List<HostAddress> getAddresses()
    {
        return preferredHosts;
    }

    @Override
    public SplitWeight getSplitWeight()
    {
        return work instanceof SplitWork.FileRange range ? SplitWeight.fromProportion(Math.clamp(range.weight(), MINIMUM_WEIGHT, 1)) : SplitWeight.standard();
    }

    @Override
    public long getRetainedSizeInBytes()
    {
        return INSTANCE_SIZE + work.retainedBytes() + estimatedSizeOf(preferredHosts, HostAddress::getRetainedSizeInBytes);
    }

    @Override
    public String toString()
    {
        return work.toString();
    }
}
