package io.qfc.plugin.metadata.system;

import com.google.common.collect.Streams;
import io.qfc.format.array.Scalar;
import io.qfc.format.expression.RowPredicate;
import io.qfc.format.schema.DataType;
import io.qfc.format.statistics.ColumnStatistics;
import io.qfc.metastore.definition.Column;
import io.qfc.metastore.definition.PartitionField;
import io.qfc.metastore.definition.TableDefinition;
import io.qfc.metastore.manifest.DataFile;
import io.qfc.metastore.manifest.FileTotals;
import io.qfc.metastore.table.Snapshot;
import io.qfc.plugin.type.Scalars;
import io.qfc.plugin.type.TypeMapping;
import io.trino.spi.block.SqlRow;
import io.trino.spi.connector.ColumnMetadata;
import io.trino.spi.connector.ConnectorSession;
import io.trino.spi.type.RowType;
import io.trino.spi.type.Type;
import org.jspecify.annotations.Nullable;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

import static io.trino.spi.type.BigintType.BIGINT;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

/// Has exactly Iceberg's five columns, even for a table without partitions: Superset takes any other shape for a list of partition keys.
final class PartitionsReport
        implements Report
{
    private static final int DATA_COLUMN = 4;

    private final Snapshot snapshot;
    private final PartitionColumn partition;
    private final List<Described> described;
    private final RowType dataType;

    private record Described(Column column, Type type, RowType statisticsType) {}

    PartitionsReport(Snapshot snapshot, TypeMapping types)
    {
        TableDefinition table = snapshot.definition();
        this.snapshot = snapshot;
        this.partition = new PartitionColumn(table, types);
        this.described = table.columns().stream()
                .filter(column -> column.storageType().children().isEmpty() && !(column.storageType() instanceof DataType.Opaque))
                .filter(column -> !table.partitioning().contains(PartitionField.of(column.id(), PartitionField.Transform.IDENTITY)))
                .map(column -> describe(column, types.toTrinoType(column.storageType())))
                .toList();
        this.dataType = Values.rowType(described.stream().map(field -> RowType.field(field.column().name(), field.statisticsType())).toList());
    }

    private static Described describe(Column column, Type type)
    {
        return new Described(column, type, RowType.rowType(RowType.field("min", type), RowType.field("max", type), RowType.field("null_count", BIGINT), RowType.field("nan_count", BIGINT)));
    }

    @Override
    public List<ColumnMetadata> columns()
    {
        return List.of(
                partition.metadata(),
                new ColumnMetadata("record_count", BIGINT),
                new ColumnMetadata("file_count", BIGINT),
                new ColumnMetadata("total_size", BIGINT),
                new ColumnMetadata("data", dataType));
    }

    @Override
    public Stream<List<@Nullable Object>> rows(ConnectorSession session, Set<Integer> wanted)
    {
        Map<List<Optional<Scalar>>, List<DataFile>> partitions = Streams.stream(snapshot.files(RowPredicate.TRUE)).collect(groupingBy(partition::key, LinkedHashMap::new, toList()));
        return partitions.entrySet().stream().map(entry -> {
            List<DataFile> files = entry.getValue();
            FileTotals totals = FileTotals.of(files);
            SqlRow data = wanted.contains(DATA_COLUMN) ? Values.toRow(dataType, described.stream().map(field -> statistics(field, files)).toList()) : null;
            return Values.row(partition.value(entry.getKey()), totals.rowCount(), totals.fileCount(), totals.sizeBytes(), data);
        });
    }

    private SqlRow statistics(Described field, List<DataFile> files)
    {
        ColumnStatistics statistics = files.stream()
                .map(file -> file.statistics(snapshot.definition(), field.column().id()))
                .reduce(ColumnStatistics.EMPTY, (left, right) -> left.merge(field.column().storageType(), right));
        return requireNonNull(Values.toRow(field.statisticsType(), Values.row(
                toNative(field.type(), Values.bound(statistics.min())),
                toNative(field.type(), Values.bound(statistics.max())),
                statistics.nullCount().exactValue().orElse(null),
                statistics.nanCount().exactValue().orElse(null))));
    }

    private static @Nullable Object toNative(Type type, @Nullable Scalar value)
    {
        return value == null ? null : Scalars.toNative(type, value);
    }

    @Override
    public boolean showsValues()
    {
        return true;
    }
}
