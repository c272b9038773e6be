package io.qfc.format.layout;

import com.google.common.base.Throwables;
import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import com.google.common.primitives.Ints;
import com.google.common.util.concurrent.UncheckedExecutionException;

import java.util.concurrent.ExecutionException;
import java.util.function.Supplier;
import java.util.function.ToLongFunction;

import static java.util.Objects.requireNonNull;

/// What all the range scans of one file decode once, such as dictionaries and zone maps.
/// Thread-safe, and bounded in bytes.
public final class SharedValues
{
    private static final long MAX_BYTES = 32 << 20;

    private final Cache<Layout, Weighed> values = CacheBuilder.newBuilder()
            .concurrencyLevel(1)
            .maximumWeight(MAX_BYTES)
            .<Layout, Weighed>weigher((_, weighed) -> Ints.saturatedCast(weighed.bytes()))
            .build();

    /// The one value that belongs to `owner`.
    <T> T get(Layout owner, Class<T> type, Supplier<T> loader, ToLongFunction<T> size)
    {
        try {
            Weighed weighed = values.get(owner, () -> {
                T value = loader.get();
                return new Weighed(value, size.applyAsLong(value));
            });
            return type.cast(weighed.value());
        }
        catch (ExecutionException | UncheckedExecutionException e) {
            Throwables.throwIfUnchecked(requireNonNull(e.getCause()));
            throw new IllegalStateException(e);
        }
    }

    private record Weighed(Object value, long bytes) {}
}
