package io.qfc.format.layout;

import io.qfc.format.array.ColumnArray;
import io.qfc.format.encoding.ArrayEncoder;
import io.qfc.format.schema.DataType;
import io.qfc.format.segment.SegmentSink;

import java.util.ArrayList;
import java.util.List;

/// Writes each array that it is given as one flat chunk.
final class FlatChunksWriter
        implements LayoutWriter
{
    private final DataType type;
    private final SegmentSink segments;
    private final ArrayEncoder encoder;
    private final List<Layout> chunks = new ArrayList<>();

    FlatChunksWriter(DataType type, WriteContext context)
    {
        this.type = type;
        this.segments = context.segments();
        this.encoder = context.newEncoder();
    }

    @Override
    public void write(ColumnArray array)
    {
        chunks.add(FlatLayout.write(type, array, encoder, segments));
    }

    @Override
    public Layout finish()
    {
        return ChunkedLayout.of(chunks);
    }

    @Override
    public long retainedBytes()
    {
        return encoder.retainedBytes();
    }
}
