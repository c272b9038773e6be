package io.qfc.metastore.table;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Maps;
import io.qfc.format.bytes.FormatException;
import io.qfc.format.file.FileVerifier;
import io.qfc.format.segment.ByteSource;
import io.qfc.metastore.error.MetastoreException;
import io.qfc.metastore.manifest.TableDirectory;
import io.qfc.metastore.store.Store;

import java.io.FileNotFoundException;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/// The outcome of checking that every file of a table's retained snapshots is there.
///
/// @param faults a sentence for each file that is missing or damaged, which names it
public record Verification(long snapshotCount, long fileCount, long sizeBytes, List<String> faults)
{
    public Verification
    {
        faults = ImmutableList.copyOf(faults);
    }

    /// Opens a data file.
    @FunctionalInterface
    public interface Opener
    {
        ByteSource open(String location, long sizeBytes)
                throws IOException;
    }

    /// @param opener present to read every data file and deletion vector whole
    static Verification run(Table table, Optional<Opener> opener)
    {
        TableDirectory directory = table.directory();
        FileUsage usage = readUsage(table);
        Map<String, Store.Listed> stored = Maps.uniqueIndex(directory.warehouse().list(directory.path()), Store.Listed::path);
        Map<String, String> faults = new HashMap<>();
        long sizeBytes = 0;
        for (FileUsage.Use use : usage.uses()) {
            Store.Listed file = stored.get(directory.path(use.name()));
            if (file == null) {
                faults.put(use.name(), "%s is missing".formatted(directory.location(use.name())));
                continue;
            }
            sizeBytes += file.sizeBytes();
            if (use.vector().isEmpty() && file.sizeBytes() != use.sizeBytes()) {
                faults.put(use.name(), "%s has %s bytes instead of %s".formatted(directory.location(use.name()), file.sizeBytes(), use.sizeBytes()));
            }
            else if (opener.isPresent()) {
                findDamage(directory, use, opener.orElseThrow()).ifPresent(fault -> faults.put(use.name(), fault));
            }
        }
        if (!faults.isEmpty()) {
            // An expiry may have deleted meanwhile what was found missing.
            faults.keySet().retainAll(readUsage(table).usedFrom(0));
        }
        return new Verification(usage.snapshotCount(), usage.uses().size(), sizeBytes, faults.values().stream().sorted().toList());
    }

    private static FileUsage readUsage(Table table)
    {
        return table.readHistory(head -> FileUsage.read(table, head.entry().oldestVersion(), head.version(), Set.of()));
    }

    /// Manifests have been read already.
    private static Optional<String> findDamage(TableDirectory directory, FileUsage.Use use, Opener opener)
    {
        String location = directory.location(use.name());
        try {
            use.vector().ifPresent(directory::readDeletedRows);
            if (use.name().endsWith(".qfc")) {
                try (ByteSource source = opener.open(location, use.sizeBytes())) {
                    FileVerifier.verify(source);
                }
            }
            return Optional.empty();
        }
        catch (FileNotFoundException | NoSuchFileException _) {
            return Optional.of("%s is missing".formatted(location));
        }
        catch (FormatException | MetastoreException.Unreadable e) {
            return Optional.of(String.valueOf(e.getMessage()));
        }
        catch (IOException e) {
            throw new MetastoreException.StorageFailure("read", location, e);
        }
    }
}
