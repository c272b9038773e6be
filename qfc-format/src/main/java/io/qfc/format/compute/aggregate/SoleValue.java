package io.qfc.format.compute.aggregate;

import io.qfc.format.array.ColumnArrays;
import io.qfc.format.array.FlatArray;
import io.qfc.format.array.Scalar;
import io.qfc.format.schema.DataType;
import io.qfc.format.statistics.ColumnStatistics;

import java.util.List;
import java.util.Optional;

/// Finds from statistics that a column holds only one value, nulls aside.
final class SoleValue
{
    private SoleValue() {}

    /// The value as an array of one row, which is null if all rows are.
    static Optional<FlatArray> of(DataType type, ColumnStatistics statistics)
    {
        if (statistics.isAllNull()) {
            return Optional.of(ColumnArrays.nulls(type, 1));
        }
        // Where equal values can differ in their bits, a mere bound may have bits that no row has
        Optional<Scalar> min = KeyCoder.isEqualByBits(type) ? statistics.min().boundValue() : statistics.min().exactValue();
        if (statistics.mayHaveNaN() || !min.equals(statistics.max().boundValue())) {
            return Optional.empty();
        }
        return min.map(value -> ColumnArrays.of(type.physicalType(), List.of(value)));
    }
}
