package io.qfc.plugin.metadata.system;

import com.google.inject.Inject;
import io.qfc.plugin.diagnostics.RecentScans;
import io.qfc.plugin.transaction.QfcTransaction;
import io.trino.spi.connector.ColumnMetadata;
import io.trino.spi.connector.ConnectorAccessControl;
import io.trino.spi.connector.ConnectorSession;
import org.jspecify.annotations.Nullable;

import java.util.List;

import static io.trino.spi.type.BooleanType.BOOLEAN;
import static io.trino.spi.type.VarcharType.VARCHAR;
import static java.util.Objects.requireNonNull;

/// `system.recent_scans`, which shows each user the offers of their own queries.
final class RecentScansReport
        implements CatalogReport
{
    private final RecentScans scans;

    @Inject
    RecentScansReport(RecentScans scans)
    {
        this.scans = requireNonNull(scans, "scans is null");
    }

    @Override
    public String name()
    {
        return "recent_scans";
    }

    @Override
    public List<ColumnMetadata> columns()
    {
        return List.of(
                new ColumnMetadata("query_id", VARCHAR),
                new ColumnMetadata("table_name", VARCHAR),
                new ColumnMetadata("offer", VARCHAR),
                new ColumnMetadata("taken", BOOLEAN),
                new ColumnMetadata("reason", VARCHAR),
                new ColumnMetadata("advice", VARCHAR));
    }

    @Override
    public List<List<@Nullable Object>> rows(ConnectorSession session, QfcTransaction transaction, ConnectorAccessControl accessControl)
    {
        return scans.of(session.getUser()).stream()
                .map(entry -> Values.row(entry.queryId(), entry.table(), entry.offer(), entry.taken(), entry.reason().orElse(null), entry.advice().orElse(null)))
                .toList();
    }
}
