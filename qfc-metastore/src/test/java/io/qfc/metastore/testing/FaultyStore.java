package io.qfc.metastore.testing;

import com.google.common.collect.ImmutableList;
import io.airlift.slice.Slice;
import io.qfc.format.segment.ByteSource;
import io.qfc.metastore.store.Store;
import org.jspecify.annotations.Nullable;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Predicate;

/// Wraps any store to record its operations, to make one of them go wrong, or to let something happen just before one.
public final class FaultyStore
        implements Store
{
    private final Store delegate;
    private final List<Call> calls = new ArrayList<>();
    private final AtomicInteger openStreams = new AtomicInteger();
    private final AtomicLong bytesWritten = new AtomicLong();
    private final AtomicLong filesListed = new AtomicLong();
    private final AtomicReference<@Nullable Interference> interference = new AtomicReference<>();
    private final Queue<IOException> publicationFailures = new ConcurrentLinkedQueue<>();
    private Fault fault = Fault.FAIL_BEFORE;
    private long faultIndex = -1;
    private boolean struck;
    private volatile boolean unchecked;
    private @Nullable Effect<?> delayed;

    public enum Fault
    {
        /// The operation fails and has no effect.
        FAIL_BEFORE(false),
        /// It takes effect, but reports failure.
        FAIL_AFTER(false),
        /// It reports failure; a file that it publishes is visible but not synced.
        FAIL_UNSYNCED(false),
        /// It takes effect; a publication then claims that the name was taken, as after a client's hidden retry.
        CLAIM_TAKEN(false),
        /// The process dies before it: this and all later operations fail.
        STOP_BEFORE(true),
        STOP_AFTER(true),
        STOP_UNSYNCED(true),
        /// The process loses its connection, and the operation takes effect only at [#deliverDelayed].
        STOP_IN_FLIGHT(true);

        private final boolean stops;

        Fault(boolean stops)
        {
            this.stops = stops;
        }
    }

    public record Call(String operation, String path)
    {
        /// One fault for each effect that a fault can have on this call.
        public List<Fault> distinctFaults()
        {
            return switch (operation) {
                case "createIfAbsent" -> List.of(Fault.values());
                case "read", "exists", "list" -> List.of(Fault.FAIL_BEFORE);
                default -> List.of(Fault.FAIL_BEFORE, Fault.FAIL_AFTER, Fault.STOP_AFTER);
            };
        }
    }

    private record Interference(Predicate<Call> when, Runnable action) {}

    private interface Effect<T>
    {
        T apply()
                throws IOException;
    }

    public FaultyStore(Store delegate)
    {
        this.delegate = delegate;
    }

    /// Forgets what has been recorded, and any fault.
    public synchronized void reset()
    {
        calls.clear();
        bytesWritten.set(0);
        filesListed.set(0);
        faultIndex = -1;
        struck = false;
    }

    /// Makes the operation with this index, counted from now and from zero, go wrong.
    public synchronized void inject(Fault fault, long index)
    {
        reset();
        this.fault = fault;
        this.faultIndex = index;
    }

    /// From now on faults are unchecked exceptions, as the clients of GCS and Azure throw.
    public void throwUnchecked()
    {
        unchecked = true;
    }

    /// Makes the next publications throw these, one each, and have no effect.
    public void failPublications(List<IOException> failures)
    {
        publicationFailures.addAll(failures);
    }

    /// Runs `action` once, just before the next call that matches.
    public void before(Predicate<Call> when, Runnable action)
    {
        interference.set(new Interference(when, action));
    }

    public void beforePublishing(Runnable action)
    {
        before(call -> call.operation().equals("createIfAbsent"), action);
    }

    public synchronized void deliverDelayed()
            throws IOException
    {
        if (delayed != null) {
            delayed.apply();
            delayed = null;
        }
    }

    /// Whether the injected fault has been reached.
    public synchronized boolean struck()
    {
        return struck;
    }

    public synchronized List<Call> calls()
    {
        return ImmutableList.copyOf(calls);
    }

    public int openStreams()
    {
        return openStreams.get();
    }

    public long bytesWritten()
    {
        return bytesWritten.get();
    }

    public long filesListed()
    {
        return filesListed.get();
    }

    @Override
    public String location(String path)
    {
        return delegate.location(path);
    }

    @Override
    public Optional<Slice> read(String path)
            throws IOException
    {
        return run("read", path, () -> delegate.read(path));
    }

    @Override
    public boolean exists(String path)
            throws IOException
    {
        return run("exists", path, () -> delegate.exists(path));
    }

    @Override
    public boolean createIfAbsent(String path, Slice content)
            throws IOException
    {
        bytesWritten.addAndGet(content.length());
        Fault due = arrive("createIfAbsent", path);
        IOException failure = publicationFailures.poll();
        if (failure != null) {
            throw failure;
        }
        if ((due == Fault.FAIL_UNSYNCED || due == Fault.STOP_UNSYNCED) && delegate instanceof MemoryStore memory) {
            return apply(due, () -> memory.link(path, content));
        }
        return apply(due, () -> delegate.createIfAbsent(path, content)) && due != Fault.CLAIM_TAKEN;
    }

    /// Opening and closing are the two operations. The bytes are held back until the close, so that a failed one loses them.
    @Override
    public OutputStream create(String path)
            throws IOException
    {
        run("create", path, () -> true);
        openStreams.incrementAndGet();
        return new ByteArrayOutputStream()
        {
            private boolean closed;

            @Override
            public void close()
                    throws IOException
            {
                if (closed) {
                    return;
                }
                closed = true;
                openStreams.decrementAndGet();
                bytesWritten.addAndGet(size());
                run("close", path, () -> {
                    try (OutputStream out = delegate.create(path)) {
                        writeTo(out);
                    }
                    return true;
                });
            }
        };
    }

    @Override
    public void overwrite(String path, Slice content)
            throws IOException
    {
        run("overwrite", path, () -> {
            delegate.overwrite(path, content);
            return true;
        });
    }

    @Override
    public void sync(String path)
            throws IOException
    {
        run("sync", path, () -> {
            delegate.sync(path);
            return true;
        });
    }

    @Override
    public List<Listed> list(String directory)
            throws IOException
    {
        List<Listed> files = run("list", directory, () -> delegate.list(directory));
        filesListed.addAndGet(files.size());
        return files;
    }

    @Override
    public void delete(String path)
            throws IOException
    {
        run("delete", path, () -> {
            delegate.delete(path);
            return true;
        });
    }

    /// A data file, whose reads count among this store's operations.
    public ByteSource watch(ByteSource source)
    {
        return new ByteSource()
        {
            @Override
            public String name()
            {
                return source.name();
            }

            @Override
            public long length()
            {
                return source.length();
            }

            @Override
            public Slice read(long offset, int length)
                    throws IOException
            {
                return run("read", source.name(), () -> source.read(offset, length));
            }

            @Override
            public void close()
                    throws IOException
            {
                source.close();
            }
        };
    }

    private <T> T run(String operation, String path, Effect<T> effect)
            throws IOException
    {
        return apply(arrive(operation, path), effect);
    }

    /// Records a call, and returns the fault that is due for it.
    private @Nullable Fault arrive(String operation, String path)
    {
        Call call = new Call(operation, path);
        Interference pending = interference.get();
        if (pending != null && pending.when().test(call) && interference.compareAndSet(pending, null)) {
            pending.action().run();
        }
        synchronized (this) {
            calls.add(call);
            if (struck) {
                return fault.stops ? Fault.STOP_BEFORE : null;
            }
            struck = calls.size() - 1 == faultIndex;
            return struck ? fault : null;
        }
    }

    private <T> T apply(@Nullable Fault due, Effect<T> effect)
            throws IOException
    {
        if (due == null || due == Fault.CLAIM_TAKEN) {
            return effect.apply();
        }
        if (due == Fault.STOP_IN_FLIGHT) {
            synchronized (this) {
                delayed = effect;
            }
        }
        else if (due != Fault.FAIL_BEFORE && due != Fault.STOP_BEFORE) {
            effect.apply();
        }
        if (unchecked) {
            throw new IllegalStateException("injected fault " + due);
        }
        throw new IOException("injected fault " + due);
    }
}
