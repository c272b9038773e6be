package io.qfc.format.layout;

import java.util.StringJoiner;
import java.util.function.Consumer;
import java.util.function.IntToLongFunction;

import static java.util.Objects.requireNonNull;

/// Prints a layout tree, a node to a line, with its rows, encodings, bytes and segment ids.
public final class LayoutPrinter
        implements LayoutVisitor
{
    private final IntToLongFunction segmentBytes;
    private final Consumer<String> lines;

    /// @param segmentBytes the stored size of a segment, by id
    public LayoutPrinter(IntToLongFunction segmentBytes, Consumer<String> lines)
    {
        this.segmentBytes = requireNonNull(segmentBytes, "segmentBytes is null");
        this.lines = requireNonNull(lines, "lines is null");
    }

    @Override
    public void enter(Node node)
    {
        Layout layout = node.layout();
        StringJoiner line = new StringJoiner(", ", "%s%s: ".formatted("  ".repeat(node.depth()), node.role().name()), "");
        line.add(node.kind().name()).add(layout.rowCount() + " rows");
        node.encoding().ifPresent(line::add);
        line.add(totalBytes(layout) + " bytes");
        layout.segments().forEach(id -> line.add("segment " + id));
        lines.accept(line.toString());
    }

    private long totalBytes(Layout layout)
    {
        return layout.segments().stream().mapToLong(segmentBytes::applyAsLong).sum() + layout.children().stream().mapToLong(this::totalBytes).sum();
    }
}
