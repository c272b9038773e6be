package io.qfc.plugin.storage;

import com.google.inject.Binder;
import com.google.inject.Key;
import com.google.inject.Module;
import com.google.inject.Provides;
import com.google.inject.Singleton;
import com.google.inject.TypeLiteral;
import io.qfc.format.segment.ByteSource;
import io.qfc.metastore.catalog.Catalog;
import io.qfc.metastore.store.GeneratedName;
import io.qfc.metastore.store.LocalStore;
import io.qfc.metastore.store.Store;
import io.qfc.plugin.config.QfcConfig;
import io.trino.filesystem.Location;
import io.trino.filesystem.TrinoFileSystem;
import io.trino.filesystem.TrinoFileSystemFactory;
import io.trino.filesystem.cache.CacheKeyProvider;
import io.trino.spi.TrinoException;
import io.trino.spi.security.ConnectorIdentity;

import java.nio.file.Path;
import java.util.Optional;
import java.util.function.UnaryOperator;

import static com.google.inject.multibindings.OptionalBinder.newOptionalBinder;
import static io.trino.spi.StandardErrorCode.CONFIGURATION_INVALID;

public final class StorageModule
        implements Module
{
    /// An optional binding that wraps the warehouse's store, to watch or disturb its operations.
    public static final Key<UnaryOperator<Store>> STORE_DECORATOR = Key.get(new TypeLiteral<>() {});
    /// The same for each data file that is opened for reading.
    public static final Key<UnaryOperator<ByteSource>> SOURCE_DECORATOR = Key.get(new TypeLiteral<>() {});

    @Override
    public void configure(Binder binder)
    {
        newOptionalBinder(binder, STORE_DECORATOR).setDefault().toInstance(UnaryOperator.identity());
        newOptionalBinder(binder, SOURCE_DECORATOR).setDefault().toInstance(UnaryOperator.identity());
        newOptionalBinder(binder, CacheKeyProvider.class).setBinding().toInstance(file -> cacheKey(file.location()));
    }

    /// Trino's file cache may keep data files, which never change, and nothing else.
    private static Optional<String> cacheKey(Location location)
    {
        String name = location.fileName();
        return name.endsWith(".qfc") && GeneratedName.createdMillis(name).isPresent() ? Optional.of(location.toString()) : Optional.empty();
    }

    @Provides
    @Singleton
    static StorageLocation warehouseLocation(QfcConfig config)
    {
        try {
            return StorageLocation.parse(config.getWarehouse());
        }
        catch (IllegalArgumentException e) {
            throw new TrinoException(CONFIGURATION_INVALID, "qfc.warehouse is not a valid location: " + e.getMessage(), e);
        }
    }

    @Provides
    @Singleton
    static Store store(StorageLocation warehouse, TrinoFileSystemFactory fileSystems, UnaryOperator<Store> decorator)
    {
        return decorator.apply(switch (warehouse) {
            case StorageLocation.Local(Path path) -> new LocalStore(path);
            case StorageLocation.Remote(Location location) -> new ObjectStore(objectFileSystem(fileSystems, location), location);
        });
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

    @Provides
    @Singleton
    static Catalog catalog(Store store, QfcConfig config)
    {
        return new Catalog(store, config.getMetadataCacheSize().toBytes());
    }
}
