package io.qfc.plugin.security;

import io.qfc.plugin.transaction.QfcTransactionManager;
import io.trino.plugin.base.security.ForwardingConnectorAccessControl;
import io.trino.spi.connector.ColumnSchema;
import io.trino.spi.connector.ConnectorAccessControl;
import io.trino.spi.connector.ConnectorSecurityContext;
import io.trino.spi.connector.SchemaTableName;
import io.trino.spi.security.ViewExpression;

import java.util.List;
import java.util.Map;

import static java.util.Objects.requireNonNull;

/// Tells a statement's context when the catalog's rules give it a row filter or a column mask. The engine applies them
/// above the scan and does not mention them when it asks for statistics, so this is the only place to learn of them.
public final class RestrictionRecorder
        extends ForwardingConnectorAccessControl
{
    private final ConnectorAccessControl delegate;
    private final QfcTransactionManager transactions;

    public RestrictionRecorder(ConnectorAccessControl delegate, QfcTransactionManager transactions)
    {
        this.delegate = requireNonNull(delegate, "delegate is null");
        this.transactions = requireNonNull(transactions, "transactions is null");
    }

    @Override
    protected ConnectorAccessControl delegate()
    {
        return delegate;
    }

    @Override
    public List<ViewExpression> getRowFilters(ConnectorSecurityContext context, SchemaTableName table)
    {
        List<ViewExpression> filters = delegate.getRowFilters(context, table);
        if (!filters.isEmpty()) {
            markRestricted(context);
        }
        return filters;
    }

    @Override
    public Map<ColumnSchema, ViewExpression> getColumnMasks(ConnectorSecurityContext context, SchemaTableName table, List<ColumnSchema> columns)
    {
        Map<ColumnSchema, ViewExpression> masks = delegate.getColumnMasks(context, table, columns);
        if (!masks.isEmpty()) {
            markRestricted(context);
        }
        return masks;
    }

    /// The whole statement is marked, because a filter on a view hides rows of tables that have no rule themselves.
    private void markRestricted(ConnectorSecurityContext context)
    {
        transactions.find(context.getTransactionHandle()).ifPresent(transaction -> transaction.statement(context.getQueryId().toString()).markRestricted());
    }
}
