package io.qfc.format.encoding;

import io.qfc.format.array.FlatArray;
import io.qfc.format.array.IntegerArray;
import io.qfc.format.schema.DataType;

import java.util.Arrays;

import static io.qfc.format.bytes.CorruptDataException.corrupt;

/// Presents any stored array of integers, such as a constant or an extension's, as [EncodedIntegers].
final class DecodedIntegers
        extends EncodedIntegers
{
    private final EncodedArray array;

    DecodedIntegers(DataType type, EncodedArray array)
    {
        super(type, array.length());
        this.array = array;
    }

    @Override
    void read(int offset, int count, int[] target)
    {
        if (count > 0 && isRun(offset, count)) {
            Arrays.fill(target, 0, count, (int) get(offset));
            return;
        }
        IntegerArray values = flat(offset, count);
        for (int i = 0; i < count; i++) {
            target[i] = (int) values.get(i);
        }
    }

    @Override
    void read(int offset, int count, long[] target)
    {
        if (count > 0 && isRun(offset, count)) {
            Arrays.fill(target, 0, count, get(offset));
            return;
        }
        System.arraycopy(flat(offset, count).toLongs(), 0, target, 0, count);
    }

    @Override
    long get(int row)
    {
        return flat(row, 1).get(0);
    }

    @Override
    boolean isRun(int offset, int count)
    {
        return array instanceof ConstantEncoding.Repeated;
    }

    private IntegerArray flat(int offset, int count)
    {
        FlatArray values = array.decode(offset, count).flatten();
        if (values.nullCount() > 0) {
            throw corrupt("a null is stored where an encoding needs a number");
        }
        return (IntegerArray) values;
    }

    @Override
    public String describe()
    {
        return array.describe();
    }

    @Override
    long partBytes()
    {
        return array.retainedBytes();
    }
}
