package io.qfc.metastore.store;

import com.google.common.collect.Lists;
import com.google.common.util.concurrent.Striped;
import io.airlift.slice.Slice;
import io.qfc.format.bytes.FormatException;
import io.qfc.format.bytes.UnsupportedFormatException;
import io.qfc.metastore.error.MetastoreException;

import java.io.IOException;
import java.io.OutputStream;
import java.time.InstantSource;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.locks.Lock;
import java.util.function.Supplier;

import static io.qfc.format.bytes.CorruptDataException.corrupt;
import static java.util.Objects.requireNonNull;

/// A [Store] with what one process shares among its users: a clock, a cache of parsed metadata, and
/// commit locks. Its operations report every failure, checked or not, as a [MetastoreException] that names the file.
public final class Warehouse
{
    /// As many as S3 takes in one request.
    private static final int MAX_DELETES_PER_BATCH = 1000;

    private final Store store;
    private final InstantSource clock;
    private final MetadataCache cache;
    private final Striped<Lock> locks = Striped.lazyWeakLock(1024);

    /// @param cacheBytes bounds the estimated size of cached snapshots and manifests
    public Warehouse(Store store, long cacheBytes, InstantSource clock)
    {
        this(store, new MetadataCache(cacheBytes), clock);
    }

    public Warehouse(Store store, MetadataCache cache, InstantSource clock)
    {
        this.store = requireNonNull(store, "store is null");
        this.cache = requireNonNull(cache, "cache is null");
        this.clock = requireNonNull(clock, "clock is null");
    }

    public Store store()
    {
        return store;
    }

    public InstantSource clock()
    {
        return clock;
    }

    /// Spares the threads of one process from racing each other. Correctness does not depend on it.
    public Lock commitLock(String path)
    {
        return locks.get(path);
    }

    public <T> Optional<T> cached(String path, Class<T> type)
    {
        return cache.get(this, path).map(type::cast);
    }

    public void cache(String path, Object value, long retainedBytes)
    {
        cache.put(this, path, value, retainedBytes);
    }

    public Optional<Slice> find(String path)
    {
        return attempt("read", path, () -> store.read(path));
    }

    public Slice read(String path)
    {
        return find(path).orElseThrow(() -> corrupt(path, "it is missing"));
    }

    public boolean exists(String path)
    {
        return attempt("look for", path, () -> store.exists(path));
    }

    public List<Store.Listed> list(String directory)
    {
        return attempt("list", directory, () -> store.list(directory));
    }

    /// Durably writes a file under a fresh name.
    public void write(String path, Slice content)
    {
        checkReadable(content);
        perform("write", path, () -> {
            try (OutputStream out = store.create(path)) {
                out.write(content.byteArray(), content.byteArrayOffset(), content.length());
            }
        });
    }

    public void overwrite(String path, Slice content)
    {
        perform("write", path, () -> store.overwrite(path, content));
    }

    public void sync(String path)
    {
        perform("sync", path, () -> store.sync(path));
    }

    public void deleteAll(List<String> paths)
    {
        for (List<String> batch : Lists.partition(paths, MAX_DELETES_PER_BATCH)) {
            String action = batch.size() == 1 ? "delete" : "delete %s files, among them".formatted(batch.size());
            perform(action, batch.getFirst(), () -> store.deleteAll(batch));
            batch.forEach(path -> cache.remove(this, path));
        }
    }

    public void deleteDirectory(String directory)
    {
        perform("delete", directory, () -> store.deleteDirectory(directory));
    }

    /// Runs a step whose failure only leaves work for a later clean-up, and so must not fail its caller.
    public static void bestEffort(Runnable step)
    {
        try {
            step.run();
        }
        catch (MetastoreException e) {
            System.getLogger(Warehouse.class.getName()).log(System.Logger.Level.DEBUG, "Skipped an optional step", e);
        }
    }

    public static void checkReadable(Slice content)
    {
        if (content.length() > Store.MAX_READ_BYTES) {
            throw new MetastoreException.Invalid("%s bytes of metadata in one file are past the limit of %s", content.length(), Store.MAX_READ_BYTES);
        }
    }

    public MetastoreException corrupt(String path, String problem)
    {
        return new MetastoreException.Corrupt(store.location(path), problem, null);
    }

    /// Runs a parser of the file at `path`.
    public <T> T parse(String path, Supplier<T> parser)
    {
        try {
            return parser.get();
        }
        catch (UnsupportedFormatException e) {
            throw new MetastoreException.NewerVersion(store.location(path), String.valueOf(e.getMessage()), e);
        }
        catch (FormatException | IllegalArgumentException | MetastoreException.Invalid e) {
            throw new MetastoreException.Corrupt(store.location(path), String.valueOf(e.getMessage()), e);
        }
    }

    private void perform(String action, String path, Action call)
    {
        attempt(action, path, () -> {
            call.run();
            return true;
        });
    }

    private <T> T attempt(String action, String path, Query<T> call)
    {
        try {
            return call.get();
        }
        catch (IOException | RuntimeException e) {
            throw new MetastoreException.StorageFailure(action, store.location(path), e);
        }
    }

    private interface Action
    {
        void run()
                throws IOException;
    }

    private interface Query<T>
    {
        T get()
                throws IOException;
    }
}
