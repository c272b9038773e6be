package io.qfc.format.layout;

import io.qfc.format.array.ColumnArray;
import io.qfc.format.array.RowMask;
import io.qfc.format.expression.ValuePredicate;
import io.qfc.format.expression.Verdict;
import io.qfc.format.schema.DataType;
import io.qfc.format.statistics.ColumnStatistics;

import java.util.function.IntConsumer;

import static java.util.Objects.requireNonNull;

/// A reader that leaves the values to another over the same rows, and adds knowledge about them.
public abstract class ForwardingReader
        implements LayoutReader
{
    private final LayoutReader data;

    protected ForwardingReader(LayoutReader data)
    {
        this.data = requireNonNull(data, "data is null");
    }

    @Override
    public DataType type()
    {
        return data.type();
    }

    @Override
    public ColumnArray project(long firstRow, RowMask mask)
    {
        return data.project(firstRow, mask);
    }

    @Override
    public void filter(ValuePredicate predicate, long firstRow, RowMask mask)
    {
        data.filter(predicate, firstRow, mask);
    }

    @Override
    public Verdict prune(ValuePredicate predicate, RowRange rows)
    {
        return data.prune(predicate, rows);
    }

    @Override
    public ColumnStatistics statistics(RowRange rows)
    {
        return data.statistics(rows);
    }

    @Override
    public void collectSegments(RowRange rows, IntConsumer segmentIds)
    {
        data.collectSegments(rows, segmentIds);
    }

    @Override
    public long nextBoundary(long row)
    {
        return data.nextBoundary(row);
    }

    @Override
    public long chunkEnd(long row)
    {
        return data.chunkEnd(row);
    }

    @Override
    public long decodedBytes(RowRange rows)
    {
        return data.decodedBytes(rows);
    }
}
