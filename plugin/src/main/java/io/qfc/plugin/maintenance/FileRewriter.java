package io.qfc.plugin.maintenance;

import com.google.common.collect.Lists;
import com.google.inject.Inject;
import io.qfc.format.array.RecordBatch;
import io.qfc.metastore.manifest.DataFile;
import io.qfc.metastore.manifest.FileBatch;
import io.qfc.metastore.manifest.TableDirectory;
import io.qfc.metastore.table.Operation;
import io.qfc.metastore.table.Snapshot;
import io.qfc.plugin.config.QfcConfig;
import io.qfc.plugin.metadata.TableDefinitionMapper;
import io.qfc.plugin.plan.Plan;
import io.qfc.plugin.plan.QfcColumnHandle;
import io.qfc.plugin.plan.TableReference;
import io.qfc.plugin.read.ReadOptions;
import io.qfc.plugin.read.RowValueMatcher;
import io.qfc.plugin.read.SnapshotScan;
import io.qfc.plugin.read.TableScanFactory;
import io.qfc.plugin.transaction.TableTransaction;
import io.qfc.plugin.write.BatchWriter;
import io.qfc.plugin.write.BatchWriterFactory;
import io.trino.spi.connector.SchemaTableName;
import org.jspecify.annotations.Nullable;

import java.io.IOException;
import java.util.List;
import java.util.function.Supplier;

import static java.util.Objects.requireNonNull;

/// Copies the live rows of some of a table's files into new ones, as the table now asks for them to be written. It runs on
/// the caller's thread and needs no query or session, unlike [Optimize], which has the engine spread the same work over the cluster.
public final class FileRewriter
{
    private final TableScanFactory scans;
    private final BatchWriterFactory writers;
    private final TableDefinitionMapper definitions;
    private final long maxFileBytes;

    @Inject
    public FileRewriter(TableScanFactory scans, BatchWriterFactory writers, TableDefinitionMapper definitions, QfcConfig config)
    {
        this.scans = requireNonNull(scans, "scans is null");
        this.writers = requireNonNull(writers, "writers is null");
        this.definitions = requireNonNull(definitions, "definitions is null");
        this.maxFileBytes = config.getTargetMaxFileSize().toBytes();
    }

    /// Stages the replacement of some files of the table's working snapshot. The commit gives way to any other rewrite of the same rows.
    /// If the new files turn out to be no fewer, and the old ones have no deleted rows, it stages nothing and deletes what it wrote.
    ///
    /// @param name of the table, for errors
    /// @param files in the order in which their rows are to be written
    /// @param memoryBytes past which files are finished early; a sort gets half of it
    /// @return the new files, or none if the old ones stay
    public List<DataFile> rewrite(SchemaTableName name, TableTransaction table, List<DataFile> files, long memoryBytes)
            throws IOException
    {
        Snapshot snapshot = table.snapshot();
        SnapshotScan scan = scans.start(ReadOptions.BACKGROUND, Plan.Scan.of(TableReference.of(name, snapshot)), table.files());
        Output output = new Output(table.directory(), () -> writers.create(snapshot.tableId(), snapshot.definition(), maxFileBytes, memoryBytes / 2), memoryBytes);
        FileBatch written;
        try {
            List<QfcColumnHandle.Stored> columns = snapshot.definition().columns().stream().map(definitions::toHandle).toList();
            for (DataFile file : files) {
                scan.readRows(file, columns, output::write);
            }
            written = output.finish();
        }
        catch (IOException | RuntimeException | Error e) {
            output.abort();
            throw e;
        }
        if (written.files().size() >= files.size() && files.stream().allMatch(file -> file.deletionVector().isEmpty())) {
            output.abort();
            return List.of();
        }
        table.stage(Operation.OPTIMIZE, change -> {
            change.add(written).followRowsWith(new RowValueMatcher(scans, name, table.directory())).yieldToRewrites();
            files.forEach(file -> change.remove(file.name()));
        });
        return written.files();
    }

    /// Goes on with a new writer whenever one holds too much.
    private static final class Output
    {
        private final TableDirectory directory;
        private final Supplier<BatchWriter> writers;
        private final long memoryBytes;
        private FileBatch finished = FileBatch.EMPTY;
        private @Nullable BatchWriter writer;

        Output(TableDirectory directory, Supplier<BatchWriter> writers, long memoryBytes)
        {
            this.directory = directory;
            this.writers = writers;
            this.memoryBytes = memoryBytes;
        }

        void write(RecordBatch rows)
                throws IOException
        {
            if (writer == null) {
                writer = writers.get();
            }
            writer.write(rows);
            if (writer.retainedBytes() > memoryBytes) {
                finish();
            }
        }

        /// All the files so far.
        FileBatch finish()
                throws IOException
        {
            if (writer != null) {
                finished = FileBatch.merge(List.of(finished, writer.finish()));
                writer = null;
            }
            return finished;
        }

        void abort()
        {
            if (writer != null) {
                writer.abort();
            }
            directory.discard(Lists.transform(finished.files(), DataFile::name));
        }
    }
}
