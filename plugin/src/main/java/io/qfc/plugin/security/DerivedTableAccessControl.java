package io.qfc.plugin.security;

import io.qfc.plugin.transaction.DerivedName;
import io.trino.plugin.base.security.ForwardingConnectorAccessControl;
import io.trino.spi.connector.ColumnSchema;
import io.trino.spi.connector.ConnectorAccessControl;
import io.trino.spi.connector.ConnectorSecurityContext;
import io.trino.spi.connector.SchemaTableName;
import io.trino.spi.security.ViewExpression;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

import static java.util.Objects.requireNonNull;

/// Lets the rules for a table govern the names derived from it. A materialized view's storage has the view's
/// columns, filters and masks. A system table needs access to its table here, and checks columns as it is read.
public final class DerivedTableAccessControl
        extends ForwardingConnectorAccessControl
{
    private final ConnectorAccessControl delegate;

    public DerivedTableAccessControl(ConnectorAccessControl delegate)
    {
        this.delegate = requireNonNull(delegate, "delegate is null");
    }

    @Override
    protected ConnectorAccessControl delegate()
    {
        return delegate;
    }

    @Override
    public void checkCanShowColumns(ConnectorSecurityContext context, SchemaTableName table)
    {
        delegate.checkCanShowColumns(context, owner(table));
    }

    @Override
    public Map<SchemaTableName, Set<String>> filterColumns(ConnectorSecurityContext context, Map<SchemaTableName, Set<String>> tableColumns)
    {
        Map<SchemaTableName, Set<String>> visible = new HashMap<>();
        Map<SchemaTableName, Set<String>> plain = new HashMap<>();
        tableColumns.forEach((table, columns) -> {
            SchemaTableName owner = owner(table);
            if (owner.equals(table)) {
                plain.put(table, columns);
            }
            else {
                visible.put(table, delegate.filterColumns(context, Map.of(owner, columns)).getOrDefault(owner, Set.of()));
            }
        });
        visible.putAll(delegate.filterColumns(context, plain));
        return visible;
    }

    @Override
    public void checkCanSelectFromColumns(ConnectorSecurityContext context, SchemaTableName table, Optional<String> branch, Set<String> columns)
    {
        delegate.checkCanSelectFromColumns(context, owner(table), branch, isSystemTable(table) ? Set.of() : columns);
    }

    @Override
    public void checkCanCreateViewWithSelectFromColumns(ConnectorSecurityContext context, SchemaTableName table, Optional<String> branch, Set<String> columns)
    {
        delegate.checkCanCreateViewWithSelectFromColumns(context, owner(table), branch, isSystemTable(table) ? Set.of() : columns);
    }

    @Override
    public List<ViewExpression> getRowFilters(ConnectorSecurityContext context, SchemaTableName table)
    {
        return isSystemTable(table) ? List.of() : delegate.getRowFilters(context, owner(table));
    }

    @Override
    public Map<ColumnSchema, ViewExpression> getColumnMasks(ConnectorSecurityContext context, SchemaTableName table, List<ColumnSchema> columns)
    {
        return isSystemTable(table) ? Map.of() : delegate.getColumnMasks(context, owner(table), columns);
    }

    private static SchemaTableName owner(SchemaTableName table)
    {
        return DerivedName.parse(table).map(DerivedName::owner).orElse(table);
    }

    private static boolean isSystemTable(SchemaTableName table)
    {
        return DerivedName.parse(table).isPresent() && DerivedName.viewStoredIn(table).isEmpty();
    }
}
