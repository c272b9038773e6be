package io.qfc.plugin.write;

import com.google.inject.Inject;
import io.qfc.plugin.error.Failures;
import io.qfc.plugin.plan.OptimizeHandle;
import io.qfc.plugin.plan.QfcMergeHandle;
import io.qfc.plugin.plan.QfcWriteHandle;
import io.qfc.plugin.plan.RefreshHandle;
import io.trino.spi.connector.ConnectorInsertTableHandle;
import io.trino.spi.connector.ConnectorMergeSink;
import io.trino.spi.connector.ConnectorMergeTableHandle;
import io.trino.spi.connector.ConnectorOutputTableHandle;
import io.trino.spi.connector.ConnectorPageSink;
import io.trino.spi.connector.ConnectorPageSinkId;
import io.trino.spi.connector.ConnectorPageSinkProvider;
import io.trino.spi.connector.ConnectorSession;
import io.trino.spi.connector.ConnectorTableCredentials;
import io.trino.spi.connector.ConnectorTableExecuteHandle;
import io.trino.spi.connector.ConnectorTransactionHandle;

import java.util.Optional;

import static java.util.Objects.requireNonNull;

public final class QfcPageSinkProvider
        implements ConnectorPageSinkProvider
{
    private final BatchWriterFactory writers;
    private final MergeSinks mergeSinks;
    private final FragmentTransport fragments;

    @Inject
    public QfcPageSinkProvider(BatchWriterFactory writers, MergeSinks mergeSinks, FragmentTransport fragments)
    {
        this.writers = requireNonNull(writers, "writers is null");
        this.mergeSinks = requireNonNull(mergeSinks, "mergeSinks is null");
        this.fragments = requireNonNull(fragments, "fragments is null");
    }

    @Override
    public ConnectorPageSink createPageSink(ConnectorTransactionHandle transaction, ConnectorSession session, ConnectorOutputTableHandle table, Optional<ConnectorTableCredentials> credentials, ConnectorPageSinkId id)
    {
        return createSink(session, (QfcWriteHandle) table);
    }

    @Override
    public ConnectorPageSink createPageSink(ConnectorTransactionHandle transaction, ConnectorSession session, ConnectorInsertTableHandle table, Optional<ConnectorTableCredentials> credentials, ConnectorPageSinkId id)
    {
        return createSink(session, table instanceof RefreshHandle refresh ? refresh.write() : (QfcWriteHandle) table);
    }

    @Override
    public ConnectorPageSink createPageSink(ConnectorTransactionHandle transaction, ConnectorSession session, ConnectorTableExecuteHandle call, Optional<ConnectorTableCredentials> credentials, ConnectorPageSinkId id)
    {
        return createSink(session, ((OptimizeHandle) call).write());
    }

    @Override
    public ConnectorMergeSink createMergeSink(ConnectorTransactionHandle transaction, ConnectorSession session, ConnectorMergeTableHandle merge, Optional<ConnectorTableCredentials> credentials, ConnectorPageSinkId id)
    {
        return mergeSinks.create(transaction, session, ((QfcMergeHandle) merge).write());
    }

    private QfcPageSink createSink(ConnectorSession session, QfcWriteHandle write)
    {
        BatchWriter writer = Failures.call("write to table " + write.name(), () -> writers.create(session, write.tableId(), write.definition()));
        return new QfcPageSink(write, writer, fragments);
    }
}
