package io.qfc.format.encoding;

/// What the choice among encodings favours.
public enum EncodingGoal
{
    /// Gives up a little size where that makes decoding faster.
    FAST(0.2),
    /// The fewest bytes once the result has been compressed with zstd.
    SMALL(0.02);

    private final double bytesPerNanosecond;

    EncodingGoal(double bytesPerNanosecond)
    {
        this.bytesPerNanosecond = bytesPerNanosecond;
    }

    /// Size and decoding time as one figure, in bytes.
    double cost(double bytes, double decodeNanos)
    {
        return bytes + decodeNanos * bytesPerNanosecond;
    }
}
