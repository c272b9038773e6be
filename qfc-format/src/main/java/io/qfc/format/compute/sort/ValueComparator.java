package io.qfc.format.compute.sort;

import io.airlift.slice.Slice;
import io.qfc.format.array.BinaryArray;
import io.qfc.format.array.ColumnArray;
import io.qfc.format.array.ConstantArray;
import io.qfc.format.array.DictionaryArray;
import io.qfc.format.array.FlatArray;
import io.qfc.format.array.IntegerArray;
import io.qfc.format.array.ListArray;
import io.qfc.format.array.NarrowOrder;
import io.qfc.format.array.StructArray;
import io.qfc.format.array.ValueOrder;
import io.qfc.format.schema.DataType;
import io.qfc.format.schema.Member;

import java.util.Comparator;
import java.util.List;

/// Compares values of one type in ascending order, wherever they are stored.
@FunctionalInterface
interface ValueComparator
{
    /// Compares two values, neither of which may be null.
    int compareFlat(FlatArray left, int leftRow, FlatArray right, int rightRow);

    /// @param nullsLeast whether null is below every value or above
    default int compare(ColumnArray left, int leftRow, ColumnArray right, int rightRow, boolean nullsLeast)
    {
        boolean leftNull = left.isNull(leftRow);
        boolean rightNull = right.isNull(rightRow);
        if (leftNull || rightNull) {
            return nullsLeast ? Boolean.compare(rightNull, leftNull) : Boolean.compare(leftNull, rightNull);
        }
        return compareFlat(values(left), slot(left, leftRow), values(right), slot(right, rightRow));
    }

    /// @param unorderedLeast whether NaN and nested nulls are below every value or above
    static ValueComparator of(DataType type, boolean unorderedLeast, OpaqueOrders opaqueOrders)
    {
        return switch (type) {
            case DataType.MapOf _ -> throw new IllegalArgumentException(type + " has no order");
            case DataType.Opaque opaque -> {
                Comparator<Slice> order = opaqueOrders.of(opaque);
                yield (left, leftRow, right, rightRow) -> order.compare(((BinaryArray) left).get(leftRow), ((BinaryArray) right).get(rightRow));
            }
            case DataType.ListOf(Member element) -> ofLists(of(element.type(), unorderedLeast, opaqueOrders), unorderedLeast);
            case DataType.Struct _ -> ofStructs(type.children().stream().map(member -> of(member, unorderedLeast, opaqueOrders)).toList(), unorderedLeast);
            default -> ofScalars(ValueOrder.of(type).orElseThrow(), unorderedLeast);
        };
    }

    /// Returns the order's own key, except that NaN is moved to the other end where it must sort as the least value.
    static long narrowKey(NarrowOrder order, long value, boolean nanLeast)
    {
        long key = order.key(value);
        return nanLeast && key == NarrowOrder.NAN_KEY && order.hasNaN() ? Long.MIN_VALUE : key;
    }

    private static ValueComparator ofScalars(ValueOrder order, boolean nanLeast)
    {
        if (order instanceof NarrowOrder narrow) {
            return (left, leftRow, right, rightRow) -> Long.compare(
                    narrowKey(narrow, ((IntegerArray) left).get(leftRow), nanLeast),
                    narrowKey(narrow, ((IntegerArray) right).get(rightRow), nanLeast));
        }
        return order::compare;
    }

    private static ValueComparator ofLists(ValueComparator elements, boolean nullsLeast)
    {
        return (left, leftRow, right, rightRow) -> {
            ListArray first = (ListArray) left;
            ListArray second = (ListArray) right;
            int firstLength = first.offsets()[leftRow + 1] - first.offsets()[leftRow];
            int secondLength = second.offsets()[rightRow + 1] - second.offsets()[rightRow];
            for (int i = 0; i < Math.min(firstLength, secondLength); i++) {
                int comparison = elements.compare(first.elements(), first.offsets()[leftRow] + i, second.elements(), second.offsets()[rightRow] + i, nullsLeast);
                if (comparison != 0) {
                    return comparison;
                }
            }
            return Integer.compare(firstLength, secondLength);
        };
    }

    private static ValueComparator ofStructs(List<ValueComparator> members, boolean nullsLeast)
    {
        return (left, leftRow, right, rightRow) -> {
            for (int i = 0; i < members.size(); i++) {
                int comparison = members.get(i).compare(((StructArray) left).members().get(i), leftRow, ((StructArray) right).members().get(i), rightRow, nullsLeast);
                if (comparison != 0) {
                    return comparison;
                }
            }
            return 0;
        };
    }

    private static FlatArray values(ColumnArray array)
    {
        return switch (array) {
            case FlatArray flat -> flat;
            case DictionaryArray coded -> coded.dictionary();
            case ConstantArray constant -> constant.value();
        };
    }

    private static int slot(ColumnArray array, int row)
    {
        return switch (array) {
            case FlatArray _ -> row;
            case DictionaryArray coded -> coded.codes()[row];
            case ConstantArray _ -> 0;
        };
    }
}
