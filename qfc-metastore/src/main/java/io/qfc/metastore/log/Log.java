package io.qfc.metastore.log;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Maps;
import io.airlift.slice.Slice;
import io.qfc.metastore.error.MetastoreException;
import io.qfc.metastore.store.GeneratedName;
import io.qfc.metastore.store.Parallel;
import io.qfc.metastore.store.Store;
import io.qfc.metastore.store.Warehouse;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.LongStream;
import java.util.stream.Stream;

import static java.util.Objects.requireNonNull;

/// Reads a log into states of type `S`, and commits to it. It holds no state of its own, and is thread-safe.
public final class Log<S>
{
    /// How many operation ids a checkpoint lists.
    static final int RECENT_OPERATIONS = 64;
    /// Further behind than this, starting from the end is cheaper than catching up.
    private static final int MAX_CATCH_UP_ENTRIES = 16;
    /// A rough allowance for the objects parsed from one stored byte.
    private static final int RETAINED_BYTES_PER_BYTE = 8;

    /// A tombstone stays for this long, so a head that was the latest a moment ago cannot have had its successor freed.
    private static final Duration TOMBSTONE_LIFETIME = Duration.ofHours(1);
    /// How long such a moment is. The rest of a tombstone's lifetime allows for clocks that differ.
    private static final Duration TRUST_IN_HEAD = Duration.ofMinutes(10);

    private final Warehouse warehouse;
    private final String directory;
    private final LogFiles files;
    private final Interpreter<S> interpreter;

    public Log(Warehouse warehouse, String directory, Interpreter<S> interpreter)
    {
        this.warehouse = warehouse;
        this.directory = directory;
        this.files = new LogFiles(warehouse, directory);
        this.interpreter = interpreter;
    }

    /// Gives entries their meaning. States are immutable.
    public interface Interpreter<S>
    {
        S restore(LogEntry checkpoint);

        S advance(S state, LogEntry change);
    }

    /// @param confirmedMillis a time at which the head was the latest
    private record KnownHead<S>(Head<S> head, long confirmedMillis) {}

    public String path(long version)
    {
        return files.path(version);
    }

    /// Includes every commit acknowledged before the call. If nothing has changed, it costs one look for the next entry,
    /// and one more if the log has not been used for some minutes.
    public Head<S> latest()
    {
        long startMillis = warehouse.clock().millis();
        KnownHead<S> known = knownHead().orElse(null);
        if (known == null) {
            return loadLatest();
        }
        Head<S> head = known.head();
        for (int step = 0; step < MAX_CATCH_UP_ENTRIES; step++) {
            Optional<Slice> next = warehouse.find(path(head.version() + 1));
            if (next.isEmpty()) {
                boolean recent = Math.abs(warehouse.clock().millis() - known.confirmedMillis()) < TRUST_IN_HEAD.toMillis();
                return recent || isIntact(known.head()) ? remember(head, startMillis) : loadLatest();
            }
            if (next.orElseThrow().length() == 0) {
                break;
            }
            head = next(head, next.orElseThrow());
        }
        return loadLatest();
    }

    /// Whether storage still has the head's own entry, and not a tombstone or a stalled writer's in its place.
    boolean isIntact(Head<S> head)
    {
        return warehouse.find(path(head.version()))
                .filter(bytes -> bytes.length() > 0 && parse(head.version(), bytes).operationId().equals(head.entry().operationId()))
                .isPresent();
    }

    /// Finds the end by listing, whatever is cached.
    Head<S> loadLatest()
    {
        long startMillis = warehouse.clock().millis();
        long last = files.findLastVersion();
        while (last > 0) {
            try {
                return remember(load(last), startMillis);
            }
            catch (MetastoreException.Corrupt e) {
                // Expiry may have overtaken this reader, but only if the log has grown
                long tried = last;
                last = files.findLastVersion();
                if (last <= tried) {
                    throw e;
                }
            }
        }
        return Head.empty();
    }

    /// The log as of a version that exists and has not expired.
    public Head<S> at(long version)
    {
        return cached(path(version)).orElseGet(() -> {
            Head<S> head = load(version);
            warehouse.cache(path(version), head, head.storedBytes() * RETAINED_BYTES_PER_BYTE);
            return head;
        });
    }

    /// Whether an expiry has been committed after `head`, and so may explain why a file that `head` reaches is gone.
    public boolean hasExpiredSince(Head<S> head)
    {
        return latest().entry().oldestVersion() > head.entry().oldestVersion();
    }

    /// Reads the versions from `first` to `last` from storage, several at a time, and shows each to `visitor` in order.
    public void replay(long first, long last, Consumer<Head<S>> visitor)
    {
        AtomicReference<Head<S>> head = new AtomicReference<>(load(first));
        visitor.accept(requireNonNull(head.get()));
        Parallel.map(LongStream.rangeClosed(first + 1, last).boxed(), version -> warehouse.read(path(version)))
                .forEachOrdered(bytes -> visitor.accept(head.updateAndGet(previous -> next(previous, bytes))));
    }

    /// The entries from `first` to `last`, which are read several at a time.
    public Stream<LogEntry> entries(long first, long last)
    {
        return Parallel.map(LongStream.rangeClosed(first, last).boxed(), this::entry);
    }

    /// When each entry was written by the store's own clock, by version. It lists the whole log.
    public NavigableMap<Long, Instant> modificationTimes()
    {
        return Maps.transformValues(files.listEntries(), Store.Listed::modified);
    }

    /// Whether there is no entry. None is read, so damage does not matter.
    public boolean isEmpty()
    {
        return files.findLastVersion() == 0;
    }

    public LogEntry entry(long version)
    {
        return parse(version, warehouse.read(path(version)));
    }

    /// Adds the entry that `proposal` makes from the latest state, or none if it returns empty or an entry after
    /// `sinceVersion` already has this operation id. `proposal` is asked again only when its last draft is proven lost.
    ///
    /// @return a durable state that includes the operation
    public Head<S> commit(String operationId, long sinceVersion, Function<Head<S>, Optional<Draft>> proposal)
    {
        return new LogCommit<>(warehouse, this, operationId).run(sinceVersion, proposal);
    }

    /// Replaces by tombstones the entries that the head's oldest version and its successors do not need.
    ///
    /// @return the shards that have held only tombstones for long enough to be deleted
    public List<Long> buryExpired(Head<S> head)
    {
        long cutoffMillis = warehouse.clock().millis() - TOMBSTONE_LIFETIME.toMillis();
        return files.buryBefore(entry(head.entry().oldestVersion()).checkpoint(), cutoffMillis);
    }

    /// [Buries][#buryExpired] the expired entries, and deletes old tombstones.
    public void removeExpired(Head<S> head)
    {
        List<Long> oldShards = buryExpired(head);
        if (oldShards.isEmpty()) {
            return;
        }
        commit(GeneratedName.next(warehouse.clock()), latest().version(), current -> {
            return current.entry().readerFeatures().contains(LogEntry.FREED_ENTRIES) ? Optional.empty() : Optional.of(Draft.readerFeature(LogEntry.FREED_ENTRIES));
        });
        files.writeHint(head.version());
        oldShards.forEach(files::deleteShard);
    }

    Slice serialize(LogEntry entry)
    {
        return entry.toBytes(directory);
    }

    /// Records an entry that this process has published.
    void published(Head<S> head, long triedMillis)
    {
        remember(head, triedMillis);
        if (LogFiles.startsShard(head.version())) {
            Warehouse.bestEffort(() -> files.writeHint(head.version()));
        }
    }

    Head<S> next(Head<S> previous, Slice bytes)
    {
        LogEntry entry = parse(previous.version() + 1, bytes);
        if (!entry.follows(previous.entry())) {
            throw warehouse.corrupt(path(entry.version()), "it does not follow from the entry before it");
        }
        if (entry.isCheckpoint()) {
            return restore(entry, bytes);
        }
        return new Head<>(
                entry,
                Optional.of(warehouse.parse(path(entry.version()), () -> interpreter.advance(previous.state().orElseThrow(), entry))),
                withOperation(previous.recentOperations(), entry.operationId(), RECENT_OPERATIONS),
                previous.storedBytes() + bytes.length());
    }

    /// The last `limit` of `operations` and `operationId`.
    static List<String> withOperation(List<String> operations, String operationId, int limit)
    {
        return ImmutableList.<String>builder()
                .addAll(operations.subList(Math.max(0, operations.size() + 1 - limit), operations.size()))
                .add(operationId)
                .build();
    }

    private Head<S> load(long version)
    {
        Slice lastBytes = warehouse.read(path(version));
        LogEntry last = parse(version, lastBytes);
        if (last.isCheckpoint()) {
            return restore(last, lastBytes);
        }
        Slice firstBytes = warehouse.read(path(last.checkpoint()));
        LogEntry first = parse(last.checkpoint(), firstBytes);
        if (!first.isCheckpoint()) {
            throw warehouse.corrupt(path(version), "the entry that it names as its checkpoint is none");
        }
        Head<S> head = restore(first, firstBytes);
        while (head.version() < version - 1) {
            head = next(head, warehouse.read(path(head.version() + 1)));
        }
        return next(head, lastBytes);
    }

    private Head<S> restore(LogEntry checkpoint, Slice bytes)
    {
        S state = warehouse.parse(path(checkpoint.version()), () -> interpreter.restore(checkpoint));
        return new Head<>(checkpoint, Optional.of(state), checkpoint.operations(), bytes.length());
    }

    private LogEntry parse(long version, Slice bytes)
    {
        return warehouse.parse(path(version), () -> LogEntry.fromBytes(directory, version, bytes));
    }

    /// A slower thread may put back an older head. That is harmless, since every use looks for a newer entry.
    private Head<S> remember(Head<S> head, long confirmedMillis)
    {
        warehouse.cache(directory, new KnownHead<>(head, confirmedMillis), head.storedBytes() * RETAINED_BYTES_PER_BYTE);
        return head;
    }

    @SuppressWarnings("unchecked")
    private Optional<KnownHead<S>> knownHead()
    {
        return warehouse.cached(directory, KnownHead.class).map(known -> (KnownHead<S>) known);
    }

    @SuppressWarnings("unchecked")
    private Optional<Head<S>> cached(String key)
    {
        return warehouse.cached(key, Head.class).map(head -> (Head<S>) head);
    }
}
