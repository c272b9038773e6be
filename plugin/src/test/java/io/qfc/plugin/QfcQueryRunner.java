package io.qfc.plugin;

import com.google.common.collect.ImmutableList;
import com.google.inject.Binder;
import com.google.inject.Module;
import com.google.inject.util.Modules;
import io.qfc.format.segment.ByteSource;
import io.qfc.metastore.catalog.Catalog;
import io.qfc.metastore.catalog.Relation;
import io.qfc.metastore.catalog.RelationName;
import io.qfc.metastore.store.LocalStore;
import io.qfc.metastore.store.Store;
import io.qfc.metastore.table.Table;
import io.qfc.plugin.storage.StorageModule;
import io.trino.plugin.memory.MemoryPlugin;
import io.trino.plugin.tpch.TpchPlugin;
import io.trino.testing.DistributedQueryRunner;
import io.trino.tpch.TpchTable;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

import static com.google.inject.multibindings.OptionalBinder.newOptionalBinder;
import static io.airlift.testing.Closeables.closeAllSuppress;
import static io.trino.testing.QueryAssertions.copyTpchTables;
import static io.trino.testing.TestingSession.testSessionBuilder;

/// Starts Trino in this process with the catalogs `qfc` and `tpch`. Sessions start in `qfc.tpch`.
/// Closing a runner fails if the connector has left a file open.
public final class QfcQueryRunner
{
    private QfcQueryRunner() {}

    /// One node, a temporary warehouse and no tables, unless told otherwise.
    public static Builder builder()
    {
        return new Builder();
    }

    /// The warehouse of a runner that was not given one.
    public static Path warehouse(DistributedQueryRunner runner)
    {
        return runner.getCoordinator().getBaseDataDir().resolve("warehouse");
    }

    /// A table of the schema `tpch` in that warehouse, as another process sees it.
    public static Table table(DistributedQueryRunner runner, String name)
    {
        Catalog catalog = new Catalog(new LocalStore(warehouse(runner)), 1 << 20);
        return catalog.table(catalog.find(new RelationName("tpch", name)).flatMap(Relation::tableId).orElseThrow());
    }

    public static final class Builder
            extends DistributedQueryRunner.Builder<Builder>
    {
        private final Map<String, String> catalogProperties = new HashMap<>();
        private List<TpchTable<?>> tpchTables = List.of();
        private boolean memoryCatalog;
        private Module extension = Modules.EMPTY_MODULE;
        private UnaryOperator<Store> storeDecorator = UnaryOperator.identity();
        private UnaryOperator<ByteSource> sourceDecorator = UnaryOperator.identity();
        private OpenStreams streams = new OpenStreams();

        private Builder()
        {
            super(testSessionBuilder().setCatalog("qfc").setSchema("tpch").build());
            setWorkerCount(0);
        }

        /// Counts the coordinator, which also runs splits.
        public Builder setNodeCount(int nodeCount)
        {
            return setWorkerCount(nodeCount - 1);
        }

        public Builder addCatalogProperty(String name, String value)
        {
            catalogProperties.put(name, value);
            return this;
        }

        /// Copies these tables from `tpch.tiny` to `qfc.tpch`.
        public Builder setTpchTables(Iterable<TpchTable<?>> tables)
        {
            tpchTables = ImmutableList.copyOf(tables);
            return this;
        }

        /// Adds the catalog `memory`, with its schema `default`.
        public Builder withMemoryCatalog()
        {
            memoryCatalog = true;
            return this;
        }

        /// Sets optional bindings of the connector.
        public Builder setConnectorExtension(Module module)
        {
            extension = module;
            return this;
        }

        /// Wraps the store of every qfc catalog.
        public Builder setStoreDecorator(UnaryOperator<Store> decorator)
        {
            storeDecorator = decorator;
            return this;
        }

        /// Wraps every data file that is opened for reading.
        public Builder setSourceDecorator(UnaryOperator<ByteSource> decorator)
        {
            sourceDecorator = decorator;
            return this;
        }

        public Builder setOpenStreams(OpenStreams streams)
        {
            this.streams = streams;
            return this;
        }

        private void decorateStorage(Binder binder)
        {
            newOptionalBinder(binder, StorageModule.STORE_DECORATOR).setBinding().toInstance(store -> streams.watch(storeDecorator.apply(store)));
            newOptionalBinder(binder, StorageModule.SOURCE_DECORATOR).setBinding().toInstance(source -> streams.watch(sourceDecorator.apply(source)));
        }

        @Override
        public DistributedQueryRunner build()
                throws Exception
        {
            DistributedQueryRunner runner = super.build();
            try {
                runner.installPlugin(new TpchPlugin());
                runner.createCatalog("tpch", "tpch");
                if (memoryCatalog) {
                    runner.installPlugin(new MemoryPlugin());
                    runner.createCatalog("memory", "memory", Map.of("memory.max-data-per-node", "1GB"));
                }

                runner.registerResource(streams);
                runner.installPlugin(new QfcPlugin(Modules.combine(extension, this::decorateStorage)));
                Map<String, String> properties = new HashMap<>(catalogProperties);
                properties.putIfAbsent("qfc.warehouse", warehouse(runner).toString());
                runner.createCatalog("qfc", "qfc", properties);
                runner.execute("CREATE SCHEMA IF NOT EXISTS qfc.tpch");
                if (!tpchTables.isEmpty()) {
                    copyTpchTables(runner, "tpch", "tiny", tpchTables);
                }
                return runner;
            }
            catch (Throwable e) {
                closeAllSuppress(e, runner);
                throw e;
            }
        }
    }
}
