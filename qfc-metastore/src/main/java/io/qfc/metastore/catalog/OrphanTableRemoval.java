package io.qfc.metastore.catalog;

import com.google.common.base.Splitter;
import io.qfc.metastore.log.Draft;
import io.qfc.metastore.log.Head;
import io.qfc.metastore.log.Log;
import io.qfc.metastore.manifest.TableDirectory;
import io.qfc.metastore.manifest.TableId;
import io.qfc.metastore.store.GeneratedName;
import io.qfc.metastore.store.Parallel;
import io.qfc.metastore.store.Store;
import io.qfc.metastore.store.Warehouse;
import io.qfc.metastore.table.Cleanup;
import io.qfc.metastore.table.Retention;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Supplier;

/// Deletes the directories of tables that the catalog neither names nor keeps as dropped.
///
/// It first raises the catalog's fence past their ids, so that a CREATE which is still writing to one is refused when it commits.
final class OrphanTableRemoval
{
    private final Warehouse warehouse;
    private final Log<CatalogState> log;
    private final Supplier<Head<CatalogState>> latest;

    /// @param latest fails if the catalog's log has been lost, when every table would look like an orphan
    OrphanTableRemoval(Warehouse warehouse, Log<CatalogState> log, Supplier<Head<CatalogState>> latest)
    {
        this.warehouse = warehouse;
        this.log = log;
        this.latest = latest;
    }

    Cleanup run(Retention retention)
    {
        long cutoffMillis = retention.cutoffMillis(warehouse.clock());
        Map<TableId, List<Store.Listed>> orphans = listTables();
        Head<CatalogState> head = latest.get();
        orphans.keySet().removeAll(Catalog.stateOf(head).keptTableIds());
        orphans.entrySet().removeIf(table -> table.getKey().createdMillis() > cutoffMillis || table.getValue().stream().anyMatch(file -> file.modified().toEpochMilli() > cutoffMillis));

        OptionalLong fenceMillis = orphans.keySet().stream().mapToLong(TableId::createdMillis).max();
        if (fenceMillis.isPresent()) {
            Head<CatalogState> fenced = log.commit(GeneratedName.next(warehouse.clock()), head.version(), _ -> Optional.of(Draft.fence(fenceMillis.orElseThrow())));
            orphans.keySet().removeAll(Catalog.stateOf(fenced).keptTableIds());
            Parallel.forEach(orphans.keySet(), id -> warehouse.deleteDirectory(TableDirectory.TABLES + "/" + id.value()));
        }
        List<Store.Listed> deleted = orphans.values().stream().flatMap(List::stream).toList();
        return new Cleanup(0, 0, deleted.size(), deleted.stream().mapToLong(Store.Listed::sizeBytes).sum());
    }

    private Map<TableId, List<Store.Listed>> listTables()
    {
        Map<TableId, List<Store.Listed>> tables = new HashMap<>();
        for (Store.Listed file : warehouse.list(TableDirectory.TABLES)) {
            String directory = Splitter.on('/').splitToList(file.path()).get(1);
            if (GeneratedName.isValid(directory)) {
                tables.computeIfAbsent(new TableId(directory), _ -> new ArrayList<>()).add(file);
            }
        }
        return tables;
    }
}
