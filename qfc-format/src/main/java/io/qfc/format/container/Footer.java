package io.qfc.format.container;

import io.qfc.format.layout.Layout;
import io.qfc.format.layout.LayoutRegistry;
import io.qfc.format.schema.Field;
import io.qfc.format.schema.FieldPath;
import io.qfc.format.schema.Schema;
import io.qfc.format.segment.SegmentMap;
import io.qfc.format.statistics.ColumnStatistics;
import io.qfc.format.statistics.DistinctSketch;

import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;

/// What a file of either version says about itself. Immutable and thread-safe. Parts may be parsed
/// on first use, so any method may throw a [FormatException].
public interface Footer
{
    /// The columns. Getting one does not parse the others.
    List<Field> columns();

    Schema schema();

    Layout layout();

    /// `layouts`, and the kinds that only this version of the format has.
    default LayoutRegistry extend(LayoutRegistry layouts)
    {
        return layouts;
    }

    SegmentMap segments();

    /// The statistics of a column or of a struct's member, over the whole file.
    ColumnStatistics statistics(FieldPath path);

    Optional<DistinctSketch> distinctSketch(FieldPath path);

    /// For a field without a sketch, a number that its distinct non-null values do not exceed.
    default OptionalLong distinctUpperBound(FieldPath path)
    {
        return OptionalLong.empty();
    }

    default List<StoredRollup> rollups()
    {
        return List.of();
    }

    /// An estimate of the memory that this footer takes once parsed.
    long retainedBytes();
}
