package io.qfc.format.compute.aggregate;

import io.qfc.format.array.ValueOrder;
import io.qfc.format.schema.DataType;
import io.qfc.format.statistics.ColumnStatistics;

import java.util.Optional;

/// What an aggregate computes from the non-null values of a group. All but the counts are null if there are none.
public enum AggregateKind
{
    COUNT,
    COUNT_DISTINCT,
    /// Exact for integers and decimals, and refused only if the total itself does not fit its type.
    SUM,
    /// A decimal average keeps its scale, rounding half away from zero.
    AVERAGE,
    /// NaN only if every value is.
    MIN,
    /// NaN only if every value is.
    MAX;

    /// Empty if the aggregate does not take values of this type.
    public Optional<DataType> resultType(DataType input)
    {
        return switch (this) {
            case COUNT -> Optional.of(DataType.Primitive.INT64);
            case COUNT_DISTINCT -> ValueOrder.of(input).map(_ -> DataType.Primitive.INT64);
            case MIN, MAX -> ValueOrder.of(input).map(_ -> input);
            case SUM, AVERAGE -> Optional.ofNullable(switch (input) {
                case DataType.Primitive.INT8, DataType.Primitive.INT16, DataType.Primitive.INT32, DataType.Primitive.INT64 -> this == SUM ? DataType.Primitive.INT64 : DataType.Primitive.FLOAT64;
                case DataType.Primitive.FLOAT32, DataType.Primitive.FLOAT64 -> input;
                case DataType.Decimal decimal -> this == SUM ? new DataType.Decimal(ExactSums.MAX_PRECISION, decimal.scale()) : decimal;
                default -> null;
            });
        };
    }

    /// Whether the statistics of some rows say all that this aggregate needs of them.
    boolean isAnsweredBy(DataType type, ColumnStatistics statistics)
    {
        if (statistics.isAllNull()) {
            return true;
        }
        return statistics.nullCount().exactValue().isPresent() && switch (this) {
            case COUNT -> true;
            case COUNT_DISTINCT -> SoleValue.of(type, statistics).isPresent();
            case SUM, AVERAGE -> statistics.sum().exactValue().isPresent();
            case MIN -> statistics.min().exactValue().isPresent();
            case MAX -> statistics.max().exactValue().isPresent();
        };
    }
}
