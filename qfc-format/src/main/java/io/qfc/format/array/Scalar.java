package io.qfc.format.array;

import io.airlift.slice.Slice;

import java.math.BigInteger;
import java.nio.ByteBuffer;

/// One non-null value of a scalar type, in the raw form that its [io.qfc.format.schema.DataType] describes.
/// Scalars are equal when their bits are; [ValueOrder] compares what they mean.
public sealed interface Scalar
{
    static Narrow of(long value)
    {
        return new Narrow(value);
    }

    static Bytes of(Slice value)
    {
        return new Bytes(value);
    }

    /// A value of up to eight bytes, sign-extended.
    record Narrow(long value)
            implements Scalar {}

    record Wide(long high, long low)
            implements Scalar
    {
        /// The two parts as one integer in two's complement.
        public BigInteger toBigInteger()
        {
            return new BigInteger(ByteBuffer.allocate(2 * Long.BYTES).putLong(high).putLong(low).array());
        }
    }

    record Bytes(Slice value)
            implements Scalar {}
}
