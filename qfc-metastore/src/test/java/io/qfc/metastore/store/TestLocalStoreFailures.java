package io.qfc.metastore.store;

import io.qfc.metastore.catalog.Catalog;
import io.qfc.metastore.error.MetastoreException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;

import static io.airlift.slice.Slices.utf8Slice;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

/// The failures of file systems that a test cannot mount.
final class TestLocalStoreFailures
{
    private final AtomicInteger calls = new AtomicInteger();

    @Test
    void testDiskWithoutHardLinks(@TempDir Path root)
            throws IOException
    {
        Store store = new LocalStore(root, new LocalStore.SystemCalls()
        {
            @Override
            public void createLink(Path link, Path existing)
                    throws IOException
            {
                calls.incrementAndGet();
                throw new FileSystemException(link.toString(), existing.toString(), "Operation not permitted");
            }
        });
        assertThatThrownBy(() -> new Catalog(store, 0).createSchema("s", Map.of()))
                .isInstanceOf(MetastoreException.StorageFailure.class)
                .hasMessageContaining("the disk refused a hard link")
                .hasMessageEndingWith("Operation not permitted");
        assertThat(calls).hasValue(1);
        assertThat(store.list("catalog")).isEmpty();
    }

    @Test
    void testLinkWhoseReplyWasLost(@TempDir Path root)
    {
        Catalog catalog = new Catalog(new LocalStore(root, new LocalStore.SystemCalls()
        {
            @Override
            public void createLink(Path link, Path existing)
                    throws IOException
            {
                Files.createLink(link, existing);
                throw new FileSystemException(link.toString(), existing.toString(), "Input/output error");
            }
        }), 0);
        catalog.createSchema("s", Map.of());
        assertThat(catalog.schemas()).containsExactly("s");
    }

    @Test
    void testTemporaryFileDeletedByCleanup(@TempDir Path root)
    {
        Catalog catalog = new Catalog(new LocalStore(root, new LocalStore.SystemCalls()
        {
            @Override
            public void createLink(Path link, Path existing)
                    throws IOException
            {
                if (calls.incrementAndGet() == 1) {
                    Files.delete(existing);
                }
                Files.createLink(link, existing);
            }
        }), 0);
        catalog.createSchema("s", Map.of());
        assertThat(calls).hasValue(2);
        assertThat(catalog.schemas()).containsExactly("s");
    }

    @Test
    void testStaleHandleIsRetried(@TempDir Path root)
            throws IOException
    {
        Files.writeString(root.resolve("hint.json"), "new");
        assertThat(staleFor(2, root).read("hint.json")).contains(utf8Slice("new"));
        calls.set(0);
        assertThatThrownBy(() -> staleFor(100, root).read("hint.json")).hasMessage("Stale file handle");
        assertThat(calls).hasValue(3);
    }

    @Test
    void testFileIsNoEmptyWarehouse(@TempDir Path root)
            throws IOException
    {
        Path file = Files.createFile(root.resolve("file"));
        for (Path warehouse : List.of(file, file.resolve("below"))) {
            assertThatThrownBy(new Catalog(new LocalStore(warehouse), 0)::schemas)
                    .isInstanceOf(MetastoreException.StorageFailure.class)
                    .hasMessageEndingWith(file + " is a file, not a directory");
        }
    }

    private Store staleFor(int reads, Path root)
    {
        return new LocalStore(root, new LocalStore.SystemCalls()
        {
            @Override
            public byte[] readAllBytes(Path file)
                    throws IOException
            {
                if (calls.incrementAndGet() <= reads) {
                    throw new IOException("Stale file handle");
                }
                return Files.readAllBytes(file);
            }
        });
    }
}
