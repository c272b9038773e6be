package io.qfc.plugin.upkeep;

import com.google.common.primitives.Longs;
import com.google.inject.Inject;
import io.qfc.format.expression.RowPredicate;
import io.qfc.metastore.definition.TableDefinition;
import io.qfc.metastore.manifest.DataFile;
import io.qfc.metastore.manifest.FileTotals;
import io.qfc.metastore.table.Snapshot;
import io.qfc.plugin.config.QfcConfig;
import io.qfc.plugin.maintenance.FileRewriter;
import io.qfc.plugin.maintenance.compaction.CompactionPolicy;
import io.qfc.plugin.memory.CatalogMemory;
import io.qfc.plugin.memory.MemoryConfig;
import io.qfc.plugin.memory.MemoryUse;
import io.qfc.plugin.metadata.property.UpkeepProperties;
import io.qfc.plugin.transaction.TableTransaction;
import io.trino.spi.connector.SchemaTableName;

import java.io.IOException;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;

import static io.airlift.units.DataSize.succinctBytes;
import static java.util.Objects.requireNonNull;

/// Merges small files in size tiers, and folds in deletions.
final class CompactionTask
        implements UpkeepTask
{
    private static final long MAX_SMALL_FILE_BYTES = 32 << 20;
    /// A writer must be able to make files several times as large as a small one, or merging would never get them out of that class.
    private static final int MEMORY_PER_SMALL_FILE = 4;
    private static final int TARGET_SIZE_PER_SMALL_FILE = 8;
    /// Compaction takes space until old snapshots expire, and must leave this much to users' writes.
    private static final long RESERVED_DISK_BYTES = 512 << 20;

    private final FileRewriter rewriter;
    private final UpkeepStats stats;
    private final Workspace workspace;
    private final long smallFileBytes;

    /// The catalogs that share this memory take turns in it.
    private record Workspace(long bytes, Lock lock) {}

    @Inject
    CompactionTask(FileRewriter rewriter, UpkeepStats stats, QfcConfig config, MemoryConfig memoryConfig, CatalogMemory memory)
    {
        this.rewriter = requireNonNull(rewriter, "rewriter is null");
        this.stats = requireNonNull(stats, "stats is null");
        this.workspace = memory.pool(MemoryUse.UPKEEP, memoryConfig.getUpkeepMemory(), bytes -> new Workspace(bytes, new ReentrantLock(true)));
        this.smallFileBytes = Longs.min(MAX_SMALL_FILE_BYTES, workspace.bytes() / MEMORY_PER_SMALL_FILE, config.getTargetMaxFileSize().toBytes() / TARGET_SIZE_PER_SMALL_FILE);
    }

    @Override
    public String name()
    {
        return "compaction";
    }

    CompactionPolicy policyOf(TableDefinition table)
    {
        return new CompactionPolicy(table, smallFileBytes);
    }

    @Override
    public Outlook inspect(SchemaTableName name, TableTransaction table, Instant now)
    {
        Snapshot snapshot = table.snapshot();
        if (!UpkeepProperties.autoOptimize(snapshot.definition())) {
            return new Outlook.Idle();
        }
        List<DataFile> files = policyOf(snapshot.definition()).nextStep(snapshot.files(RowPredicate.TRUE));
        return files.isEmpty() ? new Outlook.Idle() : new Outlook.Due(() -> compact(name, table, files));
    }

    private Optional<Outlook> compact(SchemaTableName name, TableTransaction table, List<DataFile> files)
            throws IOException, InterruptedException
    {
        long freeBytes = table.directory().warehouse().store().freeBytes().orElse(Long.MAX_VALUE);
        if (freeBytes < RESERVED_DISK_BYTES + FileTotals.of(files).sizeBytes()) {
            throw new IOException("the disk is nearly full, with %s left".formatted(succinctBytes(freeBytes)));
        }
        workspace.lock().lockInterruptibly();
        try {
            List<DataFile> written = rewriter.rewrite(name, table, files, workspace.bytes());
            if (written.isEmpty()) {
                return Optional.of(new Outlook.Idle());
            }
            stats.countCompaction(files.size(), FileTotals.of(written).sizeBytes());
            return Optional.empty();
        }
        finally {
            workspace.lock().unlock();
        }
    }
}
