package io.qfc.plugin.aggregate;

import com.google.common.collect.Lists;
import com.google.inject.Inject;
import io.qfc.plugin.handle.Grouping;
import io.qfc.plugin.handle.GroupingSplit;
import io.qfc.plugin.handle.Pushdown;
import io.qfc.plugin.handle.QfcColumnHandle;
import io.qfc.plugin.handle.QfcTableHandle;
import io.qfc.plugin.read.QfcPageSourceProvider;
import io.qfc.plugin.read.TableScan;
import io.qfc.plugin.read.TableScans;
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

import java.util.List;
import java.util.Optional;

import static java.util.Objects.requireNonNull;

/// Makes the page sources of pushed aggregations, and leaves other splits to the plain provider.
public final class GroupingPageSourceProvider
        implements ConnectorPageSourceProvider
{
    private final QfcPageSourceProvider plain;
    private final TableScans scans;
    private final AggregationPool pool;

    @Inject
    public GroupingPageSourceProvider(QfcPageSourceProvider plain, TableScans scans, AggregationPool pool)
    {
        this.plain = requireNonNull(plain, "plain is null");
        this.scans = requireNonNull(scans, "scans is null");
        this.pool = requireNonNull(pool, "pool is null");
    }

    @Override
    public ConnectorPageSource createPageSource(
            ConnectorTransactionHandle transaction,
            ConnectorSession session,
            ConnectorSplit connectorSplit,
            ConnectorTableHandle connectorTable,
            Optional<ConnectorTableCredentials> credentials,
            List<ColumnHandle> columns,
            DynamicFilter dynamicFilter,
            MemoryContext memory)
    {
        if (!(connectorSplit instanceof GroupingSplit split)) {
            return plain.createPageSource(transaction, session, connectorSplit, connectorTable, credentials, columns, dynamicFilter, memory);
        }
        QfcTableHandle table = (QfcTableHandle) connectorTable;
        Pushdown pushdown = table.pushdown();
        Grouping grouping = pushdown.grouping().orElseThrow();
        TableScan scan = scans.start(session, table.withPushdown(pushdown.beforeGrouping()));
        // Keys are final as soon as they are seen, but measures only at the end
        long enoughGroups = grouping.measures().isEmpty() ? pushdown.limit().orElse(Long.MAX_VALUE) : Long.MAX_VALUE;
        Pass.Input input = new Pass.Input(scan, CompiledGrouping.of(grouping, scan.expressions()), split, dynamicFilter, enoughGroups, new ScanUsage());
        return new GroupingPageSource(input, new GroupOutput(grouping, Lists.transform(columns, QfcColumnHandle.class::cast)), pool, memory);
    }
}
