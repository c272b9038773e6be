package io.qfc.plugin.read.page;

import io.qfc.format.array.ColumnArray;
import io.qfc.format.array.ColumnArrays;
import io.qfc.format.array.LongArray;
import io.qfc.format.array.RecordBatch;
import io.qfc.format.array.Scalar;
import io.qfc.format.array.StructArray;
import io.qfc.format.expression.Expression;
import io.qfc.format.scan.RangeScan;
import io.qfc.format.scan.ScanBatch;
import io.qfc.format.schema.DataType;
import io.qfc.plugin.error.Failures;
import io.qfc.plugin.plan.QfcColumnHandle;
import io.qfc.plugin.read.OpenFile;
import io.qfc.plugin.type.BlockConverter;
import io.trino.spi.block.Block;
import io.trino.spi.connector.SourcePage;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

import static io.airlift.slice.Slices.utf8Slice;

/// A scan of one file whose batches come out as the engine's pages.
final class PageScan
        implements PageStream
{
    private final String activity;
    private final OpenFile file;
    private final List<Function<ScanBatch, Block>> channels = new ArrayList<>();
    private final List<BlockConverter> converters = new ArrayList<>();
    private final RangeScan scan;

    /// @param start makes the scan of the given expressions over the file's fields
    PageScan(String activity, OpenFile file, List<QfcColumnHandle> columns, Function<List<Expression>, RangeScan> start)
    {
        this.activity = activity;
        this.file = file;
        List<Expression> scanned = new ArrayList<>();
        for (QfcColumnHandle column : columns) {
            BlockConverter converter = new BlockConverter(column.type());
            converters.add(converter);
            if (column.equals(QfcColumnHandle.ROW_ID)) {
                channels.add(batch -> converter.toBlock(rowIds(batch)));
            }
            else {
                int position = scanned.size();
                scanned.add(file.column(column));
                channels.add(batch -> converter.toBlock(batch.column(position)));
            }
        }
        this.scan = start.apply(scanned);
    }

    private ColumnArray rowIds(ScanBatch batch)
    {
        ColumnArray name = ColumnArrays.constant(DataType.Utf8.UNBOUNDED, Scalar.of(utf8Slice(file.file().name())), batch.rowCount());
        return new StructArray(batch.rowCount(), List.of(name, new LongArray(batch.rowPositions(), null)), null);
    }

    RangeScan scan()
    {
        return scan;
    }

    /// See [RangeScan#nextLarge].
    @Override
    public Optional<SourcePage> next()
    {
        return scan.nextLarge().map(this::toPage);
    }

    SourcePage toPage(ScanBatch batch)
    {
        return new LazySourcePage(batch.rowCount(), channels.size(), channel -> Failures.call(activity, () -> channels.get(channel).apply(batch)));
    }

    /// @param rows of this scan, in all its columns
    SourcePage toPage(RecordBatch rows)
    {
        return new LazySourcePage(rows.rowCount(), converters.size(), channel -> converters.get(channel).toBlock(rows.column(channel)));
    }

    @Override
    public boolean isFinished()
    {
        return scan.isFinished();
    }

    @Override
    public long retainedBytes()
    {
        return scan.retainedBytes();
    }
}
