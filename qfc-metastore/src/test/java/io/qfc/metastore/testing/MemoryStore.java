package io.qfc.metastore.testing;

import com.google.common.collect.ImmutableList;
import io.airlift.slice.Slice;
import io.airlift.slice.Slices;
import io.qfc.metastore.store.Store;

import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.time.Instant;
import java.time.InstantSource;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.concurrent.ConcurrentSkipListMap;

import static com.google.common.base.Preconditions.checkState;

/// A store in memory that keeps exactly the promises of [Store]: what need not be durable is lost by [#cutPower].
public final class MemoryStore
        implements Store
{
    private final NavigableMap<String, Content> visible = new ConcurrentSkipListMap<>();
    private final Map<String, Content> durable = new HashMap<>();
    private final InstantSource clock;

    private record Content(Slice bytes, Instant modified) {}

    public MemoryStore()
    {
        this(InstantSource.system());
    }

    public MemoryStore(InstantSource clock)
    {
        this.clock = clock;
    }

    public synchronized MemoryStore copy()
    {
        MemoryStore copy = new MemoryStore(clock);
        copy.visible.putAll(visible);
        copy.durable.putAll(durable);
        return copy;
    }

    /// Loses every file that was not synced.
    ///
    /// @param keepRemovals whether deletions and overwrites reached the disk although they were not synced
    public synchronized void cutPower(boolean keepRemovals)
    {
        visible.keySet().retainAll(durable.keySet());
        if (!keepRemovals) {
            visible.putAll(durable);
        }
        durable.clear();
        durable.putAll(visible);
    }

    /// The first half of [#createIfAbsent]: the file can be seen, but would not survive a power cut.
    public synchronized boolean link(String path, Slice content)
    {
        return visible.putIfAbsent(path, new Content(content.copy(), clock.instant())) == null;
    }

    public List<String> paths()
    {
        return ImmutableList.copyOf(visible.keySet());
    }

    @Override
    public String location(String path)
    {
        return "memory:///" + path;
    }

    @Override
    public Optional<Slice> read(String path)
    {
        return Optional.ofNullable(visible.get(path)).map(content -> content.bytes().copy());
    }

    @Override
    public boolean exists(String path)
    {
        return visible.containsKey(path);
    }

    @Override
    public synchronized boolean createIfAbsent(String path, Slice content)
    {
        if (!link(path, content)) {
            return false;
        }
        sync(path);
        return true;
    }

    @Override
    public OutputStream create(String path)
    {
        checkState(link(path, Slices.EMPTY_SLICE), "%s exists", path);
        return new ByteArrayOutputStream()
        {
            @Override
            public void close()
            {
                overwrite(path, Slices.wrappedBuffer(toByteArray()));
                sync(path);
            }
        };
    }

    @Override
    public synchronized void overwrite(String path, Slice content)
    {
        visible.put(path, new Content(content.copy(), clock.instant()));
    }

    /// Like the sync of a directory, it also covers the neighbours of `path` that are new.
    @Override
    public synchronized void sync(String path)
    {
        if (path.endsWith(".json")) {
            below(path.substring(0, path.lastIndexOf('/'))).forEach(durable::putIfAbsent);
        }
        Optional.ofNullable(visible.get(path)).ifPresent(content -> durable.put(path, content));
    }

    @Override
    public synchronized List<Listed> list(String directory)
    {
        return below(directory).entrySet().stream().map(file -> new Listed(file.getKey(), file.getValue().bytes().length(), file.getValue().modified())).toList();
    }

    @Override
    public synchronized void delete(String path)
    {
        visible.remove(path);
    }

    private Map<String, Content> below(String directory)
    {
        return visible.subMap(directory + '/', directory + (char) ('/' + 1));
    }
}
