package io.qfc.format.array;

/// Orders values of up to eight bytes by mapping each to a signed key.
public enum NarrowOrder
        implements ValueOrder
{
    SIGNED,
    FLOAT32,
    FLOAT64,
    ZONED_TIMESTAMP,
    ZONED_TIME;

    /// The key of every NaN, above that of positive infinity.
    public static final long NAN_KEY = Long.MAX_VALUE;

    private static final long NANOSECONDS_PER_MINUTE = 60_000_000_000L;
    private static final long NANOSECONDS_PER_DAY = 24 * 60 * NANOSECONDS_PER_MINUTE;
    private static final long FLOAT32_INFINITY = 0x7F80_0000L;
    private static final long FLOAT64_INFINITY = 0x7FF0_0000_0000_0000L;

    /// Keys are equal exactly when the values are, and ordered as the values are.
    public long key(long value)
    {
        return switch (this) {
            case SIGNED -> value;
            case FLOAT32 -> floatKey(value, value & Integer.MAX_VALUE, FLOAT32_INFINITY);
            case FLOAT64 -> floatKey(value, value & Long.MAX_VALUE, FLOAT64_INFINITY);
            case ZONED_TIMESTAMP -> ZonedTimes.utcMillis(value);
            case ZONED_TIME -> Math.floorMod(ZonedTimes.localNanos(value) - ZonedTimes.offsetMinutes(value) * NANOSECONDS_PER_MINUTE, NANOSECONDS_PER_DAY);
        };
    }

    /// The key of every slot. The result may be the array's own buffer.
    public long[] keys(IntegerArray array)
    {
        long[] values = array.toLongs();
        if (this == SIGNED) {
            return values;
        }
        long[] keys = new long[values.length];
        if (this == FLOAT64) {
            // A loop of its own, so that it can be vectorised
            for (int i = 0; i < values.length; i++) {
                keys[i] = floatKey(values[i], values[i] & Long.MAX_VALUE, FLOAT64_INFINITY);
            }
            return keys;
        }
        for (int i = 0; i < values.length; i++) {
            keys[i] = key(values[i]);
        }
        return keys;
    }

    /// Whether the key `challenger` is strictly better than `holder` as a maximum or a minimum. Either prefers any number to NaN.
    public boolean prefers(long challenger, long holder, boolean maximum)
    {
        boolean eitherIsNaN = hasNaN() && Math.max(challenger, holder) == NAN_KEY;
        return maximum && !eitherIsNaN ? challenger > holder : challenger < holder;
    }

    private static long floatKey(long bits, long magnitude, long infinity)
    {
        long sign = bits >> 63;
        // All ones for NaN
        long isNaN = (infinity - magnitude) >> 63;
        return (((magnitude ^ sign) - sign) & ~isNaN) | (NAN_KEY & isNaN);
    }

    @Override
    public int compare(Scalar left, Scalar right)
    {
        return Long.compare(key(((Scalar.Narrow) left).value()), key(((Scalar.Narrow) right).value()));
    }

    @Override
    public int compare(FlatArray left, int leftRow, FlatArray right, int rightRow)
    {
        return Long.compare(key(((IntegerArray) left).get(leftRow)), key(((IntegerArray) right).get(rightRow)));
    }

    @Override
    public boolean hasNaN()
    {
        return this == FLOAT32 || this == FLOAT64;
    }

    @Override
    public boolean isNaN(Scalar value)
    {
        return hasNaN() && key(((Scalar.Narrow) value).value()) == NAN_KEY;
    }
}
