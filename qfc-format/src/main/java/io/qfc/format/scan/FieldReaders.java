package io.qfc.format.scan;

import io.qfc.format.array.ColumnArray;
import io.qfc.format.array.RowMask;
import io.qfc.format.expression.RowPredicate;
import io.qfc.format.expression.ValuePredicate;
import io.qfc.format.expression.Verdict;
import io.qfc.format.layout.ForwardingReader;
import io.qfc.format.layout.LayoutReader;
import io.qfc.format.layout.ReadContext;
import io.qfc.format.layout.RowRange;
import io.qfc.format.schema.FieldPath;
import io.qfc.format.statistics.ColumnStatistics;

import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntConsumer;

/// The readers of a file's fields for one thread. Each field has one, however often it is asked
/// for, so that filtering and projecting it share its segments.
public final class FieldReaders
{
    private final FileScan file;
    private final ReadContext context;
    private final Map<FieldPath, LayoutReader> readers = new HashMap<>();

    FieldReaders(FileScan file, ReadContext context)
    {
        this.file = file;
        this.context = context;
    }

    public LayoutReader get(FieldPath path)
    {
        LayoutReader reader = readers.get(path);
        if (reader == null) {
            reader = new Naming(path, file.in(Optional.of(path), () -> open(path)));
            readers.put(path, reader);
        }
        return reader;
    }

    /// Judges the rows from zone maps and the like, without reading values.
    public Verdict prune(RowPredicate predicate, RowRange rows)
    {
        return SplitPredicate.of(predicate, this).prune(rows);
    }

    /// Starts a scan that shares these readers.
    public RangeScan scan(ScanRequest request, RowRange rows)
    {
        return new RangeScan(this, request, rows);
    }

    long rowCount()
    {
        return file.rowCount();
    }

    ReadContext context()
    {
        return context;
    }

    void expect(BitSet segmentIds)
    {
        file.in(Optional.empty(), () -> {
            context.expect(segmentIds);
            return segmentIds;
        });
    }

    private LayoutReader open(FieldPath path)
    {
        return file.layoutOf(path).map(layout -> context.open(layout, file.typeOf(path))).orElseGet(() -> {
            List<Integer> parent = path.positions().subList(0, path.positions().size() - 1);
            return new MemberReader(parent.isEmpty() ? context.open(file.root(), file.rowType()) : open(new FieldPath(parent)), path.positions().getLast());
        });
    }

    /// Names the file and the column in errors.
    private final class Naming
            extends ForwardingReader
    {
        private final Optional<FieldPath> path;

        Naming(FieldPath path, LayoutReader reader)
        {
            super(reader);
            this.path = Optional.of(path);
        }

        @Override
        public ColumnArray project(long firstRow, RowMask mask)
        {
            return file.in(path, () -> super.project(firstRow, mask));
        }

        @Override
        public void filter(ValuePredicate predicate, long firstRow, RowMask mask)
        {
            file.in(path, () -> {
                super.filter(predicate, firstRow, mask);
                return mask;
            });
        }

        @Override
        public Verdict prune(ValuePredicate predicate, RowRange rows)
        {
            return file.in(path, () -> super.prune(predicate, rows));
        }

        @Override
        public ColumnStatistics statistics(RowRange rows)
        {
            return file.in(path, () -> super.statistics(rows));
        }

        @Override
        public void collectSegments(RowRange rows, IntConsumer segmentIds)
        {
            file.in(path, () -> {
                super.collectSegments(rows, segmentIds);
                return rows;
            });
        }

        @Override
        public long nextBoundary(long row)
        {
            return file.in(path, () -> super.nextBoundary(row));
        }

        @Override
        public long chunkEnd(long row)
        {
            return file.in(path, () -> super.chunkEnd(row));
        }

        @Override
        public long decodedBytes(RowRange rows)
        {
            return file.in(path, () -> super.decodedBytes(rows));
        }
    }
}
