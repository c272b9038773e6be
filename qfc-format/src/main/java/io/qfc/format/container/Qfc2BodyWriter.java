package io.qfc.format.container;

import io.airlift.slice.Slice;
import io.qfc.format.array.RecordBatch;
import io.qfc.format.array.StructArray;
import io.qfc.format.bytes.Limit;
import io.qfc.format.encoding.EncodingGoal;
import io.qfc.format.encoding.EncodingRegistry;
import io.qfc.format.layout.Layout;
import io.qfc.format.layout.LayoutStrategy;
import io.qfc.format.layout.LayoutWriter;
import io.qfc.format.layout.WriteContext;
import io.qfc.format.schema.FieldPath;
import io.qfc.format.schema.Schema;
import io.qfc.format.segment.CodecPolicy;
import io.qfc.format.segment.SegmentOptions;
import io.qfc.format.segment.SegmentSink;
import io.qfc.format.segment.SegmentWriter;

import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/// Gives rows to a layout strategy, whose segments become the data of a version 2 file.
public final class Qfc2BodyWriter
        implements BodyWriter
{
    /// A segment costs the footer at most about 200 bytes: its location, its layout and an inline zone.
    private static final int NEARLY_FULL_SEGMENTS = Limit.FOOTER_BYTES.maximum() / 1024;

    private final Schema schema;
    private final CodecPolicy footerCodec;
    private final SegmentWriter segments;
    private final LayoutWriter root;
    private final List<StoredRollup.Content> rollups = new ArrayList<>();

    /// @param output placed after the leading magic
    public Qfc2BodyWriter(OutputStream output, Schema schema, LayoutStrategy strategy, EncodingRegistry encodings, EncodingGoal goal, SegmentOptions options)
    {
        this.schema = schema;
        this.footerCodec = options.metadata();
        this.segments = new SegmentWriter(output, FileFrame.MAGIC_BYTES, options);
        this.root = strategy.open(schema.rowType(), new WriteContext(segments, encodings, goal));
    }

    @Override
    public void write(RecordBatch batch)
    {
        root.write(new StructArray(batch.rowCount(), batch.columns(), null));
    }

    @Override
    public void addRollup(StoredRollup.Content rollup)
    {
        rollups.add(rollup);
    }

    @Override
    public Slice finish(Map<FieldPath, FieldSummary> summaries)
    {
        Layout layout = root.finish();
        List<StoredRollup> stored = rollups.stream()
                .map(rollup -> new StoredRollup(rollup.id(), segments.newLane().write(rollup.file(), SegmentSink.Content.DATA)))
                .toList();
        return Qfc2Footer.write(schema, summaries, layout, segments.finish(), stored, footerCodec);
    }

    @Override
    public boolean isNearlyFull()
    {
        return segments.segmentCount() >= NEARLY_FULL_SEGMENTS;
    }

    @Override
    public long size()
    {
        return segments.size();
    }

    @Override
    public long retainedBytes()
    {
        return root.retainedBytes() + segments.retainedBytes();
    }
}
