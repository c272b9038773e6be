package io.qfc.metastore.log;

import io.airlift.slice.Slice;
import io.qfc.metastore.error.MetastoreException;
import io.qfc.metastore.store.Store;
import io.qfc.metastore.store.Warehouse;
import org.jspecify.annotations.Nullable;

import java.io.IOException;
import java.util.Iterator;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.locks.Lock;
import java.util.function.Function;
import java.util.stream.Stream;

import static com.google.common.base.Preconditions.checkArgument;

/// One run of the commit protocol: propose an entry on top of the latest, publish it under the next
/// version, and start over if another writer took that. Some writer always wins, so there is no limit on tries.
final class LogCommit<S>
{
    /// How often a put may fail without saying whether it took effect. The store's client has retried each of those itself.
    private static final int MAX_DOUBTFUL_TRIES = 3;
    /// With pauses that double, these tries give a competing put about a second to finish.
    private static final int MAX_TRIES = 8;
    private static final int FIRST_PAUSE_MILLIS = 10;
    private static final int MAX_BACKOFF_MILLIS = 32;

    private final Warehouse warehouse;
    private final Log<S> log;
    private final String operationId;

    LogCommit(Warehouse warehouse, Log<S> log, String operationId)
    {
        checkArgument(!operationId.isEmpty(), "operationId is empty");
        this.warehouse = warehouse;
        this.log = log;
        this.operationId = operationId;
    }

    Head<S> run(long sinceVersion, Function<Head<S>, Optional<Draft>> proposal)
    {
        Lock lock = warehouse.commitLock(log.path(0));
        lock.lock();
        try {
            long searchedVersion = sinceVersion;
            for (int losses = 0; ; losses++) {
                Head<S> head = log.latest();
                Optional<Draft> draft;
                try {
                    if (includesOperation(head, searchedVersion)) {
                        return head;
                    }
                    searchedVersion = head.version();
                    draft = proposal.apply(head);
                    draft.ifPresent(_ -> checkExtensible(head));
                }
                catch (MetastoreException.Unreadable e) {
                    if (log.hasExpiredSince(head)) {
                        continue;
                    }
                    throw e;
                }
                if (draft.isEmpty()) {
                    return head;
                }
                Optional<Head<S>> committed = publish(head, draft.orElseThrow());
                if (committed.isPresent()) {
                    return committed.orElseThrow();
                }
                backOff(losses);
            }
        }
        finally {
            lock.unlock();
        }
    }

    /// Empty if another writer took the version.
    private Optional<Head<S>> publish(Head<S> head, Draft draft)
    {
        Slice bytes = log.serialize(toEntry(head, draft));
        Warehouse.checkReadable(bytes);
        // Reading the entry back first means that none is published that could not be read
        Head<S> next = log.next(head, bytes);
        String path = log.path(next.version());
        String location = warehouse.store().location(path);

        int doubtfulTries = 0;
        for (int tries = 1; ; tries++) {
            long triedMillis = warehouse.clock().millis();
            Exception failure = tryCreate(path, bytes);
            if (failure == null) {
                return confirm(head, next, triedMillis);
            }
            boolean retryable;
            if (failure instanceof Store.NothingWrittenException refusal) {
                retryable = refusal.isRetryable();
            }
            else {
                doubtfulTries++;
                retryable = doubtfulTries < MAX_DOUBTFUL_TRIES;
            }
            try {
                Head<S> latest = log.latest();
                if (latest.version() > head.version()) {
                    return includesOperation(latest, head.version()) ? Optional.of(latest) : Optional.empty();
                }
                if (!retryable || tries == MAX_TRIES) {
                    throw new MetastoreException.StorageFailure("write", location, failure);
                }
                int pauseMillis = FIRST_PAUSE_MILLIS << (tries - 1);
                sleep(ThreadLocalRandom.current().nextInt(pauseMillis / 2, pauseMillis));
            }
            catch (MetastoreException e) {
                // After even one doubtful try the entry may still appear, whatever the later tries were told
                if (doubtfulTries > 0 && !(e instanceof MetastoreException.UnknownOutcome)) {
                    throw new MetastoreException.UnknownOutcome(location, e);
                }
                throw e;
            }
        }
    }

    /// A writer that has stalled for long may have taken a name that expiry had freed. No name is freed before the entry ahead
    /// of it has been emptied, so if that entry is still whole, the name was new. Otherwise only the log's end can tell.
    private Optional<Head<S>> confirm(Head<S> previous, Head<S> created, long triedMillis)
    {
        try {
            if (previous.version() == 0 || log.isIntact(previous)) {
                log.published(created, triedMillis);
                return Optional.of(created);
            }
            Head<S> latest = log.loadLatest();
            return includesOperation(latest, previous.version()) ? Optional.of(latest) : Optional.empty();
        }
        catch (MetastoreException e) {
            throw e instanceof MetastoreException.UnknownOutcome ? e : new MetastoreException.UnknownOutcome(warehouse.store().location(log.path(created.version())), e);
        }
    }

    /// Null if the entry was created.
    private @Nullable Exception tryCreate(String path, Slice bytes)
    {
        try {
            if (warehouse.store().createIfAbsent(path, bytes)) {
                return null;
            }
            return new IOException("the name is taken, but not by a file that can be read");
        }
        catch (IOException | RuntimeException e) {
            return e;
        }
    }

    private LogEntry toEntry(Head<S> head, Draft draft)
    {
        LogEntry previous = head.entry();
        long version = previous.version() + 1;
        return new LogEntry(
                version,
                head.nextTimestampMillis(warehouse.clock()),
                draft.checkpoint() ? version : previous.checkpoint(),
                Math.max(previous.oldestVersion(), draft.oldestVersion()),
                Math.max(previous.fenceMillis(), draft.fenceMillis()),
                Stream.concat(previous.readerFeatures().stream(), draft.newReaderFeatures().stream()).distinct().toList(),
                previous.writerFeatures(),
                Log.withOperation(head.recentOperations(), operationId, draft.checkpoint() ? Log.RECENT_OPERATIONS : 2),
                draft.body());
    }

    /// A cached head knows nothing of entries lost since, and writing next to a gap would fork the log.
    private void checkExtensible(Head<S> head)
    {
        long version = head.version();
        if (!head.entry().writerFeatures().isEmpty()) {
            String problem = "changes need the feature %s of a newer version".formatted(head.entry().writerFeatures().getFirst());
            throw new MetastoreException.NewerVersion(warehouse.store().location(log.path(version)), problem, null);
        }
        if (version > 0 && !warehouse.exists(log.path(version))) {
            throw warehouse.corrupt(log.path(version), "it is missing");
        }
        if (warehouse.exists(log.path(version + 2)) && !warehouse.exists(log.path(version + 1))) {
            throw warehouse.corrupt(log.path(version + 1), "it is missing");
        }
        if (LogFiles.startsShard(version + 1)) {
            // Its writer may not have synced it yet, and syncing the new entry's directory will not cover it
            warehouse.sync(log.path(version));
        }
    }

    /// Whether an entry after `sinceVersion` is this operation's. If so, it is durable on return.
    private boolean includesOperation(Head<S> head, long sinceVersion)
    {
        // Each entry that is read also names operations before its own, and a checkpoint many
        Iterator<String> operations = head.recentOperations().reversed().iterator();
        for (long version = head.version(); version > sinceVersion; version--) {
            if (!operations.hasNext()) {
                if (version < head.entry().oldestVersion()) {
                    throw new MetastoreException.Conflict("The history since this statement began has expired, so it cannot be committed safely");
                }
                operations = log.entry(version).operations().reversed().iterator();
            }
            if (operationId.equals(operations.next())) {
                makeDurable(log.path(version));
                return true;
            }
        }
        return false;
    }

    private void makeDurable(String path)
    {
        try {
            warehouse.sync(path);
        }
        catch (MetastoreException e) {
            throw new MetastoreException.UnknownOutcome(warehouse.store().location(path), e);
        }
    }

    private static void backOff(int losses)
    {
        if (losses > 0) {
            sleep(ThreadLocalRandom.current().nextInt(Math.min(2 * losses, MAX_BACKOFF_MILLIS)));
        }
    }

    private static void sleep(int millis)
    {
        try {
            Thread.sleep(millis);
        }
        catch (InterruptedException _) {
            Thread.currentThread().interrupt();
            throw new MetastoreException.Conflict("Interrupted while waiting for concurrent commits");
        }
    }
}
