package io.qfc.format.compute.aggregate;

import io.qfc.format.array.ColumnArrays;
import io.qfc.format.array.FlatArray;
import io.qfc.format.array.Scalar;
import io.qfc.format.array.ValueOrder;
import io.qfc.format.schema.DataType;
import io.qfc.format.statistics.ColumnStatistics;

import java.util.List;
import java.util.Optional;

/// Finds from statistics that a column holds only one value, apart from nulls.
public final class ConstantColumns
{
    private ConstantColumns() {}

    /// The value as an array of one row, if the statistics prove that every row that is not null has it.
    ///
    /// @param type a type that has an order
    public static Optional<FlatArray> nonNullValue(DataType type, ColumnStatistics statistics)
    {
        // Where equal values can differ in their bits, a mere bound may have bits that no row has
        Optional<Scalar> min = ValueOrder.of(type).orElseThrow().isEqualByBits() ? statistics.min().boundValue() : statistics.min().exactValue();
        if (statistics.mayHaveNaN() || !min.equals(statistics.max().boundValue())) {
            return Optional.empty();
        }
        return min.map(value -> ColumnArrays.of(type.physicalType(), List.of(value)));
    }
}
