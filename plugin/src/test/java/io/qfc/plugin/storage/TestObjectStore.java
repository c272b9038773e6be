package io.qfc.plugin.storage;

import com.google.common.reflect.Reflection;
import io.qfc.metastore.store.Store;
import io.trino.filesystem.Location;
import io.trino.filesystem.TrinoOutputFile;
import io.trino.filesystem.memory.MemoryFileSystem;
import org.junit.jupiter.api.Test;

import java.io.IOException;
import java.io.OutputStream;

import static io.airlift.slice.Slices.utf8Slice;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

final class TestObjectStore
{
    private static final Location ROOT = Location.of("memory:///my lake/");

    @Test
    void testOperations()
            throws IOException
    {
        Store store = new ObjectStore(new MemoryFileSystem(), ROOT);
        assertThat(store.read("t/log/1")).isEmpty();
        assertThat(store.createIfAbsent("t/log/1", utf8Slice("first"))).isTrue();
        assertThat(store.createIfAbsent("t/log/1", utf8Slice("second"))).isFalse();
        assertThat(store.read("t/log/1")).contains(utf8Slice("first"));
        store.overwrite("t/log/1", utf8Slice(""));
        try (OutputStream output = store.create("t/data/a")) {
            output.write(new byte[3]);
        }
        store.createIfAbsent("t2/log/1", utf8Slice("other"));

        assertThat(store.list("t")).map(file -> file.path() + " " + file.sizeBytes()).containsExactlyInAnyOrder("t/log/1 0", "t/data/a 3");
        assertThat(store.location("t/data/a")).isEqualTo("memory:///my lake/t/data/a");
        store.deleteDirectory("t");
        assertThat(store.exists("t/data/a")).isFalse();
        assertThat(store.exists("t2/log/1")).isTrue();
    }

    @Test
    void testLostReplyIsReadBack()
            throws IOException
    {
        Store store = failingPuts(true);
        assertThat(store.createIfAbsent("log/1", utf8Slice("mine"))).isFalse();
        assertThat(store.read("log/1")).contains(utf8Slice("mine"));
    }

    /// The request may still be on its way, so the failure must not claim that nothing was written.
    @Test
    void testLostRequestStaysUnknown()
    {
        assertThatThrownBy(() -> failingPuts(false).createIfAbsent("log/1", utf8Slice("mine"))).isExactlyInstanceOf(IOException.class);
    }

    private static Store failingPuts(boolean written)
    {
        MemoryFileSystem fileSystem = new MemoryFileSystem()
        {
            @Override
            public TrinoOutputFile newOutputFile(Location location)
            {
                TrinoOutputFile file = super.newOutputFile(location);
                return Reflection.newProxy(TrinoOutputFile.class, (_, method, arguments) -> {
                    if (written) {
                        method.invoke(file, arguments);
                    }
                    throw new IOException("connection reset");
                });
            }
        };
        return new ObjectStore(fileSystem, ROOT);
    }
}
