package io.qfc.format.encoding;

import io.airlift.slice.Slice;
import io.qfc.format.bytes.ByteWriter;

import java.util.function.Consumer;

import static java.lang.Math.toIntExact;

/// Bytes that have been measured but not yet written.
///
/// @param bytes how many `writer` writes
/// @param decodeNanos roughly how long decoding all rows takes, beyond the time to copy the result
public record Proposal(long bytes, double decodeNanos, Consumer<ByteWriter> writer)
{
    public static Proposal of(Slice bytes, double decodeNanos)
    {
        return new Proposal(bytes.length(), decodeNanos, output -> output.writeSlice(bytes));
    }

    public static Proposal ofVarint(long value, double decodeNanos)
    {
        return new Proposal(ByteWriter.varintBytes(value), decodeNanos, output -> output.writeVarint(value));
    }

    /// These bytes followed by those of `next`.
    public Proposal then(Proposal next)
    {
        return new Proposal(bytes + next.bytes, decodeNanos + next.decodeNanos, writer.andThen(next.writer));
    }

    Slice write()
    {
        ByteWriter output = new ByteWriter(toIntExact(bytes));
        writer.accept(output);
        return output.toSlice();
    }
}
