package io.qfc.format.array;

import io.qfc.format.schema.PhysicalType;
import org.jspecify.annotations.Nullable;

/// Values of one, two, four or eight bytes.
public abstract sealed class IntegerArray
        extends FlatArray
        permits ByteArray,
                IntArray,
                LongArray,
                ShortArray
{
    IntegerArray(int length, long @Nullable [] validity)
    {
        super(length, validity);
    }

    /// Narrows `values` to `type`; for [PhysicalType#LONG] it wraps them.
    public static IntegerArray of(PhysicalType type, long[] values, long @Nullable [] validity)
    {
        return switch (type) {
            case LONG -> new LongArray(values, validity);
            case INT -> {
                int[] ints = new int[values.length];
                for (int i = 0; i < values.length; i++) {
                    ints[i] = (int) values[i];
                }
                yield new IntArray(ints, validity);
            }
            case SHORT -> {
                short[] shorts = new short[values.length];
                for (int i = 0; i < values.length; i++) {
                    shorts[i] = (short) values[i];
                }
                yield new ShortArray(shorts, validity);
            }
            case BYTE -> {
                byte[] bytes = new byte[values.length];
                for (int i = 0; i < values.length; i++) {
                    bytes[i] = (byte) values[i];
                }
                yield new ByteArray(bytes, validity);
            }
            case WIDE, BINARY, LIST, STRUCT -> throw new IllegalArgumentException(type + " is not an integer type");
        };
    }

    /// The row's slot, sign-extended.
    public abstract long get(int row);

    /// Every slot, sign-extended. The result may be this array's own buffer.
    public abstract long[] toLongs();

    @Override
    public final @Nullable Scalar scalar(int row)
    {
        return isNull(row) ? null : Scalar.of(get(row));
    }

    /// The primitive array of values, for [System#arraycopy].
    abstract Object buffer();
}
