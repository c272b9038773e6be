package io.qfc.format.encoding;

import java.util.HashMap;
import java.util.Map;
import java.util.function.Supplier;

/// What encodings remember from one chunk to the next, for one place in a column's cascade.
/// Hints affect only the speed and size of encoding; every chunk can be read alone.
final class Hints
{
    interface Hint
    {
        long retainedBytes();
    }

    private record Place(int encodingId, int child) {}

    private final Map<Place, Hints> children = new HashMap<>();
    private final Map<Class<?>, Hint> hints = new HashMap<>();

    Hints child(int encodingId, int child)
    {
        return children.computeIfAbsent(new Place(encodingId, child), _ -> new Hints());
    }

    <T extends Hint> T get(Class<T> kind, Supplier<T> initial)
    {
        return kind.cast(hints.computeIfAbsent(kind, _ -> initial.get()));
    }

    long retainedBytes()
    {
        return hints.values().stream().mapToLong(Hint::retainedBytes).sum() + children.values().stream().mapToLong(Hints::retainedBytes).sum();
    }
}
