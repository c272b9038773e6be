package io.qfc.plugin.metadata.system;

import io.qfc.plugin.transaction.TableTransaction;
import io.trino.spi.connector.ColumnMetadata;
import io.trino.spi.connector.ConnectorSession;
import io.trino.spi.type.MapType;
import io.trino.spi.type.TypeOperators;
import org.jspecify.annotations.Nullable;

import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

import static io.trino.spi.type.BigintType.BIGINT;
import static io.trino.spi.type.TimestampWithTimeZoneType.TIMESTAMP_TZ_MILLIS;
import static io.trino.spi.type.VarcharType.VARCHAR;

final class SnapshotsReport
        implements Report
{
    private final TableTransaction table;
    private final MapType summaryType;

    SnapshotsReport(TableTransaction table, TypeOperators typeOperators)
    {
        this.table = table;
        this.summaryType = new MapType(VARCHAR, VARCHAR, typeOperators);
    }

    @Override
    public List<ColumnMetadata> columns()
    {
        return List.of(
                new ColumnMetadata("committed_at", TIMESTAMP_TZ_MILLIS),
                new ColumnMetadata("snapshot_id", BIGINT),
                new ColumnMetadata("parent_id", BIGINT),
                new ColumnMetadata("operation", VARCHAR),
                new ColumnMetadata("summary", summaryType));
    }

    @Override
    public Stream<List<@Nullable Object>> rows(ConnectorSession session, Set<Integer> wanted)
    {
        return table.history().stream().map(commit -> Values.row(
                Values.timestamp(commit.timestamp(), session),
                commit.version(),
                commit.parentVersion() == 0 ? null : commit.parentVersion(),
                commit.operation(),
                Values.toMap(summaryType, commit.summary())));
    }

    @Override
    public boolean showsValues()
    {
        return false;
    }
}
