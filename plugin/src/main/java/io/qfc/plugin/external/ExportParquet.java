package io.qfc.plugin.external;

import com.google.common.collect.Streams;
import com.google.inject.Inject;
import io.qfc.format.expression.RowPredicate;
import io.qfc.metastore.manifest.DataFile;
import io.qfc.plugin.error.Failures;
import io.qfc.plugin.foreign.parquet.ParquetOutput;
import io.qfc.plugin.maintenance.TableProcedure;
import io.qfc.plugin.metadata.TableDefinitionMapper;
import io.qfc.plugin.plan.Plan;
import io.qfc.plugin.plan.QfcColumnHandle;
import io.qfc.plugin.plan.QfcTableHandle;
import io.qfc.plugin.plan.TableReference;
import io.qfc.plugin.read.ReadOptions;
import io.qfc.plugin.read.SnapshotScan;
import io.qfc.plugin.read.TableScanFactory;
import io.qfc.plugin.security.TableAccess;
import io.qfc.plugin.storage.LocationSlips;
import io.qfc.plugin.transaction.QfcTransaction;
import io.qfc.plugin.type.BlockConverter;
import io.trino.parquet.writer.ParquetWriter;
import io.trino.spi.Page;
import io.trino.spi.TrinoException;
import io.trino.spi.block.Block;
import io.trino.spi.connector.ConnectorAccessControl;
import io.trino.spi.connector.ConnectorSession;
import io.trino.spi.connector.ConnectorTableExecuteHandle;
import io.trino.spi.connector.TableProcedureMetadata;
import io.trino.spi.security.AccessDeniedException;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

import static io.trino.spi.StandardErrorCode.INVALID_PROCEDURE_ARGUMENT;
import static io.trino.spi.StandardErrorCode.NOT_SUPPORTED;
import static io.trino.spi.connector.TableProcedureExecutionMode.coordinatorOnly;
import static io.trino.spi.session.PropertyMetadata.stringProperty;
import static java.util.Objects.requireNonNull;

/// `export_parquet(file_name)` writes a table's rows to one new Parquet file in the catalog's export directory, on the coordinator.
final class ExportParquet
        implements TableProcedure.Local<ExportParquet.Call>
{
    private static final String FILE_NAME = "file_name";
    /// No such name can lead out of the directory.
    private static final Pattern PLAIN_NAME = Pattern.compile("\\w[\\w.-]{0,200}");

    private final Optional<Path> directory;
    private final TableScanFactory scans;
    private final TableDefinitionMapper definitions;

    public record Call(TableReference table, String fileName)
            implements ConnectorTableExecuteHandle {}

    @Inject
    ExportParquet(ExternalConfig config, TableScanFactory scans, TableDefinitionMapper definitions)
    {
        config.getExportDirectory().ifPresent(text -> LocationSlips.warn("qfc.export-directory", text));
        this.directory = config.getExportDirectory().map(Path::of);
        this.scans = requireNonNull(scans, "scans is null");
        this.definitions = requireNonNull(definitions, "definitions is null");
    }

    @Override
    public TableProcedureMetadata metadata()
    {
        return new TableProcedureMetadata("EXPORT_PARQUET", coordinatorOnly(), List.of(stringProperty(FILE_NAME, "The name of the new file in qfc.export-directory", null, false)));
    }

    @Override
    public Class<Call> handleType()
    {
        return Call.class;
    }

    @Override
    public Call plan(ConnectorSession session, ConnectorAccessControl accessControl, QfcTableHandle table, Map<String, Object> arguments)
    {
        new TableAccess(accessControl, table.name()).checkCanSeeAllOf(definitions.columnSchemas(table.definition()), "rows");
        if (directory.isEmpty()) {
            throw new AccessDeniedException("Cannot export table %s: the catalog sets no qfc.export-directory".formatted(table.name()));
        }
        if (!(arguments.get(FILE_NAME) instanceof String name && PLAIN_NAME.matcher(name).matches())) {
            throw new TrinoException(INVALID_PROCEDURE_ARGUMENT, "export_parquet needs a file_name of letters, digits, dots, dashes and underscores, without a folder");
        }
        return new Call(table.table(), name);
    }

    @Override
    public Map<String, Long> execute(ConnectorSession session, QfcTransaction transaction, Call call)
    {
        return Failures.call("export table " + call.table().name(), () -> {
            ParquetOutput output = new ParquetOutput(definitions.columnSchemas(call.table().definition()));
            SnapshotScan scan = scans.start(ReadOptions.BACKGROUND, Plan.Scan.of(call.table()), transaction.files(call.table()));
            Path file = Files.createDirectories(directory.orElseThrow()).resolve(call.fileName());
            OutputStream out = Files.newOutputStream(file, StandardOpenOption.CREATE_NEW);
            try (out; ParquetWriter writer = output.open(out)) {
                write(scan, writer);
            }
            catch (IOException | RuntimeException e) {
                Files.deleteIfExists(file);
                if (e instanceof ArithmeticException) {
                    throw new TrinoException(NOT_SUPPORTED, "Parquet holds timestamps with nanoseconds only from 1677 to 2262", e);
                }
                throw e;
            }
            return Map.of("exported_records", scan.snapshot().rowCount(), "exported_bytes", Files.size(file));
        });
    }

    private void write(SnapshotScan scan, ParquetWriter writer)
            throws IOException
    {
        List<QfcColumnHandle.Stored> columns = scan.snapshot().definition().columns().stream().map(definitions::toHandle).toList();
        List<BlockConverter> converters = columns.stream().map(column -> new BlockConverter(column.type())).toList();
        for (Iterator<DataFile> files = scan.snapshot().files(RowPredicate.TRUE); files.hasNext(); ) {
            scan.readRows(files.next(), columns, rows -> writer.write(new Page(rows.rowCount(), Streams.zip(converters.stream(), rows.columns().stream(), BlockConverter::toBlock).toArray(Block[]::new))));
        }
    }
}
