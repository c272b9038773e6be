package io.qfc.format.fuzz;

import io.qfc.format.array.ColumnArray;
import io.qfc.format.array.FlatArray;
import io.qfc.format.array.ListArray;
import io.qfc.format.array.Scalar;
import io.qfc.format.array.StructArray;
import io.qfc.format.array.ValueOrder;
import io.qfc.format.expression.LikePattern;
import io.qfc.format.expression.NullTest;
import io.qfc.format.expression.ValuePredicate;
import io.qfc.format.expression.ValueRange;
import io.qfc.format.expression.ValueSet;
import io.qfc.format.schema.DataType;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

import static com.google.common.base.Preconditions.checkState;
import static io.airlift.slice.Slices.utf8Slice;

/// Does with parsed values what a query would.
final class Use
{
    /// A few bytes can validly stand for millions of values, and looking at them all would only slow the search.
    private static final int MAX_VALUES = 4096;

    private Use() {}

    static void rows(ColumnArray array, int expectedLength)
    {
        checkState(array.length() == expectedLength, "%s rows came back for %s", array.length(), expectedLength);
        int count = Math.min(array.length(), MAX_VALUES);
        if (count == 0 || array.valueBytes(0, count) > 1 << 20) {
            return;
        }
        switch (array.slice(0, count).flatten()) {
            case ListArray lists -> rows(lists.elements(), lists.offsets()[count]);
            case StructArray structs -> structs.members().forEach(member -> rows(member, count));
            case FlatArray values -> IntStream.range(0, count).forEach(values::scalar);
        }
    }

    static List<ValuePredicate> predicates(DataType type)
    {
        List<ValuePredicate> predicates = new ArrayList<>(List.of(NullTest.values()));
        ValueOrder.of(type).ifPresent(_ -> {
            Scalar value = switch (type.physicalType()) {
                case BINARY -> Scalar.of(utf8Slice("is"));
                case WIDE -> new Scalar.Wide(0, 1);
                default -> Scalar.of(1);
            };
            predicates.add(ValueSet.of(type, ValueRange.equalTo(value)));
            predicates.add(ValueSet.of(type, ValueRange.above(value, false)));
        });
        if (type instanceof DataType.Utf8) {
            Stream.of("th_ %", "%an%").forEach(pattern -> predicates.add(LikePattern.compile(pattern, Optional.empty(), false).orElseThrow()));
        }
        return predicates;
    }
}
