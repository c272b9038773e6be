package io.qfc.format.array;

/// Orders values of two longs by mapping each to a signed high key and an unsigned low key.
public enum WideOrder
        implements ValueOrder
{
    SIGNED,
    NETWORK_BYTES,
    ZONED_TIMESTAMP,
    ZONED_TIME;

    private static final long PICOSECONDS_PER_MINUTE = 60_000_000_000_000L;
    private static final long PICOSECONDS_PER_DAY = 24 * 60 * PICOSECONDS_PER_MINUTE;

    public long highKey(long high, long low)
    {
        return switch (this) {
            case SIGNED -> high;
            case NETWORK_BYTES -> Long.reverseBytes(high) ^ Long.MIN_VALUE;
            case ZONED_TIMESTAMP -> ZonedTimes.utcMillis(high);
            case ZONED_TIME -> Math.floorMod(high - low * PICOSECONDS_PER_MINUTE, PICOSECONDS_PER_DAY);
        };
    }

    public long lowKey(long low)
    {
        return switch (this) {
            case SIGNED, ZONED_TIMESTAMP -> low;
            case NETWORK_BYTES -> Long.reverseBytes(low);
            case ZONED_TIME -> 0;
        };
    }

    public int compare(long leftHigh, long leftLow, long rightHigh, long rightLow)
    {
        int byHigh = Long.compare(highKey(leftHigh, leftLow), highKey(rightHigh, rightLow));
        return byHigh != 0 ? byHigh : Long.compareUnsigned(lowKey(leftLow), lowKey(rightLow));
    }

    @Override
    public int compare(Scalar left, Scalar right)
    {
        Scalar.Wide first = (Scalar.Wide) left;
        Scalar.Wide second = (Scalar.Wide) right;
        return compare(first.high(), first.low(), second.high(), second.low());
    }

    @Override
    public int compare(FlatArray left, int leftRow, FlatArray right, int rightRow)
    {
        WideArray first = (WideArray) left;
        WideArray second = (WideArray) right;
        return compare(first.high(leftRow), first.low(leftRow), second.high(rightRow), second.low(rightRow));
    }
}
