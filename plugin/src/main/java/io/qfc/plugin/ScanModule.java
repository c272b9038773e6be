package io.qfc.plugin;

import com.google.inject.Binder;
import com.google.inject.Module;
import io.qfc.plugin.changes.ChangeReaders;
import io.qfc.plugin.changes.TableChanges;
import io.qfc.plugin.config.AggregationConfig;
import io.qfc.plugin.config.AggregationSessionProperties;
import io.qfc.plugin.config.ScanConfig;
import io.qfc.plugin.config.ScanSessionProperties;
import io.qfc.plugin.diagnostics.RecentScans;
import io.qfc.plugin.planning.AggregationPushdown;
import io.qfc.plugin.planning.JoinCostModel;
import io.qfc.plugin.planning.JoinPushdown;
import io.qfc.plugin.planning.statistics.TableStatisticsEstimator;
import io.qfc.plugin.read.FileCache;
import io.qfc.plugin.read.LookupCache;
import io.qfc.plugin.read.TableScanFactory;
import io.qfc.plugin.read.aggregate.AggregationPool;
import io.qfc.plugin.read.aggregate.ResultCache;
import io.qfc.plugin.read.page.QfcPageSourceProvider;
import io.qfc.plugin.split.QfcSplitManager;
import io.qfc.plugin.split.aggregate.AggregationPlanner;
import io.qfc.plugin.storage.ByteSources;
import io.trino.plugin.base.session.SessionPropertiesProvider;
import io.trino.spi.connector.ConnectorSplitManager;
import io.trino.spi.function.table.ConnectorTableFunction;

import static com.google.inject.Scopes.SINGLETON;
import static com.google.inject.multibindings.Multibinder.newSetBinder;
import static io.airlift.configuration.ConfigBinder.configBinder;
import static org.weakref.jmx.guice.ExportBinder.newExporter;

/// Binds the read path.
final class ScanModule
        implements Module
{
    @Override
    public void configure(Binder binder)
    {
        configBinder(binder).bindConfig(ScanConfig.class);
        newSetBinder(binder, SessionPropertiesProvider.class).addBinding().to(ScanSessionProperties.class).in(SINGLETON);

        binder.bind(ByteSources.class).in(SINGLETON);
        binder.bind(FileCache.class).in(SINGLETON);
        newExporter(binder).export(FileCache.class).withGeneratedName();
        binder.bind(LookupCache.class).in(SINGLETON);
        newExporter(binder).export(LookupCache.class).withGeneratedName();
        binder.bind(TableScanFactory.class).in(SINGLETON);
        binder.bind(ChangeReaders.class).in(SINGLETON);
        newSetBinder(binder, ConnectorTableFunction.class).addBinding().to(TableChanges.class).in(SINGLETON);
        binder.bind(ConnectorSplitManager.class).to(QfcSplitManager.class).in(SINGLETON);

        configBinder(binder).bindConfig(AggregationConfig.class);
        newSetBinder(binder, SessionPropertiesProvider.class).addBinding().to(AggregationSessionProperties.class).in(SINGLETON);
        binder.bind(AggregationPool.class).in(SINGLETON);
        binder.bind(ResultCache.class).in(SINGLETON);
        newExporter(binder).export(ResultCache.class).withGeneratedName();
        binder.bind(AggregationPlanner.class).in(SINGLETON);

        binder.bind(AggregationPushdown.class).in(SINGLETON);
        binder.bind(JoinPushdown.class).in(SINGLETON);
        binder.bind(JoinCostModel.class).in(SINGLETON);
        binder.bind(RecentScans.class).in(SINGLETON);
        binder.bind(TableStatisticsEstimator.class).in(SINGLETON);
        // The engine asks for one for every scan.
        binder.bind(QfcPageSourceProvider.class);
    }
}
