package io.qfc.plugin.changes;

import com.google.common.collect.Lists;
import com.google.common.collect.Streams;
import com.google.inject.Inject;
import io.qfc.format.array.RecordBatch;
import io.qfc.format.layout.RowRange;
import io.qfc.format.scan.RangeScan;
import io.qfc.format.scan.ScanBatch;
import io.qfc.format.scan.ScanRequest;
import io.qfc.metastore.manifest.TableDirectory;
import io.qfc.plugin.error.Failures;
import io.qfc.plugin.plan.Plan;
import io.qfc.plugin.plan.TableReference;
import io.qfc.plugin.read.ChosenRows;
import io.qfc.plugin.read.OpenFile;
import io.qfc.plugin.read.ReadOptions;
import io.qfc.plugin.read.TableScanFactory;
import io.qfc.plugin.storage.TableDirectories;
import io.qfc.plugin.type.BlockConverter;
import io.trino.plugin.base.classloader.ClassLoaderSafeTableFunctionSplitProcessor;
import io.trino.spi.Page;
import io.trino.spi.block.Block;
import io.trino.spi.block.RunLengthEncodedBlock;
import io.trino.spi.connector.ConnectorSession;
import io.trino.spi.connector.ConnectorSplit;
import io.trino.spi.connector.ConnectorTableCredentials;
import io.trino.spi.function.FunctionProvider;
import io.trino.spi.function.table.ConnectorTableFunctionHandle;
import io.trino.spi.function.table.TableFunctionProcessorProvider;
import io.trino.spi.function.table.TableFunctionProcessorState;
import io.trino.spi.function.table.TableFunctionSplitProcessor;
import io.trino.spi.type.TimeZoneKey;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.RoaringBitmap;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

import static io.airlift.slice.Slices.utf8Slice;
import static io.trino.spi.type.BigintType.BIGINT;
import static io.trino.spi.type.DateTimeEncoding.packDateTimeWithZone;
import static io.trino.spi.type.IntegerType.INTEGER;
import static io.trino.spi.type.TimestampWithTimeZoneType.TIMESTAMP_TZ_MILLIS;
import static io.trino.spi.type.VarcharType.VARCHAR;
import static java.util.Objects.requireNonNull;

/// Reads [ChangeSplit]s on a worker.
public final class ChangeReaders
        implements FunctionProvider, TableFunctionProcessorProvider
{
    private final TableScanFactory scans;
    private final TableDirectories directories;

    @Inject
    public ChangeReaders(TableScanFactory scans, TableDirectories directories)
    {
        this.scans = requireNonNull(scans, "scans is null");
        this.directories = requireNonNull(directories, "directories is null");
    }

    @Override
    public TableFunctionProcessorProvider getTableFunctionProcessorProvider(ConnectorTableFunctionHandle handle)
    {
        return this;
    }

    @Override
    public TableFunctionSplitProcessor getSplitProcessor(ConnectorSession session, ConnectorTableFunctionHandle handle, Optional<ConnectorTableCredentials> credentials, ConnectorSplit split)
    {
        return new ClassLoaderSafeTableFunctionSplitProcessor(new Reader(session, (TableChanges.Call) handle, (ChangeSplit) split), getClass().getClassLoader());
    }

    private final class Reader
            implements TableFunctionSplitProcessor
    {
        private final ConnectorSession session;
        private final TableChanges.Call call;
        private final ChangeSplit split;
        private final List<BlockConverter> converters;
        private @Nullable OpenFile file;
        private @Nullable RangeScan scan;

        Reader(ConnectorSession session, TableChanges.Call call, ChangeSplit split)
        {
            this.session = session;
            this.call = call;
            this.split = split;
            this.converters = call.columns().stream().map(column -> new BlockConverter(column.type())).toList();
        }

        @Override
        public TableFunctionProcessorState process()
        {
            return Failures.call("read the changes of table " + call.table().name(), () -> {
                if (scan == null) {
                    scan = start();
                }
                while (!scan.isFinished()) {
                    Optional<ScanBatch> batch = scan.next();
                    if (batch.isPresent()) {
                        return TableFunctionProcessorState.Processed.produced(toPage(batch.orElseThrow().load()));
                    }
                }
                close();
                return TableFunctionProcessorState.Finished.FINISHED;
            });
        }

        private RangeScan start()
        {
            // The snapshot that has the rows is the one whose expiry would explain a missing file.
            TableReference last = call.table();
            long version = split.inserted() ? split.version() : split.parentVersion();
            TableReference table = new TableReference(last.name(), last.id(), version, last.source(), last.serializedDefinition());
            OpenFile open = scans.start(new ReadOptions(session.getIdentity(), false, true, Optional.empty()), Plan.Scan.of(table)).open(split.file());
            file = open;

            ScanRequest request = open.request(Lists.transform(call.columns(), open::column));
            if (split.within().isPresent()) {
                TableDirectory directory = directories.get(table.id()).forSnapshot(split.parentVersion());
                RoaringBitmap changed = directory.readDeletedRows(split.within().orElseThrow());
                split.file().deletionVector().map(directory::readDeletedRows).ifPresent(changed::andNot);
                request = request.withExclusions(new ChosenRows(changed));
            }
            return open.scan(request, new RowRange(split.firstRow(), split.endRow()));
        }

        private Page toPage(RecordBatch rows)
        {
            int rowCount = rows.rowCount();
            List<Block> blocks = new ArrayList<>(Streams.zip(converters.stream(), rows.columns().stream(), BlockConverter::toBlock).toList());
            blocks.add(RunLengthEncodedBlock.create(VARCHAR, utf8Slice(split.inserted() ? "insert" : "delete"), rowCount));
            blocks.add(RunLengthEncodedBlock.create(BIGINT, split.version(), rowCount));
            blocks.add(RunLengthEncodedBlock.create(TIMESTAMP_TZ_MILLIS, packDateTimeWithZone(split.commitMillis(), TimeZoneKey.UTC_KEY), rowCount));
            blocks.add(RunLengthEncodedBlock.create(INTEGER, (long) split.ordinal(), rowCount));
            return new Page(rowCount, blocks.toArray(Block[]::new));
        }

        @Override
        public void close()
                throws IOException
        {
            OpenFile closing = file;
            file = null;
            if (closing != null) {
                closing.close();
            }
        }
    }
}
