package io.qfc.plugin.read;

import com.google.inject.Inject;
import io.qfc.metastore.catalog.Catalog;
import io.qfc.metastore.manifest.TableDirectory;
import io.qfc.plugin.catalog.Snapshots;
import io.qfc.plugin.handle.QfcTableHandle;
import io.qfc.plugin.storage.ByteSources;
import io.trino.spi.connector.ConnectorSession;

import static java.util.Objects.requireNonNull;

/// Starts scans of tables.
public final class TableScans
{
    private final Catalog catalog;
    private final Snapshots snapshots;
    private final ByteSources sources;
    private final FileCache cache;

    @Inject
    public TableScans(Catalog catalog, Snapshots snapshots, ByteSources sources, FileCache cache)
    {
        this.catalog = requireNonNull(catalog, "catalog is null");
        this.snapshots = requireNonNull(snapshots, "snapshots is null");
        this.sources = requireNonNull(sources, "sources is null");
        this.cache = requireNonNull(cache, "cache is null");
    }

    public TableScan start(ConnectorSession session, QfcTableHandle table)
    {
        TableDirectory directory = catalog.directory(table.tableId());
        return new TableScan(session, table, table.isOutside() ? directory : directory.forSnapshot(table.version()), snapshots, sources, cache);
    }
}
