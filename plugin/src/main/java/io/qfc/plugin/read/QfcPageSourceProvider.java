package io.qfc.plugin.read;

import com.google.common.collect.Lists;
import com.google.inject.Inject;
import io.qfc.format.compute.sort.RowOrder;
import io.qfc.format.compute.sort.SortKey;
import io.qfc.format.compute.topn.SharedTopNThreshold;
import io.qfc.plugin.error.Failures;
import io.qfc.plugin.handle.Ordering;
import io.qfc.plugin.handle.QfcColumnHandle;
import io.qfc.plugin.handle.QfcSplit;
import io.qfc.plugin.handle.QfcTableHandle;
import io.qfc.plugin.handle.TopNSplit;
import io.qfc.plugin.type.EngineOrders;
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
import java.util.stream.IntStream;

import static io.trino.plugin.base.util.Closables.closeAllSuppress;
import static java.util.Objects.requireNonNull;

/// Makes the page sources of one scan on one node, which share a [TableScan].
public final class QfcPageSourceProvider
        implements ConnectorPageSourceProvider
{
    private final TableScans scans;
    private final EngineOrders orders;
    private @Nullable TableScan current;
    private @Nullable SharedTopNThreshold leaders;

    @Inject
    public QfcPageSourceProvider(TableScans scans, EngineOrders orders)
    {
        this.scans = requireNonNull(scans, "scans is null");
        this.orders = requireNonNull(orders, "orders is null");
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
        List<QfcColumnHandle> columns = Lists.transform(columnHandles, QfcColumnHandle.class::cast);
        String activity = "read table " + table.name();
        return Failures.call(activity, () -> {
            TableScan scan = scanOf(session, table);
            if (connectorSplit instanceof TopNSplit topN) {
                return new TopNPageSource(activity, scan, leaders(table), topN, columns, memory);
            }
            QfcSplit split = (QfcSplit) connectorSplit;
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
            leaders = null;
        }
        return current;
    }

    /// The engine makes a provider for each scan of a task, and a task's output is taken or dropped
    /// whole. So a row that one split leaves out in favour of another split's is never missed.
    private synchronized SharedTopNThreshold leaders(QfcTableHandle table)
    {
        if (leaders == null) {
            Ordering ordering = table.pushdown().ordering().orElseThrow();
            List<SortKey> keys = IntStream.range(0, ordering.keys().size()).mapToObj(position -> ordering.keys().get(position).at(position)).toList();
            leaders = new SharedTopNThreshold(new RowOrder(keys, orders), ordering.limit());
        }
        return leaders;
    }
}
