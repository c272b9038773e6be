package io.qfc.metastore.table;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Maps;
import io.qfc.format.bytes.FormatException;
import io.qfc.format.file.FileVerifier;
import io.qfc.format.segment.ByteSource;
import io.qfc.metastore.error.MetastoreException;
import io.qfc.metastore.log.Head;
import io.qfc.metastore.manifest.TableDirectory;
import io.qfc.metastore.store.Store;

import java.io.IOException;
import java.util.ArrayList;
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
        while (true) {
            Head<Snapshot> head = table.readHistory(latest -> latest);
            Verification result = table.readHistory(latest -> check(table, latest, opener));
            // An expiry may have deleted what was found missing.
            if (result.faults().isEmpty() || !table.log().hasExpiredSince(head)) {
                return result;
            }
        }
    }

    private static Verification check(Table table, Head<Snapshot> head, Optional<Opener> opener)
    {
        TableDirectory directory = table.directory();
        FileUsage usage = FileUsage.read(table, head.entry().oldestVersion(), head.version(), Set.of());
        Map<String, Store.Listed> stored = Maps.uniqueIndex(directory.warehouse().list(directory.path()), Store.Listed::path);
        List<String> faults = new ArrayList<>();
        long sizeBytes = 0;
        for (FileUsage.Use use : usage.uses()) {
            Store.Listed file = stored.get(directory.path(use.name()));
            if (file == null) {
                faults.add("%s is missing".formatted(directory.location(use.name())));
                continue;
            }
            sizeBytes += file.sizeBytes();
            if (use.vector().isEmpty() && file.sizeBytes() != use.sizeBytes()) {
                faults.add("%s has %s bytes instead of %s".formatted(directory.location(use.name()), file.sizeBytes(), use.sizeBytes()));
            }
            else if (opener.isPresent()) {
                findDamage(directory, use, opener.orElseThrow()).ifPresent(faults::add);
            }
        }
        return new Verification(usage.snapshotCount(), usage.uses().size(), sizeBytes, faults.stream().sorted().toList());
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
        catch (FormatException | MetastoreException.Corrupt e) {
            return Optional.of(String.valueOf(e.getMessage()));
        }
        catch (IOException e) {
            throw new MetastoreException.StorageFailure("read", location, e);
        }
    }
}
