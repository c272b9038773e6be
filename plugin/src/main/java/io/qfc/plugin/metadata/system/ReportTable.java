package io.qfc.plugin.metadata.system;

import com.google.common.collect.Lists;
import io.qfc.plugin.error.Failures;
import io.qfc.plugin.security.TableAccess;
import io.trino.spi.classloader.ThreadContextClassLoader;
import io.trino.spi.connector.ColumnMetadata;
import io.trino.spi.connector.ColumnSchema;
import io.trino.spi.connector.ConnectorAccessControl;
import io.trino.spi.connector.ConnectorSession;
import io.trino.spi.connector.ConnectorSplit;
import io.trino.spi.connector.ConnectorTableMetadata;
import io.trino.spi.connector.ConnectorTransactionHandle;
import io.trino.spi.connector.InMemoryRecordSet;
import io.trino.spi.connector.RecordCursor;
import io.trino.spi.connector.SchemaTableName;
import io.trino.spi.connector.SystemTable;
import io.trino.spi.metrics.Distribution;
import io.trino.spi.predicate.TupleDomain;
import org.jspecify.annotations.Nullable;

import java.util.List;
import java.util.Set;

/// Serves a [Report] to those who may read what it tells of.
///
/// @param valueColumns the columns of `owner` whose values the report shows
record ReportTable(SchemaTableName name, SchemaTableName owner, List<ColumnSchema> valueColumns, Report report)
        implements SystemTable
{
    @Override
    public Distribution getDistribution()
    {
        return Distribution.SINGLE_COORDINATOR;
    }

    @Override
    public ConnectorTableMetadata getTableMetadata()
    {
        return new ConnectorTableMetadata(name, report.columns());
    }

    @Override
    public RecordCursor cursor(ConnectorTransactionHandle transaction, ConnectorSession session, TupleDomain<Integer> constraint, Set<Integer> wanted, ConnectorSplit split, ConnectorAccessControl accessControl)
    {
        new TableAccess(accessControl, owner).checkCanSeeAllOf(valueColumns, "statistics");
        return cursorOf(name, report.columns(), () -> report.rows(session, wanted).toList());
    }

    static RecordCursor cursorOf(SchemaTableName name, List<ColumnMetadata> columns, Failures.Work<List<List<@Nullable Object>>> rows)
    {
        try (var _ = new ThreadContextClassLoader(ReportTable.class.getClassLoader())) {
            return new InMemoryRecordSet(Lists.transform(columns, ColumnMetadata::getType), Failures.call("read table " + name, rows)).cursor();
        }
    }
}
