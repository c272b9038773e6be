package io.qfc.plugin.catalog;

import com.google.common.collect.Iterators;
import com.google.common.collect.MapMaker;
import com.google.inject.Inject;
import io.qfc.metastore.catalog.Catalog;
import io.qfc.metastore.manifest.DataFile;
import io.qfc.metastore.manifest.TableId;
import io.qfc.metastore.table.Snapshot;
import io.qfc.plugin.handle.QfcTableHandle;
import io.trino.spi.predicate.Domain;

import java.util.Iterator;
import java.util.concurrent.ConcurrentMap;

import static io.airlift.slice.Slices.utf8Slice;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

/// Gives the snapshot that a handle stands for. While a [CatalogTransaction] holds it, that touches no storage.
public final class Snapshots
{
    private final Catalog catalog;
    private final ConcurrentMap<Key, Snapshot> held = new MapMaker().weakValues().makeMap();
    private final ConcurrentMap<TableId, OutsideTable> outside = new MapMaker().weakValues().makeMap();

    @Inject
    public Snapshots(Catalog catalog)
    {
        this.catalog = requireNonNull(catalog, "catalog is null");
    }

    public Snapshot get(QfcTableHandle table)
    {
        return get(table.tableId(), table.version());
    }

    public Snapshot get(TableId tableId, long version)
    {
        Snapshot snapshot = held.get(new Key(tableId, version));
        return snapshot != null ? snapshot : share(catalog.table(tableId).snapshot(version));
    }

    /// Where a data file of the table is. For outside files, only the coordinator knows.
    public String location(QfcTableHandle table, DataFile file)
    {
        if (table.isOutside()) {
            return requireNonNull(requireNonNull(outside.get(table.tableId()), "the transaction has ended").locations().get(file.name()));
        }
        return catalog.directory(table.tableId()).location(file.name());
    }

    /// Those of `files` that pass the handle's filter on `$path`.
    public Iterator<DataFile> filterByPath(QfcTableHandle table, Iterator<DataFile> files)
    {
        Domain paths = table.pushdown().paths();
        return paths.isAll() ? files : Iterators.filter(files, file -> paths.includesNullableValue(utf8Slice(location(table, file))));
    }

    /// Makes outside files known for as long as the caller holds them.
    void share(OutsideTable table)
    {
        share(table.snapshot());
        outside.put(table.snapshot().tableId(), table);
    }

    /// The instance that [#get] gives for as long as the caller holds it.
    Snapshot share(Snapshot snapshot)
    {
        return requireNonNullElse(held.putIfAbsent(new Key(snapshot.tableId(), snapshot.version()), snapshot), snapshot);
    }

    private record Key(TableId tableId, long version) {}
}
