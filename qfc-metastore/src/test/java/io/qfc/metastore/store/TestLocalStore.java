package io.qfc.metastore.store;

import io.airlift.slice.Slices;
import io.qfc.metastore.catalog.Catalog;
import io.qfc.metastore.error.MetastoreException;
import io.qfc.metastore.testing.Numbers;
import jdk.jfr.Recording;
import jdk.jfr.consumer.RecordedEvent;
import jdk.jfr.consumer.RecordingFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.InstantSource;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;

import static io.airlift.slice.Slices.utf8Slice;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

final class TestLocalStore
{
    @Test
    void testContract(@TempDir Path root)
            throws IOException
    {
        Store store = new LocalStore(root.resolve("not/yet"));
        assertThat(store.read("a/b")).isEmpty();
        assertThat(store.list("a")).isEmpty();
        store.delete("a/b");
        store.deleteDirectory("a");

        assertThat(store.createIfAbsent("a/b", utf8Slice("first"))).isTrue();
        assertThat(store.createIfAbsent("a/b", utf8Slice("second"))).isFalse();
        assertThat(store.read("a/b")).contains(utf8Slice("first"));
        store.overwrite("a/b", Slices.EMPTY_SLICE);
        assertThat(store.createIfAbsent("a/b", utf8Slice("third"))).isFalse();

        byte[] large = new byte[700_000];
        new Random(1).nextBytes(large);
        try (OutputStream out = store.create("a/c/d")) {
            out.write(large[0]);
            out.write(large, 1, large.length - 1);
        }
        assertThat(store.read("a/c/d")).contains(Slices.wrappedBuffer(large));
        assertThatThrownBy(() -> store.create("a/c/d")).isInstanceOf(FileAlreadyExistsException.class);
        assertThat(store.list("a")).extracting(Store.Listed::path).containsExactlyInAnyOrder("a/b", "a/c/d");

        store.deleteDirectory("a");
        assertThat(root.resolve("not/yet")).isEmptyDirectory();
        assertThatThrownBy(() -> store.read("../x")).hasMessageContaining("outside the warehouse");
    }

    /// The JVM's own record of syncs is the only view of them that a test has.
    @Test
    void testCommitSyncsContentBeforeNames(@TempDir Path root)
            throws IOException
    {
        Path warehouse = root.resolve("warehouse");
        Numbers numbers = new Numbers(new LocalStore(warehouse), InstantSource.system()).create();
        Path dump = root.resolve("syncs.jfr");
        try (Recording recording = new Recording()) {
            recording.enable("jdk.FileForce").withoutThreshold();
            recording.start();
            numbers.insert(1);
            recording.stop();
            recording.dump(dump);
        }
        List<String> synced = RecordingFile.readAllEvents(dump).stream()
                .sorted(Comparator.comparing(RecordedEvent::getStartTime))
                .map(event -> event.getString("path"))
                .filter(path -> path != null && path.startsWith(warehouse.toString()))
                .map(path -> warehouse.relativize(Path.of(path)).toString().replaceAll("\\p{XDigit}{32}", "*"))
                .toList();
        assertThat(synced).containsExactly("tables/*", "tables/*/data/*.qfc", "tables/*/data", "tables/*/log/0000000000/*.tmp", "tables/*/log/0000000000");
    }

    @Test
    void testCopiedWarehouseStandsAlone(@TempDir Path root)
            throws IOException
    {
        Path original = root.resolve("original");
        Path copy = root.resolve("a copy, elsewhere");
        Numbers numbers = new Numbers(new LocalStore(original), InstantSource.system()).create(1, 2, 3);
        numbers.deleting(value -> value == 2).commit();
        try (Stream<Path> files = Files.walk(original)) {
            for (Path file : files.toList()) {
                Files.copy(file, copy.resolve(original.relativize(file)));
            }
        }
        numbers.catalog().dropSchema("s", true);

        Numbers copied = new Numbers(new LocalStore(copy), InstantSource.system());
        copied.insert(4);
        assertThat(copied.rows()).containsExactly(1L, 3L, 4L);
        assertThat(copied.rows(copied.table().snapshot(1))).containsExactly(1L, 2L, 3L);
    }

    @Test
    void testWarehouseThatIsFile(@TempDir Path root)
            throws IOException
    {
        Path file = Files.createFile(root.resolve("file"));
        assertThatThrownBy(() -> new Catalog(new LocalStore(file), 0).createSchema("s", Map.of()))
                .isInstanceOf(MetastoreException.StorageFailure.class)
                .hasMessageContaining(file.toString());
    }
}
