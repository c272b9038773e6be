package io.qfc.plugin.upkeep;

import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Streams;
import com.google.inject.Inject;
import io.qfc.format.expression.RowPredicate;
import io.qfc.metastore.error.MetastoreException;
import io.qfc.metastore.manifest.FileTotals;
import io.qfc.metastore.manifest.TableId;
import io.qfc.metastore.table.Snapshot;
import io.qfc.plugin.maintenance.compaction.CompactionPolicy;
import io.qfc.plugin.metadata.system.CatalogReport;
import io.qfc.plugin.metadata.system.Values;
import io.qfc.plugin.transaction.QfcTransaction;
import io.qfc.plugin.transaction.QfcTransactionManager;
import io.qfc.plugin.transaction.TableTransaction;
import io.trino.spi.connector.ColumnMetadata;
import io.trino.spi.connector.ConnectorAccessControl;
import io.trino.spi.connector.ConnectorSession;
import io.trino.spi.connector.SchemaTableName;
import org.jspecify.annotations.Nullable;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

import static io.qfc.plugin.transaction.RelationNames.toTrinoName;
import static io.trino.spi.type.BigintType.BIGINT;
import static io.trino.spi.type.DoubleType.DOUBLE;
import static io.trino.spi.type.TimestampWithTimeZoneType.TIMESTAMP_TZ_MILLIS;
import static io.trino.spi.type.VarcharType.VARCHAR;
import static java.util.Objects.requireNonNull;

/// `system.table_health`, with a row for each table and materialized view that the user may see.
final class TableHealthReport
        implements CatalogReport
{
    /// A longer history is not read to be counted.
    private static final long MAX_ENTRIES_READ = 1000;

    private final QfcTransactionManager transactions;
    private final CompactionTask compaction;
    private final UpkeepStats stats;

    @Inject
    TableHealthReport(QfcTransactionManager transactions, CompactionTask compaction, UpkeepStats stats)
    {
        this.transactions = requireNonNull(transactions, "transactions is null");
        this.compaction = requireNonNull(compaction, "compaction is null");
        this.stats = requireNonNull(stats, "stats is null");
    }

    @Override
    public String name()
    {
        return "table_health";
    }

    @Override
    public List<ColumnMetadata> columns()
    {
        return List.of(
                new ColumnMetadata("schema_name", VARCHAR),
                new ColumnMetadata("table_name", VARCHAR),
                new ColumnMetadata("file_count", BIGINT),
                new ColumnMetadata("small_file_count", BIGINT),
                new ColumnMetadata("total_size", BIGINT),
                new ColumnMetadata("deleted_share", DOUBLE),
                new ColumnMetadata("snapshot_count", BIGINT),
                new ColumnMetadata("history_size", BIGINT),
                new ColumnMetadata("last_upkeep_at", TIMESTAMP_TZ_MILLIS),
                new ColumnMetadata("last_upkeep", VARCHAR),
                new ColumnMetadata("error", VARCHAR));
    }

    @Override
    public List<List<@Nullable Object>> rows(ConnectorSession session, QfcTransaction transaction, ConnectorAccessControl accessControl)
    {
        Map<SchemaTableName, TableId> tables = new LinkedHashMap<>();
        transaction.listRelations(Optional.empty()).forEach(relation -> relation.tableId().ifPresent(id -> tables.put(toTrinoName(relation.name()), id)));
        tables.keySet().retainAll(accessControl.filterTables(null, ImmutableSet.copyOf(tables.keySet())));
        // A transaction holds on to each snapshot that it has read, so every table gets one of its own.
        return tables.entrySet().stream().map(entry -> transactions.call(own -> describe(session, entry.getKey(), own.table(entry.getValue())))).toList();
    }

    private List<@Nullable Object> describe(ConnectorSession session, SchemaTableName name, TableTransaction table)
    {
        Optional<UpkeepStats.Outcome> upkeep = stats.lastOutcome(table.directory().id());
        Optional<String> error = upkeep.flatMap(UpkeepStats.Outcome::error);
        List<@Nullable Object> row = new ArrayList<>(List.of(name.getSchemaName(), name.getTableName()));
        try {
            row.addAll(measure(table));
        }
        catch (MetastoreException e) {
            // One damaged table must not hide the health of the others.
            row.addAll(Collections.nCopies(6, null));
            error = Optional.ofNullable(e.getMessage());
        }
        row.add(upkeep.map(outcome -> Values.timestamp(outcome.time(), session)).orElse(null));
        row.add(upkeep.map(UpkeepStats.Outcome::task).orElse(null));
        row.add(error.orElse(null));
        return row;
    }

    private List<Object> measure(TableTransaction table)
    {
        Snapshot snapshot = table.snapshot();
        FileTotals totals = snapshot.totals();
        CompactionPolicy policy = compaction.policyOf(snapshot.definition());
        long entryCount = table.retainedEntryCount();
        return List.of(
                totals.fileCount(),
                Streams.stream(snapshot.files(RowPredicate.TRUE)).filter(policy::isSmall).count(),
                totals.sizeBytes(),
                (double) totals.deletedRowCount() / Math.max(1, totals.rowCount() + totals.deletedRowCount()),
                entryCount <= MAX_ENTRIES_READ ? (long) table.history().size() : entryCount,
                Math.max(0, table.directory().storedDataBytes() - totals.sizeBytes()));
    }
}
