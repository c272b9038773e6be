package io.qfc.format.summary;

import io.airlift.slice.Slice;
import io.qfc.format.array.ColumnArray;
import io.qfc.format.schema.DataType;

/// Writes values as the text by which a sketch lists its top items. How a value reads is the query engine's choice,
/// so the engine supplies this. It is a parameter of a [SummaryAggregate], and so must have value equality.
@FunctionalInterface
public interface ItemLabels
{
    /// The text of a row that is not null.
    Slice label(DataType type, ColumnArray values, int row);
}
