package io.qfc.plugin.catalog;

import com.google.common.annotations.VisibleForTesting;
import com.google.common.collect.ImmutableList;
import io.trino.spi.connector.ConnectorTransactionHandle;

import java.util.Collection;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/// The open transactions of the coordinator, for the parts of the connector to which the engine gives only a handle.
public final class Transactions
{
    private final Map<ConnectorTransactionHandle, CatalogTransaction> open = new ConcurrentHashMap<>();

    public void add(ConnectorTransactionHandle handle, CatalogTransaction transaction)
    {
        open.put(handle, transaction);
    }

    public void remove(ConnectorTransactionHandle handle)
    {
        open.remove(handle);
    }

    /// Empty once the transaction has ended, which it can do at any moment if its statement is cancelled.
    public Optional<StatementContext> findStatement(ConnectorTransactionHandle handle, String queryId)
    {
        return Optional.ofNullable(open.get(handle)).map(transaction -> transaction.statement(queryId));
    }

    @VisibleForTesting
    public Collection<CatalogTransaction> all()
    {
        return ImmutableList.copyOf(open.values());
    }
}
