package io.qfc.tools.file;

import io.qfc.format.segment.ByteSource;
import io.qfc.metastore.catalog.Catalog;
import io.qfc.metastore.catalog.Relation;
import io.qfc.metastore.catalog.RelationName;
import io.qfc.metastore.error.MetastoreException;
import io.qfc.metastore.store.LocalStore;
import io.qfc.metastore.table.Table;
import io.qfc.metastore.table.Verification;

import java.io.IOException;
import java.io.Writer;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/// Reads every file of every retained snapshot in a warehouse on a local disk, and prints a verdict on each table.
final class WarehouseVerifier
{
    private static final long METADATA_CACHE_BYTES = 32 << 20;

    private WarehouseVerifier() {}

    /// @return whether all is sound
    static boolean verify(Path warehouse, Writer out)
            throws IOException
    {
        Catalog catalog = new Catalog(new LocalStore(warehouse), METADATA_CACHE_BYTES);
        List<Relation> relations;
        try {
            if (catalog.isNew()) {
                FileCommand.printLine(out, "FAILED %s: is a directory, but no warehouse".formatted(warehouse));
                return false;
            }
            relations = catalog.relations(Optional.empty());
        }
        catch (MetastoreException e) {
            FileCommand.printLine(out, "FAILED " + e.getMessage());
            return false;
        }
        boolean sound = true;
        for (Relation relation : relations) {
            if (relation.tableId().isPresent()) {
                sound &= verifyTable(relation.name(), catalog.table(relation.tableId().orElseThrow()), out);
            }
        }
        return sound;
    }

    private static boolean verifyTable(RelationName name, Table table, Writer out)
            throws IOException
    {
        Verification result;
        try {
            result = table.verify(Optional.of((location, _) -> ByteSource.open(Path.of(location))));
        }
        catch (MetastoreException e) {
            FileCommand.printLine(out, "FAILED %s: %s".formatted(name, e.getMessage()));
            return false;
        }
        for (String fault : result.faults()) {
            FileCommand.printLine(out, "FAILED %s: %s".formatted(name, fault));
        }
        if (result.faults().isEmpty()) {
            FileCommand.printLine(out, "OK %s: %s snapshots, %s files".formatted(name, result.snapshotCount(), result.fileCount()));
        }
        return result.faults().isEmpty();
    }
}
