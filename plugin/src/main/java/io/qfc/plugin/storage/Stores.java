package io.qfc.plugin.storage;

import io.qfc.metastore.catalog.Catalog;
import io.qfc.metastore.error.MetastoreException;
import io.qfc.metastore.store.LocalStore;
import io.qfc.metastore.store.Store;
import io.trino.filesystem.Location;
import io.trino.filesystem.TrinoFileSystem;
import io.trino.filesystem.TrinoFileSystemFactory;
import io.trino.spi.TrinoException;
import io.trino.spi.security.ConnectorIdentity;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;

import static io.qfc.plugin.storage.LocationSlips.quote;
import static io.trino.spi.StandardErrorCode.CONFIGURATION_INVALID;

/// Leads from the value of `qfc.warehouse` to its store.
final class Stores
{
    private Stores() {}

    /// Refuses a value that is plainly a slip, unless a warehouse already lies there.
    static StorageLocation locate(String value, TrinoFileSystemFactory fileSystems)
    {
        Optional<String> slip = LocationSlips.find(value);
        StorageLocation location;
        try {
            location = StorageLocation.parse(value);
        }
        catch (IllegalArgumentException e) {
            throw new TrinoException(CONFIGURATION_INVALID, "qfc.warehouse is not a valid location: " + slip.orElse(e.getMessage()), e);
        }
        if (slip.isPresent()) {
            checkHoldsWarehouse(open(location, fileSystems), "qfc.warehouse cannot be %s: %s".formatted(quote(value), slip.orElseThrow()));
        }
        if (location instanceof StorageLocation.Local(Path path) && Files.exists(path) && !Files.isDirectory(path)) {
            throw new TrinoException(CONFIGURATION_INVALID, "qfc.warehouse cannot be %s: it is a file, and must be a directory".formatted(quote(path.toString())));
        }
        return location;
    }

    private static void checkHoldsWarehouse(Store store, String refusal)
    {
        try {
            if (new Catalog(store, 0).isNew()) {
                throw new TrinoException(CONFIGURATION_INVALID, refusal);
            }
        }
        catch (MetastoreException e) {
            throw new TrinoException(CONFIGURATION_INVALID, refusal + ". " + e.getMessage(), e);
        }
    }

    /// Touches no storage.
    static Store open(StorageLocation warehouse, TrinoFileSystemFactory fileSystems)
    {
        return switch (warehouse) {
            case StorageLocation.Local(Path path) -> new LocalStore(path);
            case StorageLocation.Remote(Location location) -> new ObjectStore(objectFileSystem(fileSystems, location), location);
        };
    }

    /// Metadata is cached for all users, so it is read under the catalog's identity and not a session's.
    private static TrinoFileSystem objectFileSystem(TrinoFileSystemFactory fileSystems, Location location)
    {
        String scheme = location.scheme().orElseThrow();
        String setting = switch (scheme) {
            case "s3", "s3a", "s3n" -> "fs.s3.enabled";
            case "gs" -> "fs.gcs.enabled";
            case "abfs", "abfss", "wasb", "wasbs" -> "fs.azure.enabled";
            default -> throw new TrinoException(CONFIGURATION_INVALID, "qfc.warehouse cannot be %s: it must be a plain path, or a file, S3, GCS or Azure URI".formatted(location));
        };
        TrinoFileSystem fileSystem = fileSystems.create(ConnectorIdentity.ofUser("qfc"));
        try {
            fileSystem.newInputFile(location.appendPath("catalog"));
        }
        catch (IllegalArgumentException e) {
            throw new TrinoException(CONFIGURATION_INVALID, "qfc.warehouse %s needs a valid URI and %s=true: %s".formatted(location, setting, e.getMessage()), e);
        }
        return fileSystem;
    }
}
