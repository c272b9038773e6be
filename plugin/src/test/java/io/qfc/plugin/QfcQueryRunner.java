package io.qfc.plugin;

import com.google.common.collect.ImmutableMap;
import com.google.inject.Module;
import io.qfc.format.segment.ByteSource;
import io.qfc.metastore.catalog.Catalog;
import io.qfc.metastore.catalog.Relation;
import io.qfc.metastore.catalog.RelationName;
import io.qfc.metastore.store.LocalStore;
import io.qfc.metastore.store.Store;
import io.qfc.metastore.table.Table;
import io.trino.plugin.memory.MemoryPlugin;
import io.trino.plugin.tpch.TpchPlugin;
import io.trino.testing.DistributedQueryRunner;
import io.trino.tpch.TpchTable;

import java.nio.file.Path;
import java.util.Map;
import java.util.function.UnaryOperator;

import static io.airlift.testing.Closeables.closeAllSuppress;
import static io.trino.testing.TestingSession.testSessionBuilder;

/// Starts Trino in this process with the catalogs `qfc` and `tpch`. Sessions start in `qfc.tpch`.
/// Closing a runner fails if the connector has left a file open.
///
/// A start takes seconds, so extend [AbstractQfcTest] unless the test needs a server of its own.
public final class QfcQueryRunner
{
    private QfcQueryRunner() {}

    /// One node, a temporary warehouse and no tables, unless told otherwise.
    public static Builder builder()
    {
        return new Builder();
    }

    /// Upkeep is off unless asked for, since most tests count files, snapshots or requests, which it would change at any moment.
    public static void createCatalog(DistributedQueryRunner runner, String name, Map<String, String> properties)
    {
        Map<String, String> noBackgroundWork = Map.of("qfc.maintenance.enabled", "false", "qfc.warm-up-enabled", "false");
        runner.createCatalog(name, "qfc", ImmutableMap.<String, String>builder().putAll(noBackgroundWork).putAll(properties).buildKeepingLast());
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

    /// The methods that concern catalogs are described in [CatalogSetup].
    public static final class Builder
            extends DistributedQueryRunner.Builder<Builder>
    {
        private final CatalogSetup catalogs = new CatalogSetup();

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
            catalogs.addCatalogProperty(name, value);
            return this;
        }

        public Builder setTpchTables(Iterable<TpchTable<?>> tables)
        {
            catalogs.setTpchTables(tables);
            return this;
        }

        public Builder withMemoryCatalog()
        {
            catalogs.withMemoryCatalog();
            return this;
        }

        public Builder setConnectorExtension(Module module)
        {
            catalogs.setConnectorExtension(module);
            return this;
        }

        public Builder setStoreDecorator(UnaryOperator<Store> decorator)
        {
            catalogs.setStoreDecorator(decorator);
            return this;
        }

        public Builder setSourceDecorator(UnaryOperator<ByteSource> decorator)
        {
            catalogs.setSourceDecorator(decorator);
            return this;
        }

        public Builder setOpenStreams(OpenStreams streams)
        {
            catalogs.setOpenStreams(streams);
            return this;
        }

        @Override
        public DistributedQueryRunner build()
                throws Exception
        {
            DistributedQueryRunner runner = buildWithoutCatalogs(catalogs.connectorExtension());
            try {
                runner.registerResource(catalogs.openStreams());
                catalogs.createCatalogs(runner);
                return runner;
            }
            catch (Throwable e) {
                closeAllSuppress(e, runner);
                throw e;
            }
        }

        DistributedQueryRunner buildWithoutCatalogs(Module connectorExtension)
                throws Exception
        {
            // No test reads spans, and on loopback compression and multiplexing only cost time
            addExtraProperty("otel.tracing.sampling-ratio", "0");
            addExtraProperty("http-server.compression.enabled", "false");
            addExtraProperty("internal-communication.http2.enabled", "false");
            // Trino looks through all tasks that it remembers five times a second
            addExtraProperty("task.info.max-age", "30s");
            DistributedQueryRunner runner = super.build();
            try {
                runner.installPlugin(new TpchPlugin());
                runner.installPlugin(new MemoryPlugin());
                runner.installPlugin(new QfcPlugin(connectorExtension));
                return runner;
            }
            catch (Throwable e) {
                closeAllSuppress(e, runner);
                throw e;
            }
        }
    }
}
