package io.qfc.plugin.maintenance;

import com.google.inject.Inject;
import io.qfc.format.expression.Expression;
import io.qfc.format.layout.RowRange;
import io.qfc.format.scan.RangeScan;
import io.qfc.format.scan.ScanBatch;
import io.qfc.metastore.manifest.DataFile;
import io.qfc.metastore.manifest.FileBatch;
import io.qfc.metastore.table.Operation;
import io.qfc.metastore.table.Snapshot;
import io.qfc.plugin.config.QfcConfig;
import io.qfc.plugin.metadata.TableDefinitionMapper;
import io.qfc.plugin.plan.Plan;
import io.qfc.plugin.plan.TableReference;
import io.qfc.plugin.read.OpenFile;
import io.qfc.plugin.read.ReadOptions;
import io.qfc.plugin.read.SnapshotScan;
import io.qfc.plugin.read.TableScanFactory;
import io.qfc.plugin.transaction.TableTransaction;
import io.qfc.plugin.write.BatchWriter;
import io.qfc.plugin.write.BatchWriterFactory;
import io.trino.spi.connector.SchemaTableName;

import java.io.IOException;
import java.util.List;
import java.util.Optional;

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

    /// Replaces files of the table's working snapshot. If it fails before it stages the change, it leaves no file behind.
    ///
    /// @param name of the table, for errors
    public void rewrite(SchemaTableName name, TableTransaction table, List<DataFile> files)
            throws IOException
    {
        Snapshot snapshot = table.snapshot();
        SnapshotScan scan = scans.start(ReadOptions.BACKGROUND, Plan.Scan.of(TableReference.of(name, snapshot)), table.files());
        BatchWriter writer = writers.create(snapshot.tableId(), snapshot.definition(), maxFileBytes);
        FileBatch written;
        try {
            for (DataFile file : files) {
                copy(scan, file, writer);
            }
            written = writer.finish();
        }
        catch (IOException | RuntimeException | Error e) {
            writer.abort();
            throw e;
        }
        table.stage(Operation.OPTIMIZE, change -> {
            change.add(written);
            files.forEach(file -> change.remove(file.name()));
        });
    }

    private void copy(SnapshotScan scan, DataFile file, BatchWriter writer)
            throws IOException
    {
        try (OpenFile open = scan.open(file)) {
            List<Expression> columns = scan.snapshot().definition().columns().stream().map(definitions::toHandle).map(open::column).toList();
            RangeScan rows = open.scan(open.request(columns), RowRange.of(0, file.rowCount()));
            while (!rows.isFinished()) {
                Optional<ScanBatch> batch = rows.nextLarge();
                if (batch.isPresent()) {
                    writer.write(batch.orElseThrow().load());
                }
            }
        }
    }
}
