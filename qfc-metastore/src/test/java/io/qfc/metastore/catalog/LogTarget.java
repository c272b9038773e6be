package io.qfc.metastore.catalog;

import io.airlift.slice.Slice;
import io.qfc.format.bytes.ByteWriter;
import io.qfc.format.expression.RowPredicate;
import io.qfc.format.fuzz.FuzzTarget;
import io.qfc.metastore.codec.Frames;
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

/// One entry of the golden warehouse's logs: `u8 entry | JSON`.
public record LogTarget(String name)
        implements FuzzTarget
{
    private static final MemoryStore GOLDEN = load();
    private static final List<String> ENTRIES = GOLDEN.paths().stream().filter(path -> path.endsWith(".json") && GOLDEN.read(path).orElseThrow().length() > 0).toList();

    private static MemoryStore load()
    {
        Warehouse files = new Warehouse(new LocalStore(Path.of("../test-resources/metastore/v1")), 0, InstantSource.system());
        MemoryStore memory = new MemoryStore();
        files.list("").forEach(file -> memory.createIfAbsent(file.path(), files.read(file.path())));
        return memory;
    }

    @Override
    public List<Slice> seeds()
    {
        return ENTRIES.stream().map(path -> {
            ByteWriter seed = new ByteWriter();
            seed.writeByte(ENTRIES.indexOf(path));
            seed.writeSlice(Frames.unframeJson(GOLDEN.read(path).orElseThrow()));
            return seed.toSlice();
        }).toList();
    }

    @Override
    public boolean accepts(Slice input)
    {
        if (input.length() == 0) {
            return false;
        }
        MemoryStore store = GOLDEN.copy();
        store.overwrite(ENTRIES.get(input.getUnsignedByte(0) % ENTRIES.size()), Frames.frameJson(input.slice(1, input.length() - 1)));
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
        for (TableId id : catalog.relations(Optional.empty()).stream().flatMap(relation -> relation.tableId().stream()).toList()) {
            Table table = catalog.table(id);
            Snapshot snapshot = table.snapshot();
            snapshot.definition().schema();
            snapshot.definition().columns().forEach(column -> snapshot.distinctCount(column.id()));
            RowPredicate filter = snapshot.definition().columns().getFirst().storageType() == Numbers.TYPE ? Numbers.between(0, 9) : RowPredicate.TRUE;
            snapshot.files(filter).forEachRemaining(file -> file.deletionVector().ifPresent(table.directory()::readDeletedRows));
            table.history();
            table.alter(definition -> definition.toBuilder().setProperty("key", "value").build());
        }
    }
}
