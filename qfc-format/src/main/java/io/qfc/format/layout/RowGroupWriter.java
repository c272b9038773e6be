package io.qfc.format.layout;

import io.qfc.format.array.ColumnArray;
import org.jspecify.annotations.Nullable;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/// Starts a new writer after every so many rows, and lays their layouts end to end.
final class RowGroupWriter
        implements LayoutWriter
{
    private final int groupRows;
    private final Supplier<LayoutWriter> newGroup;
    private final List<Layout> groups = new ArrayList<>();
    private @Nullable LayoutWriter group;
    private int rowsInGroup;

    RowGroupWriter(int groupRows, Supplier<LayoutWriter> newGroup)
    {
        this.groupRows = groupRows;
        this.newGroup = newGroup;
    }

    @Override
    public void write(ColumnArray array)
    {
        int offset = 0;
        while (offset < array.length()) {
            if (group == null) {
                group = newGroup.get();
            }
            int length = Math.min(array.length() - offset, groupRows - rowsInGroup);
            group.write(array.slice(offset, length));
            rowsInGroup += length;
            offset += length;
            if (rowsInGroup == groupRows) {
                finishGroup();
            }
        }
    }

    private void finishGroup()
    {
        if (group != null) {
            groups.add(group.finish());
            group = null;
            rowsInGroup = 0;
        }
    }

    @Override
    public Layout finish()
    {
        finishGroup();
        return Layout.of(ChunkedLayout.KIND, groups.stream().mapToLong(Layout::rowCount).sum(), groups);
    }

    @Override
    public long retainedBytes()
    {
        return group == null ? 0 : group.retainedBytes();
    }
}
