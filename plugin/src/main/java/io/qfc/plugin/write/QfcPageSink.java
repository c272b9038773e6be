package io.qfc.plugin.write;

import io.airlift.slice.Slice;
import io.qfc.metastore.manifest.TableId;
import io.qfc.plugin.error.Failures;
import io.qfc.plugin.plan.QfcWriteHandle;
import io.qfc.plugin.type.BlockArrays;
import io.trino.spi.Page;
import io.trino.spi.connector.ConnectorPageSink;

import java.util.Collection;
import java.util.concurrent.CompletableFuture;

import static java.util.concurrent.CompletableFuture.completedFuture;

final class QfcPageSink
        implements ConnectorPageSink
{
    private final String activity;
    private final TableId tableId;
    private final BatchWriter writer;
    private final FragmentTransport fragments;

    QfcPageSink(QfcWriteHandle write, BatchWriter writer, FragmentTransport fragments)
    {
        this.activity = "write to table " + write.name();
        this.tableId = write.tableId();
        this.writer = writer;
        this.fragments = fragments;
    }

    @Override
    public CompletableFuture<?> appendPage(Page page)
    {
        Failures.run(activity, () -> writer.write(BlockArrays.toBatch(page)));
        return NOT_BLOCKED;
    }

    @Override
    public CompletableFuture<Collection<Slice>> finish()
    {
        return completedFuture(Failures.call(activity, () -> fragments.send(tableId, SinkResult.of(writer.finish()))));
    }

    @Override
    public void abort()
    {
        writer.abort();
    }

    @Override
    public void closeIdleWriters()
    {
        Failures.run(activity, writer::closeIdle);
    }

    @Override
    public long getCompletedBytes()
    {
        return writer.writtenBytes();
    }

    @Override
    public long getMemoryUsage()
    {
        return writer.retainedBytes();
    }
}
