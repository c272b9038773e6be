package io.qfc.plugin.metadata.system;

import com.google.common.collect.Streams;
import io.qfc.format.expression.RowPredicate;
import io.qfc.metastore.manifest.FileRollup;
import io.qfc.metastore.table.Snapshot;
import io.qfc.plugin.metadata.property.RollupSyntax;
import io.qfc.plugin.rollup.BoundRollup;
import io.trino.spi.connector.ColumnMetadata;
import io.trino.spi.connector.ConnectorSession;
import org.jspecify.annotations.Nullable;

import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

import static io.trino.spi.type.BigintType.BIGINT;
import static io.trino.spi.type.DoubleType.DOUBLE;
import static io.trino.spi.type.VarcharType.VARCHAR;

/// A row for each of a table's rollups. It counts the files in which a query can use it.
record RollupsReport(Snapshot snapshot)
        implements Report
{
    @Override
    public List<ColumnMetadata> columns()
    {
        return List.of(
                new ColumnMetadata("definition", VARCHAR),
                new ColumnMetadata("record_count", BIGINT),
                new ColumnMetadata("total_size", BIGINT),
                new ColumnMetadata("file_count", BIGINT),
                new ColumnMetadata("file_share", DOUBLE));
    }

    @Override
    public Stream<List<@Nullable Object>> rows(ConnectorSession session, Set<Integer> wanted)
    {
        long allFiles = snapshot.totals().fileCount();
        return BoundRollup.declaredBy(snapshot.definition()).stream().map(rollup -> {
            List<FileRollup> stored = Streams.stream(snapshot.files(RowPredicate.TRUE)).flatMap(file -> rollup.usableIn(file).stream()).toList();
            return Values.row(
                    RollupSyntax.print(snapshot.definition(), rollup.definition()),
                    stored.stream().mapToLong(FileRollup::rowCount).sum(),
                    stored.stream().mapToLong(FileRollup::sizeBytes).sum(),
                    (long) stored.size(),
                    allFiles == 0 ? null : (Double) ((double) stored.size() / allFiles));
        });
    }

    /// The number of groups tells how many values the keys have.
    @Override
    public boolean showsValues()
    {
        return true;
    }
}
