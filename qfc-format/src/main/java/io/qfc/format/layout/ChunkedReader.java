package io.qfc.format.layout;

import io.qfc.format.array.ColumnArray;
import io.qfc.format.array.ColumnArrays;
import io.qfc.format.array.RowMask;
import io.qfc.format.expression.ValuePredicate;
import io.qfc.format.expression.Verdict;
import io.qfc.format.schema.DataType;
import io.qfc.format.statistics.ColumnStatistics;
import org.jspecify.annotations.Nullable;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntConsumer;

import static java.lang.Math.toIntExact;

final class ChunkedReader
        implements LayoutReader
{
    private final List<Layout> chunks;
    private final DataType type;
    private final ReadContext context;
    /// The first row of each chunk, and then the row count.
    private final long[] starts;
    private final @Nullable LayoutReader[] readers;
    /// A scan asks about one chunk many times in a row.
    private int lastFound;

    ChunkedReader(List<Layout> chunks, DataType type, ReadContext context)
    {
        this.chunks = chunks;
        this.type = type;
        this.context = context;
        this.starts = new long[chunks.size() + 1];
        for (int chunk = 0; chunk < chunks.size(); chunk++) {
            starts[chunk + 1] = starts[chunk] + chunks.get(chunk).rowCount();
        }
        this.readers = new LayoutReader[chunks.size()];
    }

    @Override
    public DataType type()
    {
        return type;
    }

    @Override
    public ColumnArray project(long firstRow, RowMask mask)
    {
        int chunk = chunkOf(firstRow);
        if (firstRow + mask.length() <= starts[chunk + 1]) {
            return reader(chunk).project(firstRow - starts[chunk], mask);
        }
        List<ColumnArray> arrays = new ArrayList<>();
        for (Part part : parts(RowRange.of(firstRow, mask.length()))) {
            RowMask partMask = part.of(mask);
            if (!partMask.isEmpty()) {
                arrays.add(part.reader().project(part.rows().start(), partMask));
            }
        }
        return ColumnArrays.concat(arrays);
    }

    @Override
    public void filter(ValuePredicate predicate, long firstRow, RowMask mask)
    {
        int chunk = chunkOf(firstRow);
        if (firstRow + mask.length() <= starts[chunk + 1]) {
            reader(chunk).filter(predicate, firstRow - starts[chunk], mask);
            return;
        }
        for (Part part : parts(RowRange.of(firstRow, mask.length()))) {
            RowMask partMask = part.of(mask);
            if (!partMask.isEmpty()) {
                part.reader().filter(predicate, part.rows().start(), partMask);
                mask.replace(toIntExact(part.offset()), partMask);
            }
        }
    }

    @Override
    public Verdict prune(ValuePredicate predicate, RowRange rows)
    {
        List<Part> parts = parts(rows);
        Verdict verdict = parts.getFirst().prune(predicate);
        for (int i = 1; i < parts.size() && verdict != Verdict.SOME; i++) {
            verdict = verdict.union(parts.get(i).prune(predicate));
        }
        return verdict;
    }

    @Override
    public ColumnStatistics statistics(RowRange rows)
    {
        ColumnStatistics merged = ColumnStatistics.EMPTY;
        for (Part part : parts(rows)) {
            merged = merged.merge(type, part.reader().statistics(part.rows()));
        }
        return merged;
    }

    @Override
    public void collectSegments(RowRange rows, IntConsumer segmentIds)
    {
        for (Part part : parts(rows)) {
            part.reader().collectSegments(part.rows(), segmentIds);
        }
    }

    @Override
    public long nextBoundary(long row)
    {
        int chunk = chunkOf(row);
        return starts[chunk] + reader(chunk).nextBoundary(row - starts[chunk]);
    }

    @Override
    public long chunkEnd(long row)
    {
        int chunk = chunkOf(row);
        return starts[chunk] + reader(chunk).chunkEnd(row - starts[chunk]);
    }

    @Override
    public long decodedBytes(RowRange rows)
    {
        int chunk = chunkOf(rows.start());
        if (rows.end() <= starts[chunk + 1]) {
            return reader(chunk).decodedBytes(rows.within(starts[chunk], starts[chunk + 1]));
        }
        long bytes = 0;
        for (Part part : parts(rows)) {
            bytes += part.reader().decodedBytes(part.rows());
        }
        return bytes;
    }

    private List<Part> parts(RowRange rows)
    {
        List<Part> parts = new ArrayList<>(1);
        for (int chunk = chunkOf(rows.start()); starts[chunk] < rows.end(); chunk++) {
            parts.add(new Part(reader(chunk), rows.within(starts[chunk], starts[chunk + 1]), Math.max(0, starts[chunk] - rows.start())));
        }
        return parts;
    }

    private int chunkOf(long row)
    {
        if (row < starts[lastFound] || row >= starts[lastFound + 1]) {
            int index = Arrays.binarySearch(starts, 0, chunks.size(), row);
            lastFound = index >= 0 ? index : -index - 2;
        }
        return lastFound;
    }

    private LayoutReader reader(int chunk)
    {
        LayoutReader reader = readers[chunk];
        if (reader == null) {
            reader = context.open(chunks.get(chunk), type);
            readers[chunk] = reader;
        }
        return reader;
    }

    /// The `rows` of one chunk that begin `offset` rows into a requested range.
    private record Part(LayoutReader reader, RowRange rows, long offset)
    {
        RowMask of(RowMask whole)
        {
            return whole.slice(toIntExact(offset), toIntExact(rows.length()));
        }

        Verdict prune(ValuePredicate predicate)
        {
            return reader.prune(predicate, rows);
        }
    }
}
