package io.qfc.plugin.memory;

import com.google.common.annotations.VisibleForTesting;
import io.airlift.log.Logger;
import io.airlift.units.DataSize;
import jakarta.annotation.PreDestroy;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.LongFunction;

import static io.airlift.units.DataSize.succinctBytes;
import static java.util.Objects.requireNonNull;

/// One catalog's claim on the [ServerMemory]. Thread-safe.
public final class CatalogMemory
{
    private static final Logger log = Logger.get(CatalogMemory.class);

    private final ServerMemory server;
    private final String catalogName;
    private final Consumer<String> warnings;
    private final List<Runnable> releaseActions = new ArrayList<>();
    private long reservedBytes;
    private boolean headroomWarned;

    public CatalogMemory(ServerMemory server, String catalogName)
    {
        this(server, catalogName, warning -> log.warn("%s", warning));
    }

    @VisibleForTesting
    CatalogMemory(ServerMemory server, String catalogName, Consumer<String> warnings)
    {
        this.server = requireNonNull(server, "server is null");
        this.catalogName = requireNonNull(catalogName, "catalogName is null");
        this.warnings = requireNonNull(warnings, "warnings is null");
    }

    /// The server's pool for a use or, if the catalog sets a size, one of its own.
    ///
    /// @param create makes a pool of so many bytes
    public synchronized <T> T pool(MemoryUse use, Optional<DataSize> configured, LongFunction<T> create)
    {
        T pool = configured.isPresent() ? configuredPool(use, configured.orElseThrow(), create) : server.sharedPool(use, create);
        if (!headroomWarned && server.exceedsDefaultHeadroom()) {
            headroomWarned = true;
            warnings.accept("With catalog %s, qfc may hold %s of the heap of %s outside queries. Set memory.heap-headroom-per-node higher than that.".formatted(
                    catalogName,
                    succinctBytes(server.totalBytes()),
                    succinctBytes(server.heapBytes())));
        }
        return pool;
    }

    private <T> T configuredPool(MemoryUse use, DataSize size, LongFunction<T> create)
    {
        long granted = server.reserve(size.toBytes());
        if (granted < size.toBytes()) {
            // Other sizes may have taken all that there was, and the shared pool then serves better than what is left.
            boolean shares = granted < use.sharedBytes(server.heapBytes());
            warnings.accept("%s of catalog %s is %s, which does not fit a heap of %s beside the other sizes that are set. %s".formatted(
                    use.property(),
                    catalogName,
                    size,
                    succinctBytes(server.heapBytes()),
                    shares ? "The catalog uses the memory that all catalogs share instead." : "It is lowered to %s.".formatted(succinctBytes(granted))));
            if (shares) {
                server.release(granted);
                return server.sharedPool(use, create);
            }
        }
        reservedBytes += granted;
        return create.apply(granted);
    }

    /// Registers what removes this catalog's entries from a pool that may outlive it.
    public synchronized void onRelease(Runnable action)
    {
        releaseActions.add(action);
    }

    /// Gives everything back, once the catalog has stopped or has failed to start.
    @PreDestroy
    public synchronized void release()
    {
        releaseActions.forEach(Runnable::run);
        releaseActions.clear();
        server.release(reservedBytes);
        reservedBytes = 0;
    }
}
