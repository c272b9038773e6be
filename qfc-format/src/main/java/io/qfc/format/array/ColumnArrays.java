package io.qfc.format.array;

import com.google.common.collect.Lists;
import io.airlift.slice.Slice;
import io.qfc.format.schema.DataType;
import io.qfc.format.schema.PhysicalType;
import org.jspecify.annotations.Nullable;

import java.io.ByteArrayOutputStream;
import java.util.List;
import java.util.function.Function;

/// Makes arrays from scalars and from other arrays.
public final class ColumnArrays
{
    private ColumnArrays() {}

    /// An array of a scalar type. Not for hot paths.
    public static FlatArray of(PhysicalType type, List<? extends @Nullable Scalar> values)
    {
        int length = values.size();
        long[] present = new long[Bitmaps.wordCount(length)];
        long[] longs = new long[type == PhysicalType.WIDE ? 2 * length : length];
        int[] offsets = new int[length + 1];
        ByteArrayOutputStream data = new ByteArrayOutputStream();
        for (int row = 0; row < length; row++) {
            Scalar value = values.get(row);
            if (value != null) {
                Bitmaps.set(present, row);
                switch (value) {
                    case Scalar.Narrow(long narrow) -> longs[row] = narrow;
                    case Scalar.Wide(long high, long low) -> {
                        longs[2 * row] = high;
                        longs[2 * row + 1] = low;
                    }
                    case Scalar.Bytes(Slice bytes) -> data.writeBytes(bytes.getBytes());
                }
            }
            offsets[row + 1] = data.size();
        }
        long[] validity = Bitmaps.nullIfFull(present, length);
        return switch (type) {
            case WIDE -> new WideArray(longs, validity);
            case BINARY -> new BinaryArray(data.toByteArray(), offsets, validity);
            default -> IntegerArray.of(type, longs, validity);
        };
    }

    /// `length` rows of one value. A null may be of any type.
    public static ConstantArray constant(DataType type, @Nullable Scalar value, int length)
    {
        return new ConstantArray(value == null ? nulls(type, 1) : of(type.physicalType(), List.of(value)), length);
    }

    /// `length` null rows of any type.
    public static FlatArray nulls(DataType type, int length)
    {
        long[] validity = length == 0 ? null : new long[Bitmaps.wordCount(length)];
        return switch (type.physicalType()) {
            case BYTE, SHORT, INT, LONG -> IntegerArray.of(type.physicalType(), new long[length], validity);
            case WIDE -> new WideArray(new long[2 * length], validity);
            case BINARY -> new BinaryArray(new byte[0], new int[length + 1], validity);
            case LIST -> new ListArray(new int[length + 1], nulls(type.children().getFirst(), 0), validity);
            case STRUCT -> new StructArray(length, Lists.transform(type.children(), member -> nulls(member, length)), validity);
        };
    }

    /// One member of an array of structs.
    public static ColumnArray member(ColumnArray structs, int member)
    {
        return mapValues(structs, flat -> ((StructArray) flat).members().get(member));
    }

    /// Applies a row-by-row `function` once for each stored value, so dictionaries and constants stay so.
    public static ColumnArray mapValues(ColumnArray array, Function<FlatArray, ColumnArray> function)
    {
        return switch (array) {
            case FlatArray flat -> function.apply(flat);
            case DictionaryArray coded -> new DictionaryArray(coded.codes(), function.apply(coded.dictionary()).flatten());
            case ConstantArray constant -> new ConstantArray(function.apply(constant.value()).flatten(), constant.length());
        };
    }

    /// Joins one or more arrays of the same type end to end. Arrays over one dictionary keep it.
    public static ColumnArray concat(List<? extends ColumnArray> arrays)
    {
        return ArrayConcatenation.concat(arrays);
    }
}
