package io.qfc.plugin.read;

import com.google.inject.Inject;
import io.qfc.metastore.catalog.Catalog;
import io.qfc.metastore.manifest.TableDirectory;
import io.qfc.plugin.catalog.TableFiles;
import io.qfc.plugin.handle.Plan;
import io.qfc.plugin.handle.TableReference;
import io.qfc.plugin.storage.ByteSources;
import io.trino.spi.connector.ConnectorSession;

import static java.util.Objects.requireNonNull;

/// Starts scans of tables.
public final class TableScans
{
    private final Catalog catalog;
    private final ByteSources sources;
    private final FileCache cache;

    @Inject
    public TableScans(Catalog catalog, ByteSources sources, FileCache cache)
    {
        this.catalog = requireNonNull(catalog, "catalog is null");
        this.sources = requireNonNull(sources, "sources is null");
        this.cache = requireNonNull(cache, "cache is null");
    }

    /// For a worker, whose splits name their files.
    public TableScan start(ConnectorSession session, Plan.Scan plan)
    {
        TableReference table = plan.table();
        TableDirectory directory = catalog.directory(table.id());
        return new TableScan(session, plan, new FileOpener(table.external() ? directory : directory.forSnapshot(table.version()), sources, cache));
    }

    /// For the coordinator, which has the list of files.
    public SnapshotScan start(ConnectorSession session, Plan.Scan plan, TableFiles files)
    {
        return new SnapshotScan(start(session, plan), files);
    }
}
