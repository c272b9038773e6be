package io.qfc.format.expression;

import io.qfc.format.array.FlatArray;
import io.qfc.format.array.IntegerArray;
import io.qfc.format.array.WideArray;
import io.qfc.format.array.ZonedTimes;
import io.qfc.format.schema.DataType;

import java.util.Optional;

/// Finds the bounds of each block of consecutive values, for [RunEvaluator].
final class BlockBounds
{
    static final int BLOCK_ROWS = 128;

    private BlockBounds() {}

    /// Whether the type is one that rows are commonly in order of, and whose raw bits have the order of its values.
    static boolean supports(DataType type)
    {
        return type instanceof DataType.Timestamp || type == DataType.Primitive.DATE || type == DataType.Primitive.INT32 || type == DataType.Primitive.INT64;
    }

    /// A lower and then an upper bound for each block. Empty if the values are in several time zones.
    ///
    /// @param values at least one, and no nulls
    static Optional<FlatArray> of(DataType type, FlatArray values)
    {
        int width = values instanceof WideArray ? 2 : 1;
        long[] words = values instanceof WideArray wide ? wide.values() : ((IntegerArray) values).toLongs();
        long[] bounds = new long[2 * Math.ceilDiv(values.length(), BLOCK_ROWS) * width];
        long differingBits = 0;
        for (int first = 0; first < words.length; first += BLOCK_ROWS * width) {
            int end = Math.min(words.length, first + BLOCK_ROWS * width);
            int target = 2 * first / BLOCK_ROWS;
            differingBits |= width == 1 ? boundNarrow(words, first, end, bounds, target) : boundWide(words, first, end, bounds, target);
        }

        if (type instanceof DataType.Timestamp timestamp && timestamp.zoned() && ZonedTimes.zone(differingBits) != 0) {
            return Optional.empty();
        }
        return Optional.of(width == 2 ? new WideArray(bounds, null) : IntegerArray.of(type.physicalType(), bounds, null));
    }

    /// Returns the bits in which any of the values differs from the array's first.
    private static long boundNarrow(long[] values, int first, int end, long[] bounds, int target)
    {
        long min = Long.MAX_VALUE;
        long max = Long.MIN_VALUE;
        long differingBits = 0;
        for (int index = first; index < end; index++) {
            min = Math.min(min, values[index]);
            max = Math.max(max, values[index]);
            differingBits |= values[index] ^ values[0];
        }
        bounds[target] = min;
        bounds[target + 1] = max;
        return differingBits;
    }

    /// The low word of a timestamp is its finest digits. Zero bounds it below, and the greatest in the block above, which
    /// gives bounds that no row need have but that are valid values.
    private static long boundWide(long[] words, int first, int end, long[] bounds, int target)
    {
        long min = Long.MAX_VALUE;
        long max = Long.MIN_VALUE;
        long maxLow = 0;
        long differingBits = 0;
        for (int index = first; index < end; index += 2) {
            min = Math.min(min, words[index]);
            max = Math.max(max, words[index]);
            maxLow = Math.max(maxLow, words[index + 1]);
            differingBits |= words[index] ^ words[0];
        }
        bounds[target] = min;
        bounds[target + 2] = max;
        bounds[target + 3] = maxLow;
        return differingBits;
    }
}
