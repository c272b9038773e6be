package io.qfc.plugin.transaction;

import com.google.common.annotations.VisibleForTesting;
import com.google.common.collect.ImmutableList;
import com.google.inject.Inject;
import io.qfc.metastore.catalog.Catalog;
import io.qfc.plugin.plan.QfcTransactionHandle;
import io.trino.spi.TrinoException;
import io.trino.spi.connector.ConnectorTransactionHandle;
import io.trino.spi.transaction.IsolationLevel;

import java.util.Collection;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Function;

import static io.trino.spi.StandardErrorCode.TRANSACTION_ALREADY_ABORTED;
import static java.util.Objects.requireNonNull;

/// Begins and ends a catalog's transactions, and finds them for the parts of the connector to which the engine gives only a handle.
public final class QfcTransactionManager
{
    private final Catalog catalog;
    private final CommitEvents events;
    private final Map<ConnectorTransactionHandle, QfcTransaction> open = new ConcurrentHashMap<>();

    @Inject
    public QfcTransactionManager(Catalog catalog, CommitEvents events)
    {
        this.events = requireNonNull(events, "events is null");
        this.catalog = requireNonNull(catalog, "catalog is null");
    }

    public ConnectorTransactionHandle begin(boolean autoCommit, IsolationLevel isolation)
    {
        QfcTransactionHandle handle = new QfcTransactionHandle(UUID.randomUUID());
        open.put(handle, new QfcTransaction(catalog, events, autoCommit, isolation));
        return handle;
    }

    /// Empty once the transaction has ended, which it can do at any moment if its statement is cancelled.
    public Optional<QfcTransaction> find(ConnectorTransactionHandle handle)
    {
        return Optional.ofNullable(open.get(handle));
    }

    public QfcTransaction get(ConnectorTransactionHandle handle)
    {
        return find(handle).orElseThrow(() -> new TrinoException(TRANSACTION_ALREADY_ABORTED, "The transaction has ended"));
    }

    public void commit(ConnectorTransactionHandle handle)
    {
        Optional.ofNullable(open.remove(handle)).ifPresent(QfcTransaction::commit);
    }

    public void rollback(ConnectorTransactionHandle handle)
    {
        Optional.ofNullable(open.remove(handle)).ifPresent(QfcTransaction::rollback);
    }

    /// Runs work that the engine gives no transaction, such as a procedure or background work, in an autocommit transaction of its own.
    public <T> T call(Function<QfcTransaction, T> work)
    {
        QfcTransaction transaction = new QfcTransaction(catalog, events, true, IsolationLevel.REPEATABLE_READ);
        try {
            return work.apply(transaction);
        }
        finally {
            // Whatever succeeded has committed. This deletes the files of a table whose creation did not get that far.
            transaction.rollback();
        }
    }

    public void run(Consumer<QfcTransaction> work)
    {
        call(transaction -> {
            work.accept(transaction);
            return true;
        });
    }

    @VisibleForTesting
    public Collection<QfcTransaction> all()
    {
        return ImmutableList.copyOf(open.values());
    }
}
