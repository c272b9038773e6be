package io.qfc.plugin.read;

import io.qfc.format.array.ColumnArray;
import io.qfc.format.array.ColumnArrays;
import io.qfc.format.array.LongArray;
import io.qfc.format.array.Scalar;
import io.qfc.format.array.StructArray;
import io.qfc.format.expression.Expression;
import io.qfc.format.layout.RowRange;
import io.qfc.format.scan.RangeScan;
import io.qfc.format.scan.ScanBatch;
import io.qfc.format.schema.DataType;
import io.qfc.plugin.error.Failures;
import io.qfc.plugin.handle.QfcColumnHandle;
import io.qfc.plugin.type.BlockConverter;
import io.trino.spi.block.Block;
import io.trino.spi.connector.ConnectorPageSource;
import io.trino.spi.connector.MemoryContext;
import io.trino.spi.connector.SourcePage;
import io.trino.spi.metrics.Metrics;
import org.jspecify.annotations.Nullable;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Function;

import static io.airlift.slice.Slices.utf8Slice;

/// Hands the batches of one split's scan to the engine.
final class QfcPageSource
        implements ConnectorPageSource
{
    private final String activity;
    private final OpenFile file;
    private final DynamicFilterFeed dynamicFilters;
    private final MemoryContext memory;
    private final List<Function<ScanBatch, Block>> channels = new ArrayList<>();
    private final RangeScan scan;
    private final long deletionBytes;

    QfcPageSource(String activity, OpenFile file, RowRange rows, List<QfcColumnHandle> columns, DynamicFilterFeed dynamicFilters, MemoryContext memory)
    {
        this.activity = activity;
        this.file = file;
        this.dynamicFilters = dynamicFilters;
        this.memory = memory;

        List<Expression> scanned = new ArrayList<>();
        for (QfcColumnHandle column : columns) {
            BlockConverter converter = new BlockConverter(column.type());
            if (column.equals(QfcColumnHandle.ROW_ID)) {
                channels.add(batch -> converter.toBlock(rowIds(batch)));
            }
            else {
                int position = scanned.size();
                scanned.add(file.column(column));
                channels.add(batch -> converter.toBlock(batch.column(position)));
            }
        }
        this.scan = file.scan(scanned, rows);
        this.deletionBytes = file.deletionBytes();
    }

    private ColumnArray rowIds(ScanBatch batch)
    {
        ColumnArray name = ColumnArrays.constant(DataType.Utf8.UNBOUNDED, Scalar.of(utf8Slice(file.file().name())), batch.rowCount());
        return new StructArray(batch.rowCount(), List.of(name, new LongArray(batch.rowPositions(), null)), null);
    }

    @Override
    public @Nullable SourcePage getNextSourcePage()
    {
        Optional<ScanBatch> next = Failures.call(activity, () -> {
            dynamicFilters.feed(file, scan);
            return scan.next();
        });
        memory.setBytes(scan.retainedBytes() + deletionBytes);
        return next.map(batch -> new LazySourcePage(batch.rowCount(), channels.size(), channel -> Failures.call(activity, () -> channels.get(channel).apply(batch))))
                .orElse(null);
    }

    @Override
    public boolean isFinished()
    {
        return scan.isFinished();
    }

    @Override
    public long getCompletedBytes()
    {
        return file.source().bytesRead();
    }

    /// The rows that statistics did not rule out.
    @Override
    public OptionalLong getCompletedPositions()
    {
        return OptionalLong.of(scan.counters().rowsScanned() - scan.counters().rowsSkipped());
    }

    @Override
    public long getReadTimeNanos()
    {
        return file.source().readNanos();
    }

    @Override
    public Metrics getMetrics()
    {
        return ScanMetrics.of(scan.counters(), file.source());
    }

    @Override
    public void close()
            throws IOException
    {
        memory.setBytes(0);
        file.close();
    }
}
