package io.qfc.plugin.metadata.system;

import io.qfc.metastore.catalog.DroppedTable;
import io.qfc.metastore.catalog.Relation;
import io.qfc.plugin.transaction.QfcTransaction;
import io.trino.spi.connector.ColumnMetadata;
import io.trino.spi.connector.ConnectorAccessControl;
import io.trino.spi.connector.ConnectorSession;
import io.trino.spi.connector.SchemaTableName;
import org.jspecify.annotations.Nullable;

import java.util.List;
import java.util.Set;

import static com.google.common.collect.ImmutableSet.toImmutableSet;
import static io.qfc.plugin.transaction.RelationNames.toTrinoName;
import static io.trino.spi.type.BigintType.BIGINT;
import static io.trino.spi.type.TimestampWithTimeZoneType.TIMESTAMP_TZ_MILLIS;
import static io.trino.spi.type.VarcharType.VARCHAR;

/// `system.dropped_tables`, which lists those that the user would see if they had their names.
final class DroppedTablesReport
        implements CatalogReport
{
    @Override
    public String name()
    {
        return "dropped_tables";
    }

    @Override
    public List<ColumnMetadata> columns()
    {
        return List.of(
                new ColumnMetadata("schema_name", VARCHAR),
                new ColumnMetadata("table_name", VARCHAR),
                new ColumnMetadata("dropped_at", TIMESTAMP_TZ_MILLIS),
                new ColumnMetadata("expires_at", TIMESTAMP_TZ_MILLIS),
                new ColumnMetadata("total_size", BIGINT));
    }

    @Override
    public List<List<@Nullable Object>> rows(ConnectorSession session, QfcTransaction transaction, ConnectorAccessControl accessControl)
    {
        List<DroppedTable> dropped = transaction.listDroppedTables().stream().filter(table -> table.relation().kind() == Relation.Kind.TABLE).toList();
        Set<SchemaTableName> visible = accessControl.filterTables(null, dropped.stream().map(DroppedTablesReport::nameOf).collect(toImmutableSet()));
        return dropped.stream()
                .filter(table -> visible.contains(nameOf(table)))
                .map(table -> Values.row(
                        table.relation().name().schema(),
                        table.relation().name().name(),
                        Values.timestamp(table.droppedAt(), session),
                        Values.timestamp(table.expiresAt(), session),
                        transaction.table(table.tableId()).directory().storedBytes()))
                .toList();
    }

    private static SchemaTableName nameOf(DroppedTable table)
    {
        return toTrinoName(table.relation().name());
    }
}
