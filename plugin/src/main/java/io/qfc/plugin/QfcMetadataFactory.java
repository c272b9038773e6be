package io.qfc.plugin;

import com.google.inject.Inject;
import io.qfc.plugin.backfill.Backfill;
import io.qfc.plugin.catalog.QfcTransaction;
import io.qfc.plugin.config.TableProperties;
import io.qfc.plugin.procedure.Optimize;
import io.qfc.plugin.procedure.TableProcedures;
import io.qfc.plugin.pushdown.AggregationPushdown;
import io.qfc.plugin.read.TableScans;
import io.qfc.plugin.statistics.TableEstimates;
import io.qfc.plugin.system.SystemTables;
import io.qfc.plugin.table.Definitions;
import io.qfc.plugin.table.Evolution;
import io.qfc.plugin.table.Listings;
import io.qfc.plugin.table.Namespace;
import io.qfc.plugin.type.Literals;
import io.qfc.plugin.type.TypeMapping;
import io.qfc.plugin.view.Freshness;
import io.qfc.plugin.view.Refreshes;
import io.qfc.plugin.view.Views;
import io.qfc.plugin.write.Fragments;
import io.qfc.plugin.write.RowChanges;
import io.qfc.plugin.write.Writes;
import io.trino.spi.catalog.CatalogName;
import io.trino.spi.type.TypeManager;

/// Puts together the [QfcMetadata] of a transaction.
final class QfcMetadataFactory
{
    private final CatalogName catalogName;
    private final TypeManager typeManager;
    private final TypeMapping types;
    private final Literals literals;
    private final TableProperties properties;
    private final Definitions definitions;
    private final TableScans scans;
    private final Fragments transport;
    private final TableEstimates estimates;
    private final AggregationPushdown aggregations;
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
            Definitions definitions,
            TableScans scans,
            Fragments transport,
            TableEstimates estimates,
            AggregationPushdown aggregations,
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
        this.backfill = backfill;
        this.procedures = procedures;
        this.optimize = optimize;
    }

    /// The result keeps no state of its own: all of that is in the transaction.
    QfcMetadata create(QfcTransaction transaction)
    {
        return new QfcMetadata(
                transaction,
                new Namespace(transaction),
                new Listings(transaction, definitions),
                definitions,
                new SystemTables(transaction, types, typeManager, properties, scans),
                new Views(catalogName, transaction, typeManager, definitions),
                new Freshness(transaction),
                new Refreshes(transaction, transport),
                new Evolution(transaction, properties, literals),
                estimates,
                aggregations,
                backfill,
                new Writes(transaction, definitions, transport),
                new RowChanges(transaction, transport),
                procedures,
                optimize);
    }
}
