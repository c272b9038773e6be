package io.qfc.format.array;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Lists;
import io.qfc.format.schema.FieldPath;

import java.util.List;
import java.util.stream.IntStream;

import static com.google.common.base.Preconditions.checkArgument;
import static java.lang.Math.toIntExact;

/// Columns of equal length. A batch knows its row count even when it has no columns.
public record RecordBatch(int rowCount, List<ColumnArray> columns)
{
    public RecordBatch
    {
        checkArgument(rowCount >= 0, "rowCount is negative");
        columns = ImmutableList.copyOf(columns);
        for (ColumnArray column : columns) {
            checkArgument(column.length() == rowCount, "a column has %s rows, not %s", column.length(), rowCount);
        }
    }

    public static RecordBatch of(ColumnArray first, ColumnArray... rest)
    {
        return new RecordBatch(first.length(), Lists.asList(first, rest));
    }

    public static RecordBatch concat(List<RecordBatch> batches)
    {
        return new RecordBatch(
                toIntExact(batches.stream().mapToLong(RecordBatch::rowCount).sum()),
                IntStream.range(0, batches.getFirst().columns().size())
                        .mapToObj(position -> ColumnArrays.concat(batches.stream().map(batch -> batch.column(position)).toList()))
                        .toList());
    }

    public ColumnArray column(int position)
    {
        return columns.get(position);
    }

    public ColumnArray field(FieldPath path)
    {
        ColumnArray array = column(path.column());
        for (int member : path.members()) {
            array = ColumnArrays.member(array, member);
        }
        return array;
    }

    public RecordBatch slice(int offset, int length)
    {
        return new RecordBatch(length, Lists.transform(columns, column -> column.slice(offset, length)));
    }

    public RecordBatch take(int[] rows)
    {
        return new RecordBatch(rows.length, Lists.transform(columns, column -> column.take(rows)));
    }

    public long retainedBytes()
    {
        return columns.stream().mapToLong(ColumnArray::retainedBytes).sum();
    }
}
