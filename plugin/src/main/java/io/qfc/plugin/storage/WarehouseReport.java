package io.qfc.plugin.storage;

import com.google.inject.Inject;
import io.airlift.log.Logger;
import io.qfc.metastore.catalog.Catalog;
import io.qfc.metastore.error.MetastoreException;
import io.trino.filesystem.TrinoFileSystemFactory;
import io.trino.spi.catalog.CatalogName;
import jakarta.annotation.PostConstruct;
import jakarta.annotation.PreDestroy;

import java.nio.file.Files;
import java.nio.file.Path;

import static java.util.Objects.requireNonNull;

/// Says in the server's log where a catalog's warehouse is, and whether it is empty.
/// Nothing else tells a new warehouse from a mistyped path or a share that is not mounted.
public final class WarehouseReport
{
    private static final Logger log = Logger.get(WarehouseReport.class);

    private final CatalogName catalogName;
    private final StorageLocation warehouse;
    private final Catalog catalog;
    private final Thread background = Thread.ofVirtual().name("qfc-warehouse-report").unstarted(this::report);

    @Inject
    WarehouseReport(CatalogName catalogName, StorageLocation warehouse, TrinoFileSystemFactory fileSystems)
    {
        this.catalogName = requireNonNull(catalogName, "catalogName is null");
        this.warehouse = requireNonNull(warehouse, "warehouse is null");
        this.catalog = new Catalog(Stores.open(warehouse, fileSystems), 0);
    }

    @PostConstruct
    public void start()
    {
        // The client of an unreachable store retries for minutes, which must not hold up the server's other catalogs
        if (warehouse instanceof StorageLocation.Remote) {
            background.start();
        }
        else {
            report();
        }
    }

    @PreDestroy
    public void stop()
    {
        background.interrupt();
    }

    private void report()
    {
        try {
            if (!catalog.isNew()) {
                log.info("Catalog %s uses the warehouse at %s", catalogName, warehouse);
                return;
            }
            boolean absent = warehouse instanceof StorageLocation.Local(Path path) && Files.notExists(path);
            log.warn("Catalog %s has an empty warehouse at %s%s. CREATE SCHEMA starts a new one there. If you expected tables, check qfc.warehouse%s",
                    catalogName,
                    warehouse,
                    absent ? ", which does not exist" : "",
                    warehouse instanceof StorageLocation.Local ? " and that its disk is mounted" : "");
        }
        catch (MetastoreException e) {
            log.warn("Catalog %s cannot read its warehouse at %s. %s", catalogName, warehouse, e.getMessage());
        }
    }
}
