package io.qfc.plugin.catalog;

import com.google.common.collect.MapMaker;
import com.google.inject.Inject;
import io.qfc.metastore.catalog.Catalog;
import io.qfc.metastore.manifest.TableId;
import io.qfc.metastore.table.Snapshot;
import io.qfc.plugin.handle.QfcTableHandle;
import io.qfc.plugin.handle.TableReference;

import java.util.concurrent.ConcurrentMap;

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

    public TableFiles files(TableReference table)
    {
        if (table.external()) {
            OutsideTable files = requireNonNull(outside.get(table.id()), "the transaction has ended");
            return new TableFiles(files.snapshot(), file -> requireNonNull(files.locations().get(file.name())));
        }
        return TableFiles.of(get(table.id(), table.version()), catalog.directory(table.id()));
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
