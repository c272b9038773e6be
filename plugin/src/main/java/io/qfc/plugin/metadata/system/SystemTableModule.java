package io.qfc.plugin.metadata.system;

import com.google.inject.Binder;
import com.google.inject.Module;
import com.google.inject.multibindings.Multibinder;

import static com.google.inject.Scopes.SINGLETON;
import static com.google.inject.multibindings.Multibinder.newSetBinder;

public final class SystemTableModule
        implements Module
{
    @Override
    public void configure(Binder binder)
    {
        catalogReportBinder(binder).addBinding().to(RecentScansReport.class).in(SINGLETON);
        catalogReportBinder(binder).addBinding().toInstance(new DroppedTablesReport());
    }

    public static Multibinder<CatalogReport> catalogReportBinder(Binder binder)
    {
        return newSetBinder(binder, CatalogReport.class);
    }
}
