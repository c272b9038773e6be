package io.qfc.format.statistics;

import com.google.common.primitives.Longs;
import io.qfc.format.array.BinaryArray;
import io.qfc.format.array.BinaryOrder;
import io.qfc.format.array.ColumnArray;
import io.qfc.format.array.ConstantArray;
import io.qfc.format.array.DictionaryArray;
import io.qfc.format.array.FlatArray;
import io.qfc.format.array.IntegerArray;
import io.qfc.format.array.ListArray;
import io.qfc.format.array.LongTotals;
import io.qfc.format.array.NarrowOrder;
import io.qfc.format.array.RowMask;
import io.qfc.format.array.Scalar;
import io.qfc.format.array.StructArray;
import io.qfc.format.array.ValueOrder;
import io.qfc.format.array.WideArray;
import io.qfc.format.array.WideOrder;
import io.qfc.format.schema.DataType;

import java.math.BigInteger;

import static io.qfc.format.statistics.Statistic.exact;
import static io.qfc.format.statistics.Statistic.unknown;
import static java.util.Objects.requireNonNull;

/// Computes the statistics of an array.
final class ArrayStatistics
{
    private ArrayStatistics() {}

    static ColumnStatistics measure(DataType type, ColumnArray array)
    {
        if (array instanceof ConstantArray constant) {
            return measure(type, constant.value()).repeat(constant.length());
        }
        if (array instanceof DictionaryArray coded && coded.dictionary() instanceof BinaryArray && coded.dictionary().length() < coded.length()) {
            return measureByEntry(type, coded);
        }
        FlatArray flat = array.flatten();
        RowMask present = RowMask.all(flat.length());
        present.retain(flat.validity());
        ColumnStatistics nulls = ColumnStatistics.allNull(flat.nullCount());
        return present.isEmpty() ? nulls : measureValues(type, flat.select(present).flatten()).merge(type, nulls);
    }

    /// Compares each entry that is in use once, however many rows use it.
    private static ColumnStatistics measureByEntry(DataType type, DictionaryArray array)
    {
        BinaryArray dictionary = (BinaryArray) array.dictionary();
        int[] uses = new int[dictionary.length()];
        for (int code : array.codes()) {
            uses[code]++;
        }
        RowMask used = RowMask.all(uses.length);
        used.retainIf(code -> uses[code] > 0);
        long nullCount = 0;
        long valueBytes = 0;
        for (int code : used.toRows()) {
            if (dictionary.isNull(code)) {
                nullCount += uses[code];
            }
            else {
                valueBytes += (long) uses[code] * dictionary.valueLength(code);
            }
        }
        ColumnStatistics entries = measure(type, dictionary.select(used));
        return new ColumnStatistics(array.length(), exact(nullCount), exact(0L), entries.min(), entries.max(), entries.sum(), exact(valueBytes));
    }

    /// Measures an array that has rows and no nulls.
    private static ColumnStatistics measureValues(DataType type, FlatArray values)
    {
        Statistic<Long> valueBytes = switch (values) {
            case BinaryArray binary -> exact((long) binary.offsets()[binary.length()] - binary.offsets()[0]);
            case ListArray _, StructArray _ -> exact(values.valueBytes(0, values.length()));
            case IntegerArray _, WideArray _ -> unknown();
        };
        ColumnStatistics counts = new ColumnStatistics(values.length(), exact(0L), exact(0L), unknown(), unknown(), unknown(), valueBytes);
        return switch (ValueOrder.of(type).orElse(null)) {
            case null -> counts;
            case NarrowOrder order -> measureNarrow(type, order, (IntegerArray) values);
            case WideOrder order -> measureWide(type, order, (WideArray) values);
            case BinaryOrder order -> {
                BinaryArray binary = (BinaryArray) values;
                Extremes rows = order == BinaryOrder.BYTES ? Extremes.ofBytes(binary) : Extremes.of(order, values);
                yield counts.withBounds(StringBounds.lower(type, binary.get(rows.minRow())), StringBounds.upper(type, binary.get(rows.maxRow())));
            }
        };
    }

    private static ColumnStatistics measureNarrow(DataType type, NarrowOrder order, IntegerArray array)
    {
        if (order != NarrowOrder.SIGNED) {
            return measureByKey(order, array.toLongs());
        }
        LongTotals totals = LongTotals.of(array);
        return new ColumnStatistics(array.length(), exact(0L), exact(0L), exact(Scalar.of(totals.min())), exact(Scalar.of(totals.max())), hasSum(type) ? exact(totals.sum()) : unknown(), unknown());
    }

    private static ColumnStatistics measureByKey(NarrowOrder order, long[] values)
    {
        long nanCount = 0;
        long minKey = Long.MAX_VALUE;
        long maxKey = Long.MIN_VALUE;
        long min = 0;
        long max = 0;
        for (long value : values) {
            long key = order.key(value);
            if (key == NarrowOrder.NAN_KEY) {
                nanCount++;
                continue;
            }
            if (key < minKey || (key == minKey && value < min)) {
                minKey = key;
                min = value;
            }
            if (key > maxKey || (key == maxKey && value > max)) {
                maxKey = key;
                max = value;
            }
        }
        ColumnStatistics counts = new ColumnStatistics(values.length, exact(0L), exact(nanCount), unknown(), unknown(), unknown(), unknown());
        return nanCount == values.length ? counts : counts.withBounds(exact(Scalar.of(min)), exact(Scalar.of(max)));
    }

    private static ColumnStatistics measureWide(DataType type, WideOrder order, WideArray values)
    {
        Extremes rows = Extremes.of(order, values);
        return new ColumnStatistics(
                values.length(),
                exact(0L),
                exact(0L),
                exact(requireNonNull(values.scalar(rows.minRow()))),
                exact(requireNonNull(values.scalar(rows.maxRow()))),
                hasSum(type) ? exact(sumWide(values)) : unknown(),
                unknown());
    }

    private static BigInteger sumWide(WideArray values)
    {
        long[] quarterSums = new long[4];
        for (int row = 0; row < values.length(); row++) {
            quarterSums[0] += values.high(row) >> Integer.SIZE;
            quarterSums[1] += values.high(row) & 0xFFFF_FFFFL;
            quarterSums[2] += values.low(row) >>> Integer.SIZE;
            quarterSums[3] += values.low(row) & 0xFFFF_FFFFL;
        }
        BigInteger sum = BigInteger.ZERO;
        for (long quarter : quarterSums) {
            sum = sum.shiftLeft(Integer.SIZE).add(BigInteger.valueOf(quarter));
        }
        return sum;
    }

    private static boolean hasSum(DataType type)
    {
        return switch (type) {
            case DataType.Primitive.INT8, DataType.Primitive.INT16, DataType.Primitive.INT32, DataType.Primitive.INT64 -> true;
            case DataType.Decimal _ -> true;
            default -> false;
        };
    }

    private record Extremes(int minRow, int maxRow)
    {
        static Extremes of(ValueOrder order, FlatArray values)
        {
            int minRow = 0;
            int maxRow = 0;
            for (int row = 1; row < values.length(); row++) {
                if (order.compare(values, row, values, minRow) < 0) {
                    minRow = row;
                }
                else if (order.compare(values, row, values, maxRow) > 0) {
                    maxRow = row;
                }
            }
            return new Extremes(minRow, maxRow);
        }

        /// Compares in full only the rows that share the least or the greatest prefix.
        static Extremes ofBytes(BinaryArray values)
        {
            long[] prefixes = BinaryOrder.prefixes(values);
            LongTotals totals = LongTotals.of(prefixes, 0, prefixes.length);
            return new Extremes(extreme(values, prefixes, totals.min(), -1), extreme(values, prefixes, totals.max(), 1));
        }

        private static int extreme(BinaryArray values, long[] prefixes, long prefix, int sign)
        {
            int best = Longs.indexOf(prefixes, prefix);
            if (BinaryOrder.isPartial(prefix)) {
                for (int row = best + 1; row < prefixes.length; row++) {
                    if (prefixes[row] == prefix && sign * BinaryOrder.BYTES.compare(values, row, values, best) > 0) {
                        best = row;
                    }
                }
            }
            return best;
        }
    }
}
