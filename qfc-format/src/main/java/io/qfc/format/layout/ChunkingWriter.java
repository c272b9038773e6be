package io.qfc.format.layout;

import io.qfc.format.array.ColumnArray;
import io.qfc.format.array.ColumnArrays;
import io.qfc.format.bytes.Limit;

import java.util.ArrayList;
import java.util.List;

/// Regroups its input into chunks of about one size in bytes, and passes each on as one array.
///
/// Chunks end on zone boundaries unless a zone's values are too large, and never span a multiple
/// of [#MAX_ROWS], so that a split which starts at one shares no chunk with its neighbour.
final class ChunkingWriter
        implements LayoutWriter
{
    static final int MAX_ROWS = 8 * ZonedLayout.ZONE_ROWS;
    private static final int MAX_BYTES = 4 << 20;

    private final LayoutWriter next;
    private final long targetBytes;
    private final List<ColumnArray> pending = new ArrayList<>();
    private long pendingBytes;
    private long rowCount;

    ChunkingWriter(LayoutWriter next, long targetBytes)
    {
        this.next = next;
        this.targetBytes = targetBytes;
    }

    @Override
    public void write(ColumnArray array)
    {
        int offset = 0;
        while (offset < array.length()) {
            int length = (int) Math.min(array.length() - offset, ZonedLayout.ZONE_ROWS - rowCount % ZonedLayout.ZONE_ROWS);
            long bytes = array.valueBytes(offset, length);
            while (length > 1 && pendingBytes + bytes > MAX_BYTES) {
                length /= 2;
                bytes = array.valueBytes(offset, length);
            }
            if (pendingBytes + bytes > MAX_BYTES) {
                // One row that does not fit; the allowance is for its offset
                Limit.VALUE_BYTES.check(Math.max(0, bytes - Integer.BYTES));
                flush();
            }
            pending.add(array.slice(offset, length));
            pendingBytes += bytes;
            rowCount += length;
            offset += length;
            if (rowCount % MAX_ROWS == 0 || pendingBytes >= (rowCount % ZonedLayout.ZONE_ROWS == 0 ? targetBytes : MAX_BYTES)) {
                flush();
            }
        }
    }

    private void flush()
    {
        if (!pending.isEmpty()) {
            next.write(ColumnArrays.concat(pending));
            pending.clear();
            pendingBytes = 0;
        }
    }

    @Override
    public Layout finish()
    {
        flush();
        return next.finish();
    }

    @Override
    public long retainedBytes()
    {
        return pendingBytes + next.retainedBytes();
    }
}
