package io.qfc.plugin.storage;

import com.google.inject.Inject;
import io.qfc.metastore.catalog.Catalog;
import io.qfc.metastore.manifest.TableDirectory;
import io.qfc.metastore.manifest.TableId;

import static java.util.Objects.requireNonNull;

/// Gives the directory of a table, which is all that reading and writing its data files takes. Workers have no transaction, and use this.
public final class TableDirectories
{
    private final Catalog catalog;

    @Inject
    public TableDirectories(Catalog catalog)
    {
        this.catalog = requireNonNull(catalog, "catalog is null");
    }

    public TableDirectory get(TableId table)
    {
        return catalog.directory(table);
    }
}
