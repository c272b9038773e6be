package io.qfc.plugin.upkeep;

import com.google.common.collect.Iterators;
import com.google.inject.Inject;
import io.airlift.units.Duration;
import io.qfc.format.array.Scalar;
import io.qfc.format.array.ZonedTimes;
import io.qfc.format.expression.RowPredicate;
import io.qfc.format.expression.ValueRange;
import io.qfc.format.expression.ValueSet;
import io.qfc.format.expression.Verdict;
import io.qfc.format.layout.RowRange;
import io.qfc.format.schema.DataType;
import io.qfc.format.schema.PhysicalType;
import io.qfc.metastore.definition.FileSchema;
import io.qfc.metastore.definition.TableDefinition;
import io.qfc.metastore.manifest.DataFile;
import io.qfc.metastore.manifest.FileTotals;
import io.qfc.metastore.table.FileRows;
import io.qfc.metastore.table.Operation;
import io.qfc.metastore.table.Pruner;
import io.qfc.metastore.table.Snapshot;
import io.qfc.plugin.metadata.property.UpkeepProperties;
import io.qfc.plugin.plan.Plan;
import io.qfc.plugin.plan.TableReference;
import io.qfc.plugin.read.OpenFile;
import io.qfc.plugin.read.ReadOptions;
import io.qfc.plugin.read.RowValueMatcher;
import io.qfc.plugin.read.SnapshotScan;
import io.qfc.plugin.read.TableScanFactory;
import io.qfc.plugin.transaction.TableTransaction;
import io.trino.spi.connector.SchemaTableName;
import org.roaringbitmap.RoaringBitmap;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;

import static java.lang.Math.toIntExact;
import static java.util.Objects.requireNonNull;

/// Deletes the rows whose time index is older than the table's `data_retention`. A date, or a timestamp without a zone, counts as in UTC.
final class DataRetentionTask
        implements UpkeepTask
{
    private final TableScanFactory scans;
    private final UpkeepStats stats;

    @Inject
    DataRetentionTask(TableScanFactory scans, UpkeepStats stats)
    {
        this.scans = requireNonNull(scans, "scans is null");
        this.stats = requireNonNull(stats, "stats is null");
    }

    @Override
    public String name()
    {
        return "data retention";
    }

    @Override
    public Outlook inspect(SchemaTableName name, TableTransaction table, Instant now)
    {
        Snapshot snapshot = table.snapshot();
        Duration retention = UpkeepProperties.dataRetention(snapshot.definition()).orElse(null);
        if (retention == null || snapshot.rowCount() == 0) {
            return new Outlook.Idle();
        }
        long step = Granularity.millis(retention);
        long cutoffMillis = Math.max(ZonedTimes.MIN_MILLIS, Math.floorDiv(now.toEpochMilli() - retention.toMillis(), step) * step);
        Outlook later = new Outlook.NotBefore(now.plusMillis(step - Math.floorMod(now.toEpochMilli() - retention.toMillis(), step)));
        RowPredicate tooOld = olderThan(snapshot.definition(), cutoffMillis);

        // The bounds of a file outlast its deleted rows, so only a scan can tell whether any are left to delete.
        SnapshotScan scan = scans.start(ReadOptions.BACKGROUND, Plan.Scan.of(TableReference.of(name, snapshot)), table.files());
        if (Iterators.all(snapshot.files(tooOld), file -> findRows(scan, file, tooOld).isEmpty())) {
            return later;
        }
        return new Outlook.Due(() -> {
            delete(name, table, scan, tooOld);
            return Optional.of(later);
        });
    }

    /// A day is too old once all of it is.
    private static RowPredicate olderThan(TableDefinition table, long cutoffMillis)
    {
        FileSchema.Located index = table.fileSchema().field(table.timeIndex().orElseThrow());
        long ticks = switch (index.type()) {
            case DataType.Timestamp timestamp when timestamp.zoned() -> ZonedTimes.packTimestamp(cutoffMillis, ZonedTimes.UTC);
            case DataType.Timestamp _ -> TimeUnit.MILLISECONDS.toMicros(cutoffMillis);
            default -> Math.floorDiv(cutoffMillis, TimeUnit.DAYS.toMillis(1));
        };
        Scalar cutoff = index.type().physicalType() == PhysicalType.WIDE ? new Scalar.Wide(ticks, 0) : Scalar.of(ticks);
        return RowPredicate.test(index.path(), index.type(), ValueSet.of(index.type(), ValueRange.below(cutoff, false)));
    }

    private void delete(SchemaTableName name, TableTransaction table, SnapshotScan scan, RowPredicate tooOld)
    {
        Pruner pruner = new Pruner(scan.snapshot().definition(), tooOld);
        List<DataFile> wholeFiles = new ArrayList<>();
        List<FileRows> parts = new ArrayList<>();
        scan.snapshot().files(tooOld).forEachRemaining(file -> {
            if (pruner.judge(file) == Verdict.ALL) {
                wholeFiles.add(file);
            }
            else {
                parts.add(new FileRows(file, findRows(scan, file, tooOld)));
            }
        });
        table.stage(Operation.DELETE, change -> {
            change.followRowsWith(new RowValueMatcher(scans, name, table.directory()));
            wholeFiles.forEach(file -> change.remove(file.name()));
            parts.forEach(rows -> change.deleteRows(rows.file().name(), rows.positions()));
        });
        stats.countRetention(FileTotals.of(wholeFiles).rowCount() + FileRows.count(parts));
    }

    /// The positions of the live rows that pass.
    private static RoaringBitmap findRows(SnapshotScan scan, DataFile file, RowPredicate filter)
    {
        RoaringBitmap positions = new RoaringBitmap();
        try (OpenFile open = scan.open(file)) {
            open.scan(open.request(List.of()).withFilter(open.rewrite(filter)), RowRange.of(0, file.rowCount()))
                    .forEach(batch -> Arrays.stream(batch.rowPositions()).forEach(position -> positions.add(toIntExact(position))));
            return positions;
        }
        catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
