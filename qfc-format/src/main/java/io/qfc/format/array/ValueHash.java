package io.qfc.format.array;

import io.airlift.slice.Slice;
import io.airlift.slice.Slices;
import io.airlift.slice.XxHash64;
import io.qfc.format.schema.DataType;
import org.jspecify.annotations.Nullable;

import java.util.Arrays;

/// The 64-bit hash behind blooms, buckets and sketches. It is part of the format and never changes.
///
/// Values that are equal for grouping hash alike. So do equal numbers of different types, and equal
/// times of different precisions, which keeps stored hashes true when a column is widened.
/// Opaque values hash by their bytes.
public final class ValueHash
{
    /// The hash of a null row.
    public static final long NULL = 0x9AE1_6A3B_2F90_404FL;

    private ValueHash() {}

    public static long of(DataType type, @Nullable Scalar value)
    {
        return switch (value) {
            case Scalar.Bytes(Slice bytes) -> XxHash64.hash(bytes);
            case Scalar.Narrow(long integer) when type == DataType.Primitive.INT64 -> NumberHash.mix(integer);
            case null, default -> of(type, ColumnArrays.constant(type, value, 1))[0];
        };
    }

    /// The hash of every row of an array of a scalar type.
    public static long[] of(DataType type, ColumnArray array)
    {
        if (array instanceof DictionaryArray coded && coded.dictionary().length() > coded.length()) {
            return ofFlat(type, coded.flatten());
        }
        return ((LongArray) ColumnArrays.mapValues(array, flat -> new LongArray(ofFlat(type, flat), null)).flatten()).values();
    }

    private static long[] ofFlat(DataType type, FlatArray array)
    {
        long[] hashes = new long[array.length()];
        switch (array) {
            case IntegerArray integers -> hashNarrow(type, integers, hashes);
            case WideArray wide -> hashWide(type, wide, hashes);
            case BinaryArray binary -> {
                Slice data = Slices.wrappedBuffer(binary.data());
                for (int row = 0; row < hashes.length; row++) {
                    hashes[row] = XxHash64.hash(data, binary.offsets()[row], binary.valueLength(row));
                }
            }
            case ListArray _, StructArray _ -> throw new IllegalArgumentException(type + " has no hash");
        }
        if (array.mayHaveNulls()) {
            for (int row = 0; row < hashes.length; row++) {
                hashes[row] = array.isNull(row) ? NULL : hashes[row];
            }
        }
        return hashes;
    }

    private static void hashNarrow(DataType type, IntegerArray array, long[] hashes)
    {
        if (type instanceof DataType.Decimal decimal) {
            long[] values = array.toLongs();
            for (int row = 0; row < hashes.length; row++) {
                hashes[row] = NumberHash.ofDecimal(values[row], decimal.scale());
            }
            return;
        }
        NarrowOrder order = (NarrowOrder) ValueOrder.of(type).orElseThrow();
        switch (order) {
            case FLOAT32 -> Arrays.setAll(hashes, row -> NumberHash.ofDouble(Float.intBitsToFloat((int) array.get(row))));
            case FLOAT64 -> Arrays.setAll(hashes, row -> NumberHash.ofDouble(Double.longBitsToDouble(array.get(row))));
            // in picoseconds, as the wide form is
            case ZONED_TIME -> Arrays.setAll(hashes, row -> NumberHash.mix(order.key(array.get(row)) * 1000));
            case SIGNED, ZONED_TIMESTAMP -> {
                long[] keys = order.keys(array);
                for (int row = 0; row < hashes.length; row++) {
                    hashes[row] = NumberHash.mix(keys[row]);
                }
            }
        }
    }

    private static void hashWide(DataType type, WideArray array, long[] hashes)
    {
        if (type instanceof DataType.Decimal decimal) {
            Arrays.setAll(hashes, row -> NumberHash.ofDecimal(array.high(row), array.low(row), decimal.scale()));
            return;
        }
        WideOrder order = (WideOrder) ValueOrder.of(type).orElseThrow();
        for (int row = 0; row < hashes.length; row++) {
            long high = NumberHash.mix(order.highKey(array.high(row), array.low(row)));
            long low = order.lowKey(array.low(row));
            hashes[row] = low == 0 ? high : NumberHash.mix(high + low);
        }
    }
}
