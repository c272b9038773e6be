package io.qfc.format.encoding;

import io.qfc.format.schema.DataType;
import org.jspecify.annotations.Nullable;

import java.util.Arrays;

import static io.airlift.slice.SizeOf.sizeOf;
import static io.qfc.format.bytes.CorruptDataException.corrupt;

/// Reads the [AlpEncoding], as raw bits. Digits are converted in the caller's buffer and then patched.
final class AlpFloats
        extends EncodedIntegers
{
    private final AlpScale scale;
    private final EncodedIntegers digits;
    private final EncodedIntegers storedRows;
    private final EncodedIntegers exceptions;
    private int @Nullable [] exceptionRows;

    AlpFloats(DataType type, AlpScale scale, EncodedIntegers digits, EncodedIntegers storedRows, EncodedIntegers exceptions)
    {
        super(type, digits.length());
        this.scale = scale;
        this.digits = digits;
        this.storedRows = storedRows;
        this.exceptions = exceptions;
    }

    @Override
    void read(int offset, int count, int[] target)
    {
        digits.read(offset, count, target);
        scale.toBits(target, count);
        int[] rows = exceptionRows();
        int first = exceptionsBefore(offset);
        int patches = exceptionsBefore(offset + count) - first;
        int[] bits = exceptions.borrowInts(first, patches);
        for (int i = 0; i < patches; i++) {
            target[rows[first + i] - offset] = bits[i];
        }
    }

    @Override
    void read(int offset, int count, long[] target)
    {
        digits.read(offset, count, target);
        scale.toBits(target, count);
        int[] rows = exceptionRows();
        int first = exceptionsBefore(offset);
        int patches = exceptionsBefore(offset + count) - first;
        long[] bits = exceptions.borrowLongs(first, patches);
        for (int i = 0; i < patches; i++) {
            target[rows[first + i] - offset] = bits[i];
        }
    }

    @Override
    long get(int row)
    {
        int exception = Arrays.binarySearch(exceptionRows(), row);
        return exception >= 0 ? exceptions.get(exception) : scale.toBits(digits.get(row));
    }

    @Override
    boolean isRun(int offset, int count)
    {
        return digits.isRun(offset, count) && exceptionsBefore(offset) == exceptionsBefore(offset + count);
    }

    private int exceptionsBefore(int row)
    {
        int index = Arrays.binarySearch(exceptionRows(), row);
        return index >= 0 ? index : -index - 1;
    }

    private int[] exceptionRows()
    {
        if (exceptionRows == null) {
            int[] rows = storedRows.ints(0, storedRows.length());
            int previous = -1;
            for (int row : rows) {
                if (row <= previous || row >= length()) {
                    throw corrupt("an exception for row %s follows one for row %s among %s rows", row, previous, length());
                }
                previous = row;
            }
            exceptionRows = rows;
        }
        return exceptionRows;
    }

    @Override
    public String describe()
    {
        return EncodingId.ALP.describe(digits);
    }

    @Override
    long partBytes()
    {
        return digits.retainedBytes() + storedRows.retainedBytes() + exceptions.retainedBytes() + sizeOf(exceptionRows);
    }
}
