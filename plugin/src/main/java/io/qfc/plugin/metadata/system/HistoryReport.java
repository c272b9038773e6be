package io.qfc.plugin.metadata.system;

import io.qfc.metastore.table.Commit;
import io.qfc.metastore.table.Operation;
import io.qfc.plugin.transaction.TableTransaction;
import io.trino.spi.connector.ColumnMetadata;
import io.trino.spi.connector.ConnectorSession;
import org.jspecify.annotations.Nullable;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

import static io.trino.spi.type.BigintType.BIGINT;
import static io.trino.spi.type.BooleanType.BOOLEAN;
import static io.trino.spi.type.TimestampWithTimeZoneType.TIMESTAMP_TZ_MILLIS;

/// Has Iceberg's columns. A snapshot that a rollback has discarded is no ancestor of the current one.
record HistoryReport(TableTransaction table)
        implements Report
{
    @Override
    public List<ColumnMetadata> columns()
    {
        return List.of(
                new ColumnMetadata("made_current_at", TIMESTAMP_TZ_MILLIS),
                new ColumnMetadata("snapshot_id", BIGINT),
                new ColumnMetadata("parent_id", BIGINT),
                new ColumnMetadata("is_current_ancestor", BOOLEAN));
    }

    @Override
    public Stream<List<@Nullable Object>> rows(ConnectorSession session, Set<Integer> wanted)
    {
        List<Commit> history = table.history();
        Set<Long> ancestors = new HashSet<>();
        long nextAncestor = history.getLast().version();
        for (Commit commit : history.reversed()) {
            if (commit.version() == nextAncestor) {
                ancestors.add(nextAncestor);
                nextAncestor = commit.is(Operation.ROLLBACK) ? commit.count(Commit.ROLLED_BACK_TO) : commit.parentVersion();
            }
        }
        return history.stream().map(commit -> Values.row(
                Values.timestamp(commit.timestamp(), session),
                commit.version(),
                commit.parentVersion() == 0 ? null : commit.parentVersion(),
                ancestors.contains(commit.version())));
    }

    @Override
    public boolean showsValues()
    {
        return false;
    }
}
