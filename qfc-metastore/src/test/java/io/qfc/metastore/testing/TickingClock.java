package io.qfc.metastore.testing;

import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.concurrent.atomic.AtomicLong;

/// Advances by a millisecond each time it is read, so that everything has a time of its own.
public final class TickingClock
        implements InstantSource
{
    private final AtomicLong millis = new AtomicLong(Instant.parse("2020-01-01T00:00:00Z").toEpochMilli());

    @Override
    public Instant instant()
    {
        return Instant.ofEpochMilli(millis.incrementAndGet());
    }

    public void advance(Duration duration)
    {
        millis.addAndGet(duration.toMillis());
    }
}
