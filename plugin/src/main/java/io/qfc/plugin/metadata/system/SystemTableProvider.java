package io.qfc.plugin.metadata.system;

import io.qfc.metastore.catalog.Relation;
import io.qfc.metastore.table.Snapshot;
import io.qfc.plugin.metadata.TableDefinitionMapper;
import io.qfc.plugin.metadata.property.TableProperties;
import io.qfc.plugin.plan.Plan;
import io.qfc.plugin.plan.TableReference;
import io.qfc.plugin.read.ReadOptions;
import io.qfc.plugin.read.TableScanFactory;
import io.qfc.plugin.transaction.DerivedName;
import io.qfc.plugin.transaction.QfcTransaction;
import io.qfc.plugin.transaction.TableTransaction;
import io.qfc.plugin.type.TypeMapping;
import io.trino.spi.catalog.CatalogName;
import io.trino.spi.connector.CatalogSchemaTableName;
import io.trino.spi.connector.ColumnSchema;
import io.trino.spi.connector.ConnectorSession;
import io.trino.spi.connector.SchemaTableName;
import io.trino.spi.connector.SystemTable;
import io.trino.spi.type.TypeManager;
import io.trino.spi.type.TypeOperators;

import java.util.List;
import java.util.Optional;
import java.util.Set;

import static java.util.Objects.requireNonNull;

/// Finds the system table that a name stands for. It describes the snapshot that the transaction sees.
public final class SystemTableProvider
{
    private static final String SYSTEM_SCHEMA = "system";
    /// Begins the name that one of the catalog's tables has where a user has a schema named `system`.
    private static final String ALIAS_PREFIX = "$";

    private final CatalogName catalogName;
    private final QfcTransaction transaction;
    private final TypeMapping types;
    private final TypeOperators typeOperators;
    private final TableProperties properties;
    private final TableDefinitionMapper definitions;
    private final TableScanFactory scans;
    private final Set<CatalogReport> catalogReports;

    public SystemTableProvider(
            CatalogName catalogName,
            QfcTransaction transaction,
            TypeMapping types,
            TypeManager typeManager,
            TableProperties properties,
            TableDefinitionMapper definitions,
            TableScanFactory scans,
            Set<CatalogReport> catalogReports)
    {
        this.catalogName = requireNonNull(catalogName, "catalogName is null");
        this.transaction = requireNonNull(transaction, "transaction is null");
        this.types = requireNonNull(types, "types is null");
        this.typeOperators = typeManager.getTypeOperators();
        this.properties = requireNonNull(properties, "properties is null");
        this.definitions = requireNonNull(definitions, "definitions is null");
        this.scans = requireNonNull(scans, "scans is null");
        this.catalogReports = requireNonNull(catalogReports, "catalogReports is null");
    }

    public Optional<SystemTable> find(ConnectorSession session, SchemaTableName name)
    {
        Optional<CatalogReport> catalogReport = findCatalogReport(name, ALIAS_PREFIX).or(() -> findCatalogReport(name, "").filter(_ -> !transaction.schemaExists(SYSTEM_SCHEMA)));
        if (catalogReport.isPresent()) {
            return Optional.of(new CatalogReportTable(name, catalogReport.orElseThrow(), transaction));
        }
        // A table may have been given such a name before it was reserved.
        return DerivedName.parse(name).filter(_ -> transaction.findRelation(name).isEmpty()).flatMap(derived -> transaction.findRelation(derived.owner())
                .flatMap(Relation::tableId)
                .map(tableId -> transaction.table(tableId).snapshot())
                .flatMap(snapshot -> report(session, derived, snapshot).map(report -> new ReportTable(name, derived.owner(), valueColumns(snapshot, report), report))));
    }

    /// In a user's own schema named `system`, the name of our table has to stay free, or none could be created under it.
    /// The engine asks for a redirection only where it uses a table, and that leads to ours unless the user has one.
    public Optional<CatalogSchemaTableName> redirect(SchemaTableName name)
    {
        return findCatalogReport(name, "")
                .filter(_ -> transaction.findRelation(name).isEmpty())
                .map(report -> new CatalogSchemaTableName(catalogName.toString(), SYSTEM_SCHEMA, ALIAS_PREFIX + report.name()));
    }

    private Optional<CatalogReport> findCatalogReport(SchemaTableName name, String prefix)
    {
        return catalogReports.stream().filter(report -> name.equals(new SchemaTableName(SYSTEM_SCHEMA, prefix + report.name()))).findFirst();
    }

    private Optional<Report> report(ConnectorSession session, DerivedName name, Snapshot snapshot)
    {
        TableTransaction table = transaction.table(snapshot.tableId());
        return Optional.ofNullable(switch (name.kind()) {
            case SNAPSHOTS -> new SnapshotsReport(table, typeOperators);
            case HISTORY -> new HistoryReport(table);
            case FILES -> new FilesReport(table.directory(), snapshot, new PartitionColumn(snapshot.definition(), types));
            case PARTITIONS -> new PartitionsReport(snapshot, types);
            case ROLLUPS -> new RollupsReport(snapshot);
            case PROPERTIES -> new PropertiesReport(snapshot.definition(), properties);
            case COLUMNS -> {
                Plan.Scan whole = Plan.Scan.of(TableReference.of(name.owner(), snapshot));
                yield new ColumnsReport(scans.start(ReadOptions.of(session), whole, table.files()), types, typeOperators);
            }
            case MATERIALIZED_VIEW_STORAGE -> null;
        });
    }

    private List<ColumnSchema> valueColumns(Snapshot snapshot, Report report)
    {
        return report.showsValues() ? definitions.columnSchemas(snapshot.definition()) : List.of();
    }
}
