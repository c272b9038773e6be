package io.qfc.plugin;

import com.google.common.collect.ImmutableList;
import com.google.inject.Binder;
import com.google.inject.Module;
import com.google.inject.util.Modules;
import io.qfc.format.segment.ByteSource;
import io.qfc.metastore.store.Store;
import io.qfc.plugin.storage.StorageModule;
import io.trino.testing.DistributedQueryRunner;
import io.trino.tpch.TpchTable;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

import static com.google.inject.multibindings.OptionalBinder.newOptionalBinder;
import static io.trino.testing.QueryAssertions.copyTpchTables;

/// The catalogs that a test starts with. By default these are `tpch`, and `qfc` on a temporary warehouse with the empty schema `tpch`.
public final class CatalogSetup
{
    private final Map<String, String> catalogProperties = new HashMap<>();
    private List<TpchTable<?>> tpchTables = List.of();
    private boolean memoryCatalog;
    private Module extension = Modules.EMPTY_MODULE;
    private UnaryOperator<Store> storeDecorator = UnaryOperator.identity();
    private UnaryOperator<ByteSource> sourceDecorator = UnaryOperator.identity();
    private OpenStreams streams = new OpenStreams();

    public CatalogSetup addCatalogProperty(String name, String value)
    {
        catalogProperties.put(name, value);
        return this;
    }

    /// Copies these tables from `tpch.tiny` to `qfc.tpch`.
    public CatalogSetup setTpchTables(Iterable<TpchTable<?>> tables)
    {
        tpchTables = ImmutableList.copyOf(tables);
        return this;
    }

    /// Adds the catalog `memory`, with its schema `default`.
    public CatalogSetup withMemoryCatalog()
    {
        memoryCatalog = true;
        return this;
    }

    /// Sets optional bindings of the connector.
    public CatalogSetup setConnectorExtension(Module module)
    {
        extension = module;
        return this;
    }

    /// Wraps the store of every qfc catalog.
    public CatalogSetup setStoreDecorator(UnaryOperator<Store> decorator)
    {
        storeDecorator = decorator;
        return this;
    }

    /// Wraps every data file that is opened for reading.
    public CatalogSetup setSourceDecorator(UnaryOperator<ByteSource> decorator)
    {
        sourceDecorator = decorator;
        return this;
    }

    public CatalogSetup setOpenStreams(OpenStreams streams)
    {
        this.streams = streams;
        return this;
    }

    OpenStreams openStreams()
    {
        return streams;
    }

    /// What the connector must be extended with before [#createCatalogs] is called.
    Module connectorExtension()
    {
        return Modules.combine(extension, this::decorateStorage);
    }

    private void decorateStorage(Binder binder)
    {
        newOptionalBinder(binder, StorageModule.STORE_DECORATOR).setBinding().toInstance(store -> streams.watch(storeDecorator.apply(store)));
        newOptionalBinder(binder, StorageModule.SOURCE_DECORATOR).setBinding().toInstance(source -> streams.watch(sourceDecorator.apply(source)));
    }

    void createCatalogs(DistributedQueryRunner runner)
    {
        runner.createCatalog("tpch", "tpch");
        if (memoryCatalog) {
            runner.createCatalog("memory", "memory", Map.of("memory.max-data-per-node", "1GB"));
        }

        Map<String, String> properties = new HashMap<>(catalogProperties);
        properties.putIfAbsent("qfc.warehouse", QfcQueryRunner.warehouse(runner).toString());
        QfcQueryRunner.createCatalog(runner, "qfc", properties);
        runner.execute("CREATE SCHEMA IF NOT EXISTS qfc.tpch");
        if (!tpchTables.isEmpty()) {
            copyTpchTables(runner, "tpch", "tiny", tpchTables);
        }
    }
}
