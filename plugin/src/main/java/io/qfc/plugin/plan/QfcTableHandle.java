package io.qfc.plugin.plan;

import io.qfc.metastore.definition.TableDefinition;
import io.qfc.metastore.manifest.TableId;
import io.trino.spi.connector.ConnectorTableHandle;
import io.trino.spi.connector.SchemaTableName;

import static java.util.Objects.requireNonNull;

/// What the engine takes for a table: a [Plan], which begins as the scan of one whole snapshot.
public record QfcTableHandle(Plan plan)
        implements ConnectorTableHandle
{
    public QfcTableHandle
    {
        requireNonNull(plan, "plan is null");
    }

    public static QfcTableHandle of(TableReference table)
    {
        return new QfcTableHandle(Plan.Scan.of(table));
    }

    /// The table that the plan scans.
    public TableReference table()
    {
        return plan.scan().table();
    }

    public SchemaTableName name()
    {
        return table().name();
    }

    public TableId tableId()
    {
        return table().id();
    }

    public long version()
    {
        return table().version();
    }

    public TableDefinition definition()
    {
        return table().definition();
    }

    @Override
    public String toString()
    {
        return plan.toString();
    }
}
