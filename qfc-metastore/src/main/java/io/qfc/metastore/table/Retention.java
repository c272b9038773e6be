package io.qfc.metastore.table;

import io.qfc.metastore.error.MetastoreException;

import java.time.Duration;
import java.time.InstantSource;
import java.util.Locale;

/// How long clean-up leaves things alone.
///
/// @param minimum the least period that the installation allows; it protects running queries
public record Retention(Duration period, Duration minimum)
{
    public Retention
    {
        if (period.isNegative() || period.compareTo(minimum) < 0) {
            throw new MetastoreException.Invalid("Retention specified (%s) is shorter than the minimum retention configured in the system (%s)", describe(period), describe(minimum));
        }
    }

    /// Things from this time or before are old enough.
    public long cutoffMillis(InstantSource clock)
    {
        return clock.millis() - period.toMillis();
    }

    private static String describe(Duration duration)
    {
        return duration.toString().substring("PT".length()).toLowerCase(Locale.ROOT);
    }
}
