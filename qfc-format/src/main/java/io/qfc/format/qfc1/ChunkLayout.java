package io.qfc.format.qfc1;

import com.google.common.base.Suppliers;
import io.qfc.format.array.ColumnArray;
import io.qfc.format.array.RowMask;
import io.qfc.format.bytes.ByteReader;
import io.qfc.format.expression.ValuePredicate;
import io.qfc.format.expression.Verdict;
import io.qfc.format.layout.Layout;
import io.qfc.format.layout.LayoutKind;
import io.qfc.format.layout.LayoutReader;
import io.qfc.format.layout.ReadContext;
import io.qfc.format.layout.RowRange;
import io.qfc.format.schema.DataType;
import io.qfc.format.statistics.ColumnStatistics;

import java.util.Optional;
import java.util.function.IntConsumer;
import java.util.function.Supplier;

import static java.lang.Math.toIntExact;

/// The leaf of a version 1 file's layout: a [Chunk] in one segment, with its [ChunkEntry] as metadata and only zone.
final class ChunkLayout
        implements LayoutKind
{
    static final ChunkLayout KIND = new ChunkLayout();

    private ChunkLayout() {}

    /// No file stores this id, and only scans of version 1 files know it.
    @Override
    public int id()
    {
        return Integer.MAX_VALUE;
    }

    @Override
    public String name()
    {
        return "qfc1-chunk";
    }

    @Override
    public LayoutReader open(Layout layout, DataType dataType, ReadContext context)
    {
        Qfc1Type type = Qfc1Type.of(dataType).orElseThrow();
        int rowCount = toIntExact(layout.rowCount());
        int segmentId = layout.segments().getFirst();
        ChunkEntry entry = ChunkEntry.read(new ByteReader(layout.metadata()));
        return new Reader(
                dataType,
                rowCount,
                segmentId,
                entry.bytesPerRow(rowCount),
                Suppliers.memoize(() -> entry.statistics(type, rowCount)),
                context.hold(segmentId, () -> new Chunk(type, rowCount, context.segment(segmentId)), Chunk::retainedBytes));
    }

    private record Reader(DataType type, int rowCount, int segmentId, long bytesPerRow, Supplier<ColumnStatistics> zone, Supplier<Chunk> chunk)
            implements LayoutReader
    {
        @Override
        public ColumnArray project(long firstRow, RowMask mask)
        {
            return mask.isFull() ? chunk.get().decode(toIntExact(firstRow), mask.length()) : chunk.get().decode(toIntExact(firstRow), mask);
        }

        @Override
        public void filter(ValuePredicate predicate, long firstRow, RowMask mask)
        {
            chunk.get().refine(predicate, toIntExact(firstRow), mask);
        }

        @Override
        public Verdict prune(ValuePredicate predicate, RowRange rows)
        {
            return predicate.judge(zone.get());
        }

        @Override
        public ColumnStatistics statistics(RowRange rows)
        {
            return zone.get().subset(rows.length());
        }

        @Override
        public void collectSegments(RowRange rows, IntConsumer segmentIds)
        {
            segmentIds.accept(segmentId);
        }

        @Override
        public long nextBoundary(long row)
        {
            return rowCount;
        }

        @Override
        public long decodedBytes(RowRange rows)
        {
            return bytesPerRow * rows.length();
        }

        @Override
        public Optional<String> describeEncoding()
        {
            return Optional.of(chunk.get().describe());
        }
    }
}
