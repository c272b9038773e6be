package io.qfc.plugin.write;

import io.airlift.slice.Slice;
import io.qfc.format.schema.DataType;
import io.qfc.format.schema.Field;
import io.qfc.metastore.catalog.Catalog;
import io.qfc.metastore.catalog.RelationName;
import io.qfc.metastore.definition.TableDefinition;
import io.qfc.metastore.error.MetastoreException;
import io.qfc.metastore.manifest.DataFile;
import io.qfc.metastore.manifest.FileBatch;
import io.qfc.metastore.manifest.Partition;
import io.qfc.metastore.manifest.Sketches;
import io.qfc.metastore.manifest.TableDirectory;
import io.qfc.metastore.manifest.TableId;
import io.qfc.metastore.store.LocalStore;
import io.qfc.metastore.store.Store;
import io.qfc.metastore.table.Retention;
import io.qfc.plugin.storage.TableDirectories;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.roaringbitmap.RoaringBitmap;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

final class TestFragmentTransport
{
    private static final int MAX_REFERENCE_BYTES = 64;
    private static final TableDefinition DEFINITION = TableDefinition.builder().addColumn(Field.of("x", DataType.Primitive.INT64)).build();

    @TempDir
    private Path warehouse;
    private Catalog catalog;
    private TableId tableId;
    private FragmentTransport fragments;

    @BeforeEach
    void createTable()
    {
        catalog = new Catalog(new LocalStore(warehouse), 1 << 20);
        catalog.createSchema("s", Map.of());
        tableId = catalog.newTableId();
        catalog.createTable(new RelationName("s", "t"), tableId, DEFINITION, FileBatch.EMPTY);
        fragments = new FragmentTransport(new TableDirectories(catalog), new WriteConfig());
    }

    @Test
    void testSmallResultsTouchNoStorage()
    {
        assertThat(fragments.send(tableId, SinkResult.of(FileBatch.EMPTY))).isEmpty();

        SinkResult first = new SinkResult(files(3), Map.of("a", RoaringBitmap.bitmapOf(0, 5, Integer.MAX_VALUE - 1)));
        SinkResult second = new SinkResult(FileBatch.EMPTY, Map.of("a", RoaringBitmap.bitmapOf(6)));
        List<Slice> sent = new ArrayList<>(fragments.send(tableId, first));
        sent.addAll(fragments.send(tableId, second));
        assertThat(sent).hasSize(2);
        assertThat(storedResults()).isEmpty();
        assertThat(fragments.receive(tableId, sent))
                .isEqualTo(new SinkResult(first.added(), Map.of("a", RoaringBitmap.bitmapOf(0, 5, 6, Integer.MAX_VALUE - 1))));
    }

    @Test
    void testManyFiles()
    {
        assertSentThroughStorage(SinkResult.of(files(40_000)), 1);
    }

    @Test
    void testOneLargeBitmap()
    {
        // Every block of 65,536 positions has too many, and too many runs, to take less than a bit for each position
        RoaringBitmap block = new RoaringBitmap();
        new Random(1).ints(8192, 0, 1 << 16).forEach(block::add);
        RoaringBitmap positions = new RoaringBitmap();
        for (char key = 0; key < 2500; key++) {
            positions.append(key, block.getContainerPointer().getContainer().clone());
        }
        assertSentThroughStorage(new SinkResult(files(1), Map.of("a", positions)), 2);
    }

    @Test
    void testUnreadResultIsAnOrphan()
    {
        List<Slice> sent = fragments.send(tableId, SinkResult.of(files(40_000)));
        assertThat(catalog.table(tableId).removeOrphanFiles(new Retention(Duration.ZERO, Duration.ZERO)).deletedFiles()).isEqualTo(1);
        assertThatThrownBy(() -> fragments.receive(tableId, sent))
                .isInstanceOf(MetastoreException.Conflict.class)
                .hasMessageContaining(".qfr was deleted before it could be committed");
    }

    @Test
    void testDamagedResultIsRefused()
            throws IOException
    {
        List<Slice> sent = fragments.send(tableId, SinkResult.of(files(40_000)));
        Path file = warehouse.resolve(storedResults().getFirst());
        byte[] bytes = Files.readAllBytes(file);
        bytes[bytes.length / 2] ^= 1;
        Files.write(file, bytes);
        assertThatThrownBy(() -> fragments.receive(tableId, sent)).isInstanceOf(MetastoreException.Corrupt.class).hasMessageContaining("checksum");
    }

    private void assertSentThroughStorage(SinkResult result, int expectedFiles)
    {
        List<Slice> sent = fragments.send(tableId, result);
        assertThat(sent).hasSize(expectedFiles).allMatch(fragment -> fragment.length() <= MAX_REFERENCE_BYTES);
        assertThat(storedResults()).hasSize(expectedFiles);
        // A failure must not print millions of positions
        assertThat(fragments.receive(tableId, sent).equals(result)).as("received as sent").isTrue();
        assertThat(storedResults()).isEmpty();
    }

    private FileBatch files(int count)
    {
        TableDirectory directory = catalog.directory(tableId);
        List<DataFile> files = IntStream.range(0, count)
                .mapToObj(index -> DataFile.of(directory.newDataFileName(), 2, 100, 10, index + 1, DEFINITION.fileSchema(), Partition.NONE, Map.of()))
                .toList();
        return new FileBatch(files, Sketches.NONE);
    }

    private List<String> storedResults()
    {
        TableDirectory directory = catalog.directory(tableId);
        return directory.warehouse().list(directory.path()).stream().map(Store.Listed::path).filter(path -> path.endsWith(".qfr")).toList();
    }
}
