package io.qfc.plugin.write;

import io.airlift.slice.Slice;
import io.qfc.metastore.manifest.FileBatch;
import io.qfc.plugin.error.Failures;
import io.qfc.plugin.type.BlockArrays;
import io.trino.spi.Page;
import io.trino.spi.connector.ConnectorPageSink;
import io.trino.spi.connector.SchemaTableName;

import java.util.Collection;
import java.util.List;
import java.util.concurrent.CompletableFuture;

import static java.util.concurrent.CompletableFuture.completedFuture;

/// Its one fragment is a [FileBatch].
final class QfcPageSink
        implements ConnectorPageSink
{
    private final String activity;
    private final BatchWriter writer;

    QfcPageSink(SchemaTableName table, BatchWriter writer)
    {
        this.activity = "write to table " + table;
        this.writer = writer;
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
        FileBatch files = Failures.call(activity, writer::finish);
        return completedFuture(files.files().isEmpty() ? List.of() : List.of(files.toBytes()));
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
