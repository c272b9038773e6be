package io.qfc.format.scan;

import io.qfc.format.bytes.FormatException;
import io.qfc.format.encoding.EncodingRegistry;
import io.qfc.format.layout.ChunkedLayout;
import io.qfc.format.layout.Layout;
import io.qfc.format.layout.LayoutRegistry;
import io.qfc.format.layout.LayoutStrategies;
import io.qfc.format.layout.LayoutVisitor;
import io.qfc.format.layout.ReadContext;
import io.qfc.format.layout.RowRange;
import io.qfc.format.layout.SharedValues;
import io.qfc.format.schema.DataType;
import io.qfc.format.schema.Field;
import io.qfc.format.schema.FieldPath;
import io.qfc.format.schema.Member;
import io.qfc.format.schema.Schema;
import io.qfc.format.segment.SegmentSource;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.Objects.requireNonNull;

/// One query's view of one file. It holds what the file's splits have in common, such as decoded
/// dictionaries and zone maps, and is thread-safe.
public final class FileScan
{
    private final String name;
    private final Layout root;
    private final List<Field> columns;
    private final LayoutRegistry layouts;
    private final EncodingRegistry encodings;
    private final SharedValues shared = new SharedValues();
    private final Map<FieldPath, Optional<Layout>> fieldLayouts = new ConcurrentHashMap<>();

    /// @param name how the file is called in error messages
    /// @param columns the columns of `root`'s rows; only those that are read are looked at
    public FileScan(String name, Layout root, List<Field> columns, LayoutRegistry layouts, EncodingRegistry encodings)
    {
        this.name = requireNonNull(name, "name is null");
        this.root = requireNonNull(root, "root is null");
        this.columns = requireNonNull(columns, "columns is null");
        this.layouts = requireNonNull(layouts, "layouts is null");
        this.encodings = requireNonNull(encodings, "encodings is null");
    }

    public long rowCount()
    {
        return root.rowCount();
    }

    /// Starts a scan of some of the file's rows, for one thread.
    public RangeScan scan(SegmentSource segments, ScanRequest request, RowRange rows)
    {
        return readers(segments).scan(request, rows);
    }

    /// Opens the file's fields for one thread.
    public FieldReaders readers(SegmentSource segments)
    {
        return new FieldReaders(this, new ReadContext(layouts, encodings, shared, segments));
    }

    /// Divides the rows into ranges that share no chunk: the row groups if the file has them, and
    /// otherwise even runs of about `targetRows`.
    public List<RowRange> split(long targetRows)
    {
        checkArgument(targetRows > 0, "targetRows must be positive");
        List<RowRange> ranges = new ArrayList<>();
        if (root.kind() == ChunkedLayout.KIND.id()) {
            for (Layout group : in(Optional.empty(), () -> ChunkedLayout.chunks(root))) {
                ranges.add(RowRange.of(ranges.isEmpty() ? 0 : ranges.getLast().end(), group.rowCount()));
            }
            return ranges;
        }
        long count = Math.max(1, Math.ceilDiv(rowCount(), targetRows));
        long step = Math.ceilDiv(rowCount(), count * LayoutStrategies.ALIGNMENT_ROWS) * LayoutStrategies.ALIGNMENT_ROWS;
        for (long start = 0; start < rowCount(); start += step) {
            ranges.add(new RowRange(start, Math.min(start + step, rowCount())));
        }
        return ranges;
    }

    /// Shows `visitor` the whole layout tree.
    public void walk(SegmentSource segments, LayoutVisitor visitor)
    {
        in(Optional.empty(), () -> {
            LayoutVisitor.walk(root, Member.of("file", rowType()), readers(segments).context(), visitor);
            return visitor;
        });
    }

    Layout root()
    {
        return root;
    }

    DataType rowType()
    {
        return Schema.of(columns).rowType();
    }

    DataType typeOf(FieldPath path)
    {
        return path.typeWithin(columns.get(path.column()).storageType());
    }

    /// The layout of just this field, if it is stored apart from its parent.
    Optional<Layout> layoutOf(FieldPath path)
    {
        return fieldLayouts.computeIfAbsent(path, _ -> {
            Optional<Layout> layout = Optional.of(root);
            for (int position : path.positions()) {
                layout = layout.flatMap(parent -> layouts.member(parent, position));
            }
            return layout;
        });
    }

    /// Runs `action`, naming the file and the column in its errors.
    <T> T in(Optional<FieldPath> field, Supplier<T> action)
    {
        try {
            return action.get();
        }
        catch (FormatException e) {
            throw e.in(name + field.map(path -> ", column " + columnName(path.column())).orElse(""));
        }
    }

    private String columnName(int position)
    {
        try {
            return columns.get(position).name();
        }
        catch (FormatException _) {
            // The fault being reported is the column's own description
            return "at position " + position;
        }
    }
}
