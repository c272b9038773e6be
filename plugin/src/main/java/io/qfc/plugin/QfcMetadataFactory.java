package io.qfc.plugin;

import com.google.inject.Inject;
import io.qfc.plugin.diagnostics.RecentScans;
import io.qfc.plugin.maintenance.Backfill;
import io.qfc.plugin.maintenance.Optimize;
import io.qfc.plugin.maintenance.TableProcedures;
import io.qfc.plugin.metadata.NameOperations;
import io.qfc.plugin.metadata.RelationLister;
import io.qfc.plugin.metadata.TableAlterer;
import io.qfc.plugin.metadata.TableDefinitionMapper;
import io.qfc.plugin.metadata.property.TableProperties;
import io.qfc.plugin.metadata.system.CatalogReport;
import io.qfc.plugin.metadata.system.SystemTableProvider;
import io.qfc.plugin.metadata.view.FreshnessChecker;
import io.qfc.plugin.metadata.view.MaterializedViewRefresher;
import io.qfc.plugin.metadata.view.ViewOperations;
import io.qfc.plugin.planning.AggregationPushdown;
import io.qfc.plugin.planning.JoinPushdown;
import io.qfc.plugin.planning.Pushdown;
import io.qfc.plugin.planning.statistics.TableStatisticsEstimator;
import io.qfc.plugin.read.TableScanFactory;
import io.qfc.plugin.transaction.QfcTransaction;
import io.qfc.plugin.type.Literals;
import io.qfc.plugin.type.TypeMapping;
import io.qfc.plugin.write.FragmentTransport;
import io.qfc.plugin.write.InsertCommitter;
import io.qfc.plugin.write.RowChangeCommitter;
import io.trino.spi.catalog.CatalogName;
import io.trino.spi.type.TypeManager;

import java.util.Set;

/// Puts together the [QfcMetadata] of a transaction.
final class QfcMetadataFactory
{
    private final CatalogName catalogName;
    private final TypeManager typeManager;
    private final TypeMapping types;
    private final Literals literals;
    private final TableProperties properties;
    private final TableDefinitionMapper definitions;
    private final TableScanFactory scans;
    private final FragmentTransport transport;
    private final TableStatisticsEstimator estimates;
    private final AggregationPushdown aggregations;
    private final JoinPushdown joins;
    private final RecentScans recentScans;
    private final Set<CatalogReport> reports;
    private final Backfill backfill;
    private final TableProcedures procedures;
    private final Optimize optimize;

    @Inject
    QfcMetadataFactory(
            CatalogName catalogName,
            TypeManager typeManager,
            TypeMapping types,
            Literals literals,
            TableProperties properties,
            TableDefinitionMapper definitions,
            TableScanFactory scans,
            FragmentTransport transport,
            TableStatisticsEstimator estimates,
            AggregationPushdown aggregations,
            JoinPushdown joins,
            RecentScans recentScans,
            Set<CatalogReport> reports,
            Backfill backfill,
            TableProcedures procedures,
            Optimize optimize)
    {
        this.catalogName = catalogName;
        this.typeManager = typeManager;
        this.types = types;
        this.literals = literals;
        this.properties = properties;
        this.definitions = definitions;
        this.scans = scans;
        this.transport = transport;
        this.estimates = estimates;
        this.aggregations = aggregations;
        this.joins = joins;
        this.recentScans = recentScans;
        this.reports = reports;
        this.backfill = backfill;
        this.procedures = procedures;
        this.optimize = optimize;
    }

    /// The result keeps no state of its own: all of that is in the transaction.
    QfcMetadata create(QfcTransaction transaction)
    {
        return new QfcMetadata(
                transaction,
                new NameOperations(transaction),
                new RelationLister(transaction, definitions),
                definitions,
                new SystemTableProvider(catalogName, transaction, types, typeManager, properties, definitions, scans, reports),
                new ViewOperations(catalogName, transaction, typeManager, definitions),
                new FreshnessChecker(transaction),
                new MaterializedViewRefresher(transaction, transport),
                new TableAlterer(transaction, properties, literals),
                estimates,
                new Pushdown(transaction, scans, aggregations, joins, recentScans),
                backfill,
                new InsertCommitter(transaction, definitions, transport),
                new RowChangeCommitter(transaction, transport, scans),
                procedures,
                optimize);
    }
}
