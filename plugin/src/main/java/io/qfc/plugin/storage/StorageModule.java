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
import io.qfc.metastore.store.MetadataCache;
import io.qfc.metastore.store.Store;
import io.qfc.metastore.store.Warehouse;
import io.qfc.plugin.config.QfcConfig;
import io.qfc.plugin.memory.CatalogMemory;
import io.qfc.plugin.memory.MemoryConfig;
import io.qfc.plugin.memory.MemoryUse;
import io.trino.filesystem.Location;
import io.trino.filesystem.TrinoFileSystemFactory;
import io.trino.filesystem.cache.CacheKeyProvider;

import java.time.InstantSource;
import java.util.Optional;
import java.util.function.UnaryOperator;

import static com.google.inject.Scopes.SINGLETON;
import static com.google.inject.multibindings.OptionalBinder.newOptionalBinder;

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
        binder.bind(TableDirectories.class).in(SINGLETON);
        newOptionalBinder(binder, STORE_DECORATOR).setDefault().toInstance(UnaryOperator.identity());
        newOptionalBinder(binder, SOURCE_DECORATOR).setDefault().toInstance(UnaryOperator.identity());
        newOptionalBinder(binder, CacheKeyProvider.class).setBinding().toInstance(file -> cacheKey(file.location()));
        binder.bind(WarehouseReport.class).asEagerSingleton();
    }

    /// Trino's file cache may keep data files, which never change, and nothing else.
    private static Optional<String> cacheKey(Location location)
    {
        String name = location.fileName();
        return name.endsWith(".qfc") && GeneratedName.createdMillis(name).isPresent() ? Optional.of(location.toString()) : Optional.empty();
    }

    @Provides
    @Singleton
    static StorageLocation warehouseLocation(QfcConfig config, TrinoFileSystemFactory fileSystems)
    {
        return Stores.locate(config.getWarehouse(), fileSystems);
    }

    @Provides
    @Singleton
    static Store store(StorageLocation warehouse, TrinoFileSystemFactory fileSystems, UnaryOperator<Store> decorator)
    {
        return decorator.apply(Stores.open(warehouse, fileSystems));
    }

    @Provides
    @Singleton
    static Catalog catalog(Store store, QfcConfig catalogConfig, MemoryConfig config, CatalogMemory memory)
    {
        MetadataCache cache = memory.pool(MemoryUse.METADATA_CACHE, config.getMetadataCacheSize(), MetadataCache::new);
        Warehouse warehouse = new Warehouse(store, cache, InstantSource.system());
        memory.onRelease(() -> cache.removeAll(warehouse));
        return new Catalog(warehouse, catalogConfig.getDropRetention().toJavaTime());
    }
}
