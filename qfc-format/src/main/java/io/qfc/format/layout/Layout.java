package io.qfc.format.layout;

import com.google.common.base.Suppliers;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.Lists;
import io.airlift.slice.Slice;
import io.airlift.slice.Slices;
import io.qfc.format.bytes.ByteReader;
import io.qfc.format.bytes.ByteWriter;
import io.qfc.format.bytes.Limit;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

import static com.google.common.base.Preconditions.checkArgument;
import static io.qfc.format.bytes.CorruptDataException.corrupt;
import static java.util.Objects.requireNonNull;

/// One node of a layout tree, as it is stored. Its [LayoutKind] gives the parts their meaning, and
/// its type comes from its parent. Immutable and thread-safe; children are parsed when first used.
///
/// ```text
/// layout = uvar kind | uvar rowCount | blob metadata | uvar n | n x uvar segmentId | uvar m | m x blob layout
/// ```
public final class Layout
{
    private static final int MAX_DEPTH = 4 * Limit.NESTING_DEPTH.maximum();
    /// Keeps sums and products of row counts far from overflow.
    private static final long MAX_ROWS = 1L << 48;

    private final int kind;
    private final long rowCount;
    private final Slice metadata;
    private final List<Integer> segments;
    private final List<Supplier<Layout>> children;

    private Layout(int kind, long rowCount, Slice metadata, List<Integer> segments, List<Supplier<Layout>> children)
    {
        checkArgument(rowCount >= 0, "rowCount is negative");
        this.kind = kind;
        this.rowCount = rowCount;
        this.metadata = requireNonNull(metadata, "metadata is null");
        this.segments = ImmutableList.copyOf(segments);
        this.children = children;
    }

    public static Layout of(LayoutKind kind, long rowCount, Slice metadata, List<Integer> segments, List<Layout> children)
    {
        return new Layout(kind.id(), rowCount, metadata, segments, children.stream().<Supplier<Layout>>map(Suppliers::ofInstance).toList());
    }

    /// A node that has only children.
    public static Layout of(LayoutKind kind, long rowCount, List<Layout> children)
    {
        return of(kind, rowCount, Slices.EMPTY_SLICE, List.of(), children);
    }

    public static Layout parse(Slice bytes)
    {
        return parse(bytes, 0);
    }

    private static Layout parse(Slice bytes, int depth)
    {
        if (depth > MAX_DEPTH) {
            throw corrupt("the layout tree is deeper than %s levels", MAX_DEPTH);
        }
        ByteReader in = new ByteReader(bytes);
        int kind = in.readCount("a layout's kind", Integer.MAX_VALUE);
        long rowCount = in.readLongCount("a layout's row count", MAX_ROWS);
        Slice metadata = in.readBlob();
        List<Integer> segments = new ArrayList<>();
        for (int left = in.readCount("a layout's number of segments", in.remaining()); left > 0; left--) {
            segments.add(in.readCount("a segment id", Limit.FOOTER_BYTES.maximum()));
        }
        List<Supplier<Layout>> children = new ArrayList<>();
        for (int left = in.readCount("a layout's number of children", in.remaining()); left > 0; left--) {
            Slice child = in.readBlob();
            if (child.length() == 0) {
                throw corrupt("a layout has an empty child");
            }
            children.add(Suppliers.memoize(() -> parse(child, depth + 1)));
        }
        in.expectEnd("a layout");
        return new Layout(kind, rowCount, metadata, segments, children);
    }

    public Slice toBytes()
    {
        ByteWriter out = new ByteWriter();
        out.writeVarint(kind);
        out.writeVarint(rowCount);
        out.writeBlob(metadata);
        out.writeVarint(segments.size());
        segments.forEach(out::writeVarint);
        out.writeVarint(children.size());
        children().forEach(child -> out.writeBlob(child.toBytes()));
        return out.toSlice();
    }

    /// The id of its [LayoutKind].
    public int kind()
    {
        return kind;
    }

    public long rowCount()
    {
        return rowCount;
    }

    public Slice metadata()
    {
        return metadata;
    }

    /// The ids of this node's own segments.
    public List<Integer> segments()
    {
        return segments;
    }

    public List<Layout> children()
    {
        return Lists.transform(children, Supplier::get);
    }

    /// A child that covers the same rows as this node.
    public Layout alignedChild(int index)
    {
        if (index >= children.size()) {
            throw corrupt("a layout of kind %s has %s children, but child %s is needed", kind, children.size(), index);
        }
        Layout child = children.get(index).get();
        if (child.rowCount != rowCount) {
            throw corrupt("a layout of %s rows has a child of %s rows", rowCount, child.rowCount);
        }
        return child;
    }

    /// Fails unless the node has just these numbers of segments and children.
    public void checkShape(int segmentCount, int childCount)
    {
        if (segments.size() != segmentCount || children.size() != childCount) {
            throw corrupt("a layout of kind %s has %s segments and %s children, not %s and %s", kind, segments.size(), children.size(), segmentCount, childCount);
        }
    }
}
