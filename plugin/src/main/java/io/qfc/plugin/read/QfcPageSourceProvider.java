package io.qfc.plugin.read;

import com.google.common.collect.Lists;
import com.google.inject.Inject;
import io.qfc.plugin.error.Failures;
import io.qfc.plugin.handle.QfcColumnHandle;
import io.qfc.plugin.handle.QfcSplit;
import io.qfc.plugin.handle.QfcTableHandle;
import io.trino.spi.connector.ColumnHandle;
import io.trino.spi.connector.ConnectorPageSource;
import io.trino.spi.connector.ConnectorPageSourceProvider;
import io.trino.spi.connector.ConnectorSession;
import io.trino.spi.connector.ConnectorSplit;
import io.trino.spi.connector.ConnectorTableCredentials;
import io.trino.spi.connector.ConnectorTableHandle;
import io.trino.spi.connector.ConnectorTransactionHandle;
import io.trino.spi.connector.DynamicFilter;
import io.trino.spi.connector.MemoryContext;
import org.jspecify.annotations.Nullable;

import java.util.List;
import java.util.Optional;

import static io.trino.plugin.base.util.Closables.closeAllSuppress;
import static java.util.Objects.requireNonNull;

/// Makes the page sources of one scan on one node, which share a [TableScan].
public final class QfcPageSourceProvider
        implements ConnectorPageSourceProvider
{
    private final TableScans scans;
    private @Nullable TableScan current;

    @Inject
    public QfcPageSourceProvider(TableScans scans)
    {
        this.scans = requireNonNull(scans, "scans is null");
    }

    @Override
    public ConnectorPageSource createPageSource(
            ConnectorTransactionHandle transaction,
            ConnectorSession session,
            ConnectorSplit connectorSplit,
            ConnectorTableHandle connectorTable,
            Optional<ConnectorTableCredentials> credentials,
            List<ColumnHandle> columnHandles,
            DynamicFilter dynamicFilter,
            MemoryContext memory)
    {
        QfcTableHandle table = (QfcTableHandle) connectorTable;
        QfcSplit split = (QfcSplit) connectorSplit;
        List<QfcColumnHandle> columns = Lists.transform(columnHandles, QfcColumnHandle.class::cast);
        String activity = "read table " + table.name();
        return Failures.call(activity, () -> {
            TableScan scan = scanOf(session, table);
            OpenFile file = scan.open(split.file());
            try {
                return new QfcPageSource(activity, file, split.rows(), columns, new DynamicFilterFeed(scan, dynamicFilter), memory);
            }
            catch (RuntimeException e) {
                throw closeAllSuppress(e, file);
            }
        });
    }

    private synchronized TableScan scanOf(ConnectorSession session, QfcTableHandle table)
    {
        if (current == null || !current.table().equals(table) || !current.session().getQueryId().equals(session.getQueryId())) {
            current = scans.start(session, table);
        }
        return current;
    }
}
