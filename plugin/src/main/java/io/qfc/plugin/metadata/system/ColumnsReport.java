package io.qfc.plugin.metadata.system;

import com.google.common.collect.ImmutableSet;
import io.qfc.format.array.Scalar;
import io.qfc.format.file.ColumnStorage;
import io.qfc.format.schema.FieldPath;
import io.qfc.format.statistics.ColumnStatistics;
import io.qfc.metastore.manifest.DataFile;
import io.qfc.metastore.table.Snapshot;
import io.qfc.plugin.error.Failures;
import io.qfc.plugin.read.OpenFile;
import io.qfc.plugin.read.SnapshotScan;
import io.qfc.plugin.type.Scalars;
import io.qfc.plugin.type.TypeMapping;
import io.trino.spi.connector.ColumnMetadata;
import io.trino.spi.connector.ConnectorSession;
import io.trino.spi.type.MapType;
import io.trino.spi.type.Type;
import io.trino.spi.type.TypeOperators;
import org.jspecify.annotations.Nullable;

import java.io.IOException;
import java.util.Collections;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

import static io.trino.spi.type.BigintType.BIGINT;
import static io.trino.spi.type.VarcharType.VARCHAR;

/// Statistics, bytes and encodings by column. The last two take reading every file, so that is done only for a query that uses them.
final class ColumnsReport
        implements Report
{
    private static final Set<Integer> STORAGE_COLUMNS = ImmutableSet.of(2, 3);

    private final SnapshotScan scan;
    private final Snapshot snapshot;
    private final TypeMapping types;
    private final MapType encodingsType;

    ColumnsReport(SnapshotScan scan, TypeMapping types, TypeOperators typeOperators)
    {
        this.scan = scan;
        this.snapshot = scan.snapshot();
        this.types = types;
        this.encodingsType = new MapType(VARCHAR, BIGINT, typeOperators);
    }

    @Override
    public List<ColumnMetadata> columns()
    {
        return List.of(
                new ColumnMetadata("column_name", VARCHAR),
                new ColumnMetadata("data_type", VARCHAR),
                new ColumnMetadata("size_bytes", BIGINT),
                new ColumnMetadata("encodings", encodingsType),
                new ColumnMetadata("null_count", BIGINT),
                new ColumnMetadata("distinct_count", BIGINT),
                new ColumnMetadata("min", VARCHAR),
                new ColumnMetadata("max", VARCHAR));
    }

    @Override
    public Stream<List<@Nullable Object>> rows(ConnectorSession session, Set<Integer> wanted)
    {
        Map<Integer, Tally> storage = Collections.disjoint(wanted, STORAGE_COLUMNS) ? Map.of() : Failures.call(scan.tableScan().activity(), this::readStorage);
        return snapshot.definition().columns().stream().map(column -> {
            Type type = types.toTrinoType(column.field().type());
            Tally tally = storage.getOrDefault(column.id(), new Tally());
            ColumnStatistics statistics = snapshot.statistics(column.id());
            OptionalDouble distinct = snapshot.distinctCount(column.id());
            return Values.row(
                    column.name(),
                    type.getDisplayName(),
                    tally.bytes,
                    Values.toMap(encodingsType, tally.encodings),
                    statistics.nullCount().exactValue().orElse(null),
                    distinct.isPresent() ? Long.valueOf(Math.round(distinct.orElseThrow())) : null,
                    toText(type, Values.bound(statistics.min())),
                    toText(type, Values.bound(statistics.max())));
        });
    }

    private Map<Integer, Tally> readStorage()
            throws IOException
    {
        Map<Integer, Tally> byId = new HashMap<>();
        for (Iterator<DataFile> files = scan.matchingFiles(); files.hasNext(); ) {
            DataFile file = files.next();
            try (OpenFile open = scan.open(file)) {
                List<ColumnStorage> columns = ColumnStorage.of(open.footer(), open.source());
                for (int position = 0; position < columns.size(); position++) {
                    byId.computeIfAbsent(file.schema().idAt(FieldPath.of(position)), _ -> new Tally()).add(columns.get(position));
                }
            }
        }
        return byId;
    }

    private static @Nullable String toText(Type type, @Nullable Scalar value)
    {
        return value == null ? null : String.valueOf(type.getObjectValue(Scalars.toBlock(type, value), 0));
    }

    @Override
    public boolean showsValues()
    {
        return true;
    }

    private static final class Tally
    {
        private final Map<String, Long> encodings = new TreeMap<>();
        private long bytes;

        void add(ColumnStorage column)
        {
            bytes += column.bytes();
            column.encodings().forEach((encoding, arrays) -> encodings.merge(encoding, (long) arrays, Long::sum));
        }
    }
}
