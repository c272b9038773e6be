package io.qfc.metastore.store;

import io.qfc.metastore.error.MetastoreException;

import java.util.Collection;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Gatherers;
import java.util.stream.Stream;

/// Overlaps requests to a store, whose time is mostly spent waiting. The first failure cancels the
/// other requests, and is thrown only once they have ended.
public final class Parallel
{
    /// Enough to hide an object store's latency, and few enough to leave its client's connections to queries.
    public static final int MAX_REQUESTS = 16;

    private Parallel() {}

    /// The results in the order of `inputs`. At most [#MAX_REQUESTS] are made ahead of the consumer.
    public static <T, R> Stream<R> map(Stream<T> inputs, Function<T, R> request)
    {
        return inputs.map(Parallel::unlessInterrupted).gather(Gatherers.mapConcurrent(MAX_REQUESTS, request));
    }

    public static <T> void forEach(Collection<T> inputs, Consumer<T> request)
    {
        if (inputs.size() <= 1) {
            inputs.forEach(request);
            return;
        }
        Stream<T> finished = map(inputs.stream(), input -> {
            request.accept(input);
            return input;
        });
        finished.forEach(_ -> {});
    }

    /// The requests run on threads of their own, which would not notice that their caller was cancelled.
    private static <T> T unlessInterrupted(T input)
    {
        if (Thread.currentThread().isInterrupted()) {
            throw new MetastoreException.Conflict("Interrupted while waiting for storage");
        }
        return input;
    }
}
