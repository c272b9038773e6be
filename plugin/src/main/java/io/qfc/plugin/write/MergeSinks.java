package io.qfc.plugin.write;

import com.google.inject.Inject;
import io.airlift.slice.Slice;
import io.qfc.metastore.manifest.TableId;
import io.qfc.plugin.error.Failures;
import io.qfc.plugin.memory.CatalogMemory;
import io.qfc.plugin.memory.MemoryConfig;
import io.qfc.plugin.memory.MemoryUse;
import io.qfc.plugin.plan.QfcWriteHandle;
import io.qfc.plugin.storage.TableDirectories;
import io.qfc.plugin.type.BlockArrays;
import io.trino.spi.Page;
import io.trino.spi.connector.ConnectorMergeSink;
import io.trino.spi.connector.ConnectorSession;
import io.trino.spi.connector.ConnectorTransactionHandle;
import io.trino.spi.connector.MergePage;

import java.lang.ref.Cleaner;
import java.lang.ref.Reference;
import java.util.Collection;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.CompletableFuture.completedFuture;

/// Looks after a node's merge sinks. Unlike a page sink, one is neither asked for its memory nor aborted when its statement fails.
///
/// They share a budget, and finish their files early to keep to it. One that is abandoned is aborted when its
/// transaction ends or, since only the coordinator hears of that, when the garbage collector finds it.
public final class MergeSinks
{
    private static final Cleaner CLEANER = Cleaner.create();

    private final Map<ChangeWriter, ConnectorTransactionHandle> running = new ConcurrentHashMap<>();
    private final TableDirectories directories;
    private final BatchWriterFactory writers;
    private final FragmentTransport fragments;
    private final RowChangeBudget budget;

    @Inject
    public MergeSinks(TableDirectories directories, BatchWriterFactory writers, FragmentTransport fragments, MemoryConfig config, CatalogMemory memory)
    {
        this.directories = requireNonNull(directories, "directories is null");
        this.writers = requireNonNull(writers, "writers is null");
        this.fragments = requireNonNull(fragments, "fragments is null");
        this.budget = memory.pool(MemoryUse.ROW_CHANGES, config.getRowChangeMemory(), RowChangeBudget::new);
    }

    ConnectorMergeSink create(ConnectorTransactionHandle transaction, ConnectorSession session, QfcWriteHandle write)
    {
        String activity = "change rows of table " + write.name();
        ChangeWriter changes = Failures.call(activity, () -> new ChangeWriter(directories.get(write.tableId()), () -> writers.create(session, write.tableId(), write.definition())));
        running.put(changes, transaction);
        budget.add(changes);
        return new Sink(activity, write.tableId(), changes, write.definition().columns().size());
    }

    /// Aborts the transaction's sinks on this node that have not finished.
    public void end(ConnectorTransactionHandle transaction)
    {
        running.forEach((changes, owner) -> {
            if (owner.equals(transaction)) {
                release(changes);
            }
        });
    }

    private void release(ChangeWriter changes)
    {
        running.remove(changes);
        budget.remove(changes);
        changes.abort();
    }

    /// Made outside the sink, which it must not keep reachable.
    private Runnable releaseAction(ChangeWriter changes)
    {
        return () -> release(changes);
    }

    /// The coordinator unites the deleted positions, so rows of one file may reach any number of sinks.
    private final class Sink
            implements ConnectorMergeSink
    {
        private final String activity;
        private final TableId tableId;
        private final ChangeWriter changes;
        private final int columnCount;
        private final Cleaner.Cleanable cleanup;

        Sink(String activity, TableId tableId, ChangeWriter changes, int columnCount)
        {
            this.activity = activity;
            this.tableId = tableId;
            this.changes = changes;
            this.columnCount = columnCount;
            this.cleanup = CLEANER.register(this, releaseAction(changes));
        }

        @Override
        public void storeMergedRows(Page page)
        {
            MergePage parts = MergePage.createDeleteAndInsertPages(page, columnCount);
            parts.getDeletionsPage().ifPresent(deleted -> changes.delete(deleted.getBlock(columnCount)));
            parts.getInsertionsPage().ifPresent(inserted -> Failures.run(activity, () -> {
                changes.insert(BlockArrays.toBatch(inserted));
                if (budget.shouldFlush(changes)) {
                    changes.flush();
                }
            }));
        }

        @Override
        public CompletableFuture<Collection<Slice>> finish()
        {
            try {
                return completedFuture(Failures.call(activity, () -> changes.finish(result -> fragments.send(tableId, result))));
            }
            finally {
                cleanup.clean();
                Reference.reachabilityFence(this);
            }
        }

        @Override
        public void abort()
        {
            cleanup.clean();
        }

        @Override
        public long getCompletedBytes()
        {
            return changes.writtenBytes();
        }
    }
}
