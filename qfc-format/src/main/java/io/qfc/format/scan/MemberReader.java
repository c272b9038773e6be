package io.qfc.format.scan;

import io.qfc.format.array.ColumnArray;
import io.qfc.format.array.ColumnArrays;
import io.qfc.format.array.RowMask;
import io.qfc.format.layout.LayoutReader;
import io.qfc.format.layout.RowRange;
import io.qfc.format.schema.DataType;

import java.util.function.IntConsumer;

/// Reads one member of structs whose layout cannot give it alone.
record MemberReader(LayoutReader structs, int member)
        implements LayoutReader
{
    @Override
    public DataType type()
    {
        return structs.type().children().get(member);
    }

    @Override
    public ColumnArray project(long firstRow, RowMask mask)
    {
        return ColumnArrays.member(structs.project(firstRow, mask), member);
    }

    @Override
    public void collectSegments(RowRange rows, IntConsumer segmentIds)
    {
        structs.collectSegments(rows, segmentIds);
    }

    @Override
    public long nextBoundary(long row)
    {
        return structs.nextBoundary(row);
    }

    @Override
    public long decodedBytes(RowRange rows)
    {
        return structs.decodedBytes(rows);
    }
}
