package io.qfc.format.file;

import io.qfc.format.array.ColumnArray;
import io.qfc.format.array.ConstantArray;
import io.qfc.format.array.DictionaryArray;
import io.qfc.format.array.FlatArray;
import io.qfc.format.array.Scalar;
import io.qfc.format.array.ValueOrder;
import io.qfc.format.layout.RowRange;
import io.qfc.format.schema.DataType;
import io.qfc.format.schema.PhysicalType;
import io.qfc.format.statistics.ColumnStatistics;
import io.qfc.format.statistics.Statistic;

import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

import static io.qfc.format.bytes.CorruptDataException.corrupt;
import static java.util.Objects.requireNonNull;

/// The true statistics of a field in consecutive rows, to hold stored ones against. String bounds are whole values.
record MeasuredRows(DataType type, long firstRow, ColumnStatistics actual)
{
    /// No rows yet.
    MeasuredRows(DataType type, long firstRow)
    {
        this(type, firstRow, ColumnStatistics.EMPTY);
    }

    static MeasuredRows of(DataType type, long firstRow, ColumnArray values)
    {
        ColumnStatistics measured = ColumnStatistics.of(type, values);
        Optional<ValueOrder> order = ValueOrder.of(type);
        if (order.isPresent() && measured.mayHaveOrderedValues() && (measured.min().exactValue().isEmpty() || measured.max().exactValue().isEmpty())) {
            List<Scalar> scalars = storedValues(values);
            Comparator<Scalar> ascending = order.orElseThrow()::compare;
            measured = measured.withBounds(Statistic.exact(Collections.min(scalars, ascending)), Statistic.exact(Collections.max(scalars, ascending)));
        }
        return new MeasuredRows(type, firstRow, measured);
    }

    /// The non-null values, without the repeats that the array does not store.
    private static List<Scalar> storedValues(ColumnArray array)
    {
        FlatArray values = switch (array) {
            case FlatArray flat -> flat;
            case ConstantArray constant -> constant.value();
            case DictionaryArray coded -> coded.dictionary().take(Arrays.stream(coded.codes()).distinct().toArray());
        };
        return IntStream.range(0, values.length()).filter(row -> !values.isNull(row)).mapToObj(row -> requireNonNull(values.scalar(row))).toList();
    }

    RowRange range()
    {
        return RowRange.of(firstRow, actual.rowCount());
    }

    MeasuredRows plus(MeasuredRows next)
    {
        return new MeasuredRows(type, firstRow, actual.merge(type, next.actual));
    }

    /// Fails unless all that is `claimed` of these rows is true.
    void check(ColumnStatistics claimed, String place)
    {
        check("null count", claimed.nullCount(), actual.nullCount(), Comparator.naturalOrder(), place);
        check("NaN count", claimed.nanCount(), actual.nanCount(), Comparator.naturalOrder(), place);
        check("sum", claimed.sum(), actual.sum(), Comparator.naturalOrder(), place);
        // The size of nested values counts the slots of nulls within them, which storage does not keep
        if (type.physicalType() == PhysicalType.BINARY) {
            check("size of the values", claimed.valueBytes(), actual.valueBytes(), Comparator.naturalOrder(), place);
        }
        ValueOrder.of(type).ifPresent(order -> {
            Comparator<Scalar> ascending = order::compare;
            check("minimum", claimed.min(), actual.min(), ascending.reversed(), place);
            check("maximum", claimed.max(), actual.max(), ascending, place);
        });
    }

    /// @param order that in which a bound is at or above the truth
    private <T> void check(String what, Statistic<T> claimed, Statistic<T> measured, Comparator<T> order, String place)
    {
        boolean holds = switch (claimed) {
            case Statistic.Exact<T>(T value) -> measured.exactValue().map(truth -> order.compare(value, truth) == 0).orElse(actual.mayHaveOrderedValues());
            case Statistic.Bound<T>(T value) -> measured.exactValue().map(truth -> order.compare(value, truth) >= 0).orElse(true);
            case Statistic.Unknown<T> _ -> true;
        };
        if (!holds) {
            throw corrupt("the stored %s of rows %s to %s does not match the data", what, firstRow, range().end() - 1).in(place);
        }
    }
}
