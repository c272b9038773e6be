package io.qfc.plugin.metadata.system;

import com.google.common.collect.Streams;
import io.qfc.format.expression.RowPredicate;
import io.qfc.metastore.manifest.TableDirectory;
import io.qfc.metastore.table.Snapshot;
import io.trino.spi.connector.ColumnMetadata;
import io.trino.spi.connector.ConnectorSession;
import org.jspecify.annotations.Nullable;

import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

import static io.trino.spi.type.BigintType.BIGINT;
import static io.trino.spi.type.IntegerType.INTEGER;
import static io.trino.spi.type.VarcharType.VARCHAR;

/// A row for each data file. Its `content` is zero, which is Iceberg's code for data.
record FilesReport(TableDirectory directory, Snapshot snapshot, PartitionColumn partition)
        implements Report
{
    @Override
    public List<ColumnMetadata> columns()
    {
        return List.of(
                new ColumnMetadata("content", INTEGER),
                new ColumnMetadata("file_path", VARCHAR),
                new ColumnMetadata("file_format", VARCHAR),
                partition.metadata(),
                new ColumnMetadata("record_count", BIGINT),
                new ColumnMetadata("deleted_record_count", BIGINT),
                new ColumnMetadata("file_size_in_bytes", BIGINT));
    }

    @Override
    public Stream<List<@Nullable Object>> rows(ConnectorSession session, Set<Integer> wanted)
    {
        return Streams.stream(snapshot.files(RowPredicate.TRUE)).map(file -> Values.row(
                0L,
                directory.location(file.name()),
                "QFC" + file.formatVersion(),
                partition.value(partition.key(file)),
                file.rowCount(),
                file.deletedRowCount(),
                file.sizeBytes()));
    }

    @Override
    public boolean showsValues()
    {
        return !snapshot.definition().partitioning().isEmpty();
    }
}
