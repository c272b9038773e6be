package io.qfc.format.summary;

import io.airlift.slice.Slice;
import io.qfc.format.array.Scalar;
import io.qfc.format.bytes.ByteReader;
import io.qfc.format.bytes.ByteWriter;
import io.qfc.format.bytes.CorruptDataException;
import io.qfc.format.bytes.FormatException;
import io.qfc.format.schema.DataType;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.function.Supplier;

import static com.google.common.base.Preconditions.checkArgument;
import static io.qfc.format.bytes.CorruptDataException.corrupt;

/// Reads, writes and checks the single values that bodies are made of.
final class StateValues
{
    private static final int SCALAR_BYTES = 32;

    private StateValues() {}

    static Scalar toScalar(double value)
    {
        return Scalar.of(Double.doubleToRawLongBits(value));
    }

    static void checkFinite(double value)
    {
        if (!Double.isFinite(value)) {
            throw new IllegalArgumentException("a value must be finite, but is " + value);
        }
    }

    static void checkFraction(double fraction)
    {
        checkArgument(fraction >= 0 && fraction <= 1, "a quantile must be from 0 to 1, but is %s", fraction);
    }

    static void checkRankable(double value)
    {
        checkArgument(!Double.isNaN(value), "NaN has no rank");
    }

    static void expect(boolean condition, String fault)
    {
        if (!condition) {
            throw corrupt("%s", fault);
        }
    }

    /// Runs a library's reader, which may report damage with any exception.
    static <T> T readWithLibrary(String what, Supplier<T> reader)
    {
        try {
            return reader.get();
        }
        catch (FormatException e) {
            throw e;
        }
        catch (RuntimeException e) {
            throw new CorruptDataException(what + " is malformed", e);
        }
    }

    static void writeDouble(ByteWriter output, double value)
    {
        output.writeLong(Double.doubleToRawLongBits(value));
    }

    static double readDouble(ByteReader input)
    {
        return Double.longBitsToDouble(input.readLong());
    }

    static double readFinite(ByteReader input)
    {
        double value = readDouble(input);
        expect(Double.isFinite(value), "a number is not finite");
        return value;
    }

    /// `scalar := i64 (narrow types) | i64 high, u64 low (wide types) | blob (text and binary)`
    static void writeScalar(ByteWriter output, Scalar value)
    {
        switch (value) {
            case Scalar.Narrow(long bits) -> output.writeLong(bits);
            case Scalar.Wide(long high, long low) -> {
                output.writeLong(high);
                output.writeLong(low);
            }
            case Scalar.Bytes(Slice bytes) -> output.writeBlob(bytes);
        }
    }

    static Scalar readScalar(ByteReader input, DataType type)
    {
        return switch (type.physicalType()) {
            case BYTE -> readNarrow(input, Byte.SIZE);
            case SHORT -> readNarrow(input, Short.SIZE);
            case INT -> readNarrow(input, Integer.SIZE);
            case LONG -> Scalar.of(input.readLong());
            case WIDE -> {
                Scalar.Wide value = new Scalar.Wide(input.readLong(), input.readLong());
                expect(!(type instanceof DataType.Decimal decimal) || fits(value.toBigInteger(), decimal), "a decimal has too many digits");
                yield value;
            }
            case BINARY -> Scalar.of(input.readBlob().copy());
            case LIST, STRUCT -> throw new IllegalArgumentException(type + " is not scalar");
        };
    }

    private static Scalar readNarrow(ByteReader input, int bits)
    {
        long value = input.readLong();
        expect(value >> (bits - 1) == value >> (Long.SIZE - 1), "a value is too wide for its type");
        return Scalar.of(value);
    }

    static boolean fits(BigInteger unscaled, DataType.Decimal type)
    {
        return new BigDecimal(unscaled).precision() <= type.precision();
    }

    /// The same value, sharing no buffer with the caller.
    static Scalar detach(Scalar value)
    {
        return value instanceof Scalar.Bytes(Slice bytes) ? Scalar.of(bytes.copy()) : value;
    }

    static long scalarBytes(Scalar value)
    {
        return SCALAR_BYTES + (value instanceof Scalar.Bytes(Slice bytes) ? bytes.getRetainedSize() : 0);
    }
}
