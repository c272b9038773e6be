package io.qfc.metastore.catalog;

import io.airlift.slice.Slice;
import io.qfc.format.bytes.ByteWriter;
import io.qfc.format.expression.RowPredicate;
import io.qfc.format.fuzz.FuzzTarget;
import io.qfc.metastore.codec.Frames;
import io.qfc.metastore.definition.Rollup;
import io.qfc.metastore.error.MetastoreException;
import io.qfc.metastore.manifest.TableId;
import io.qfc.metastore.store.LocalStore;
import io.qfc.metastore.store.Warehouse;
import io.qfc.metastore.table.Snapshot;
import io.qfc.metastore.table.Table;
import io.qfc.metastore.testing.MemoryStore;
import io.qfc.metastore.testing.Numbers;

import java.nio.file.Path;
import java.time.InstantSource;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/// One entry of the golden warehouses' logs: `u8 entry | JSON`.
public record LogTarget(String name)
        implements FuzzTarget
{
    private static final List<Entry> ENTRIES = Stream.of("v1", "v2").flatMap(LogTarget::entriesOf).toList();

    private record Entry(MemoryStore store, String path) {}

    private static Stream<Entry> entriesOf(String warehouse)
    {
        Warehouse files = new Warehouse(new LocalStore(Path.of("../test-resources/metastore", warehouse)), 0, InstantSource.system());
        MemoryStore memory = new MemoryStore();
        files.list("").forEach(file -> memory.createIfAbsent(file.path(), files.read(file.path())));
        return memory.paths().stream()
                .filter(path -> path.endsWith(".json") && memory.read(path).orElseThrow().length() > 0)
                .map(path -> new Entry(memory, path));
    }

    @Override
    public List<Slice> seeds()
    {
        return ENTRIES.stream().map(entry -> {
            ByteWriter seed = new ByteWriter();
            seed.writeByte(ENTRIES.indexOf(entry));
            seed.writeSlice(Frames.unframeJson(entry.store().read(entry.path()).orElseThrow()));
            return seed.toSlice();
        }).toList();
    }

    @Override
    public boolean accepts(Slice input)
    {
        if (input.length() == 0) {
            return false;
        }
        Entry entry = ENTRIES.get(input.getUnsignedByte(0) % ENTRIES.size());
        MemoryStore store = entry.store().copy();
        store.overwrite(entry.path(), Frames.frameJson(input.slice(1, input.length() - 1)));
        try {
            readEverything(new Catalog(store, 1 << 20));
            return true;
        }
        catch (MetastoreException _) {
            return false;
        }
    }

    static void readEverything(Catalog catalog)
    {
        catalog.schemas().forEach(catalog::schemaProperties);
        catalog.droppedTables().forEach(DroppedTable::tableId);
        for (TableId id : catalog.relations(Optional.empty()).stream().flatMap(relation -> relation.tableId().stream()).toList()) {
            Table table = catalog.table(id);
            Snapshot snapshot = table.snapshot();
            snapshot.definition().schema();
            Rollup.declaredBy(snapshot.definition()).forEach(Rollup::id);
            snapshot.definition().columns().forEach(column -> snapshot.distinctCount(column.id()));
            RowPredicate filter = snapshot.definition().columns().getFirst().storageType() == Numbers.TYPE ? Numbers.between(0, 9) : RowPredicate.TRUE;
            snapshot.files(filter).forEachRemaining(file -> file.deletionVector().ifPresent(table.directory()::readDeletedRows));
            table.history();
            table.alter(definition -> definition.toBuilder().setProperty("key", "value").build());
        }
    }
}
