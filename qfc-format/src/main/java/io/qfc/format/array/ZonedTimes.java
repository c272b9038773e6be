package io.qfc.format.array;

/// How a timestamp or a time with a zone is packed into 64 bits. It is Trino's packing, and part of the stored form.
public final class ZonedTimes
{
    private static final int ZONE_BITS = 12;
    private static final int OFFSET_BITS = 11;

    /// The number of zone keys that there can be.
    public static final int ZONE_COUNT = 1 << ZONE_BITS;
    /// How far from 1970 a timestamp with a zone reaches, which is about 71,000 years either way.
    public static final long MIN_MILLIS = Long.MIN_VALUE >> ZONE_BITS;
    public static final long MAX_MILLIS = Long.MAX_VALUE >> ZONE_BITS;
    public static final int UTC = 0;

    private ZonedTimes() {}

    /// Milliseconds past the reach of the type wrap around.
    public static long packTimestamp(long utcMillis, int zone)
    {
        return utcMillis << ZONE_BITS | zone;
    }

    public static long utcMillis(long timestamp)
    {
        return timestamp >> ZONE_BITS;
    }

    public static int zone(long timestamp)
    {
        return (int) (timestamp & (ZONE_COUNT - 1));
    }

    /// The same instant in another zone.
    public static long withZone(long timestamp, int zone)
    {
        return packTimestamp(utcMillis(timestamp), zone);
    }

    /// A time of day with an offset of zero.
    public static long packUtcTime(long nanos)
    {
        return nanos << OFFSET_BITS;
    }

    /// The nanoseconds since midnight on the time's own clock.
    public static long localNanos(long time)
    {
        return time >> OFFSET_BITS;
    }

    public static int offsetMinutes(long time)
    {
        return (int) (time << -OFFSET_BITS >> -OFFSET_BITS);
    }
}
