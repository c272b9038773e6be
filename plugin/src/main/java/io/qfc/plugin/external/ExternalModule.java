package io.qfc.plugin.external;

import com.google.inject.Binder;
import com.google.inject.Module;
import com.google.inject.multibindings.ProvidesIntoSet;
import io.qfc.plugin.foreign.ForeignScans;
import io.qfc.plugin.foreign.ForeignTables;
import io.trino.spi.function.table.ConnectorTableFunction;
import io.trino.spi.procedure.Procedure;

import static com.google.inject.Scopes.SINGLETON;
import static com.google.inject.multibindings.Multibinder.newSetBinder;
import static io.airlift.configuration.ConfigBinder.configBinder;
import static io.qfc.plugin.maintenance.MaintenanceModule.tableProcedureBinder;

public final class ExternalModule
        implements Module
{
    @Override
    public void configure(Binder binder)
    {
        configBinder(binder).bindConfig(ExternalConfig.class);
        binder.bind(ExternalLocations.class).in(SINGLETON);
        binder.bind(FileFinder.class).in(SINGLETON);
        binder.bind(ExternalFiles.class).in(SINGLETON);
        binder.bind(ForeignTables.class).in(SINGLETON);
        binder.bind(ForeignScans.class).in(SINGLETON);
        binder.bind(ImportFiles.class).in(SINGLETON);
        newSetBinder(binder, ConnectorTableFunction.class).addBinding().to(ReadFiles.class).in(SINGLETON);
        tableProcedureBinder(binder).addBinding().to(AddFiles.class).in(SINGLETON);
        tableProcedureBinder(binder).addBinding().to(ExportParquet.class).in(SINGLETON);
    }

    @ProvidesIntoSet
    static Procedure importFiles(ImportFiles importFiles)
    {
        return importFiles.procedure();
    }
}
