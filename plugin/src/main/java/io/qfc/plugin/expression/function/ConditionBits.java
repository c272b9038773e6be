package io.qfc.plugin.expression.function;

import io.qfc.format.array.ByteArray;
import io.qfc.format.array.ColumnArray;
import io.qfc.format.array.DictionaryArray;
import io.qfc.format.array.IntArray;
import io.qfc.format.array.IntegerArray;
import io.qfc.format.array.LongArray;
import io.qfc.format.array.RowMask;
import io.qfc.format.schema.DataType;
import io.qfc.format.schema.PhysicalType;
import io.qfc.format.statistics.ColumnStatistics;
import io.qfc.plugin.plan.ScanExpression;

import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/// The outcomes of several conditions as one `bigint`, with two bits for each. The engine computes an expression once for
/// each dictionary entry or run only if it reads a single column, so this makes a CASE with several conditions cheap.
public record ConditionBits()
        implements ScanFunction
{
    public static final String NAME = "$conditions";
    public static final int MAX_CONDITIONS = 31;

    /// Up to four conditions have so few outcomes that all of them make one dictionary, in which a value is its own code.
    private static final int MAX_CODED_CONDITIONS = 4;
    private static final List<LongArray> DICTIONARIES = IntStream.rangeClosed(0, MAX_CODED_CONDITIONS)
            .mapToObj(conditions -> new LongArray(LongStream.range(0, trueBit(conditions)).toArray(), null))
            .toList();

    static Optional<BoundFunction> bind(ScanExpression.Call call)
    {
        return call.function().equals(NAME) ? Optional.of(new BoundFunction(new ConditionBits(), call.arguments())) : Optional.empty();
    }

    public static long trueBit(int condition)
    {
        return 1L << (2 * condition);
    }

    public static long nullBit(int condition)
    {
        return 2 * trueBit(condition);
    }

    @Override
    public DataType resultType()
    {
        return DataType.Primitive.INT64;
    }

    @Override
    public boolean cannotFail(List<ColumnStatistics> arguments)
    {
        return true;
    }

    @Override
    public ColumnArray apply(List<ColumnArray> arguments)
    {
        long[] bits = new long[arguments.getFirst().length()];
        for (int condition = 0; condition < arguments.size(); condition++) {
            ByteArray outcomes = (ByteArray) arguments.get(condition).flatten();
            byte[] values = outcomes.values();
            for (int row = 0; row < bits.length; row++) {
                bits[row] |= (long) values[row] << (2 * condition);
            }
            if (outcomes.validity() instanceof long[] validity) {
                RowMask nulls = RowMask.all(bits.length);
                RowMask present = nulls.copy();
                present.retain(validity);
                nulls.removeAll(present);
                for (int row : nulls.toRows()) {
                    bits[row] = (bits[row] & ~trueBit(condition)) | nullBit(condition);
                }
            }
        }
        if (arguments.size() > MAX_CODED_CONDITIONS) {
            return new LongArray(bits, null);
        }
        return new DictionaryArray(((IntArray) IntegerArray.of(PhysicalType.INT, bits, null)).values(), DICTIONARIES.get(arguments.size()));
    }
}
