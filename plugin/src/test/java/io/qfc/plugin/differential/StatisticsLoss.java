package io.qfc.plugin.differential;

import com.google.common.collect.ImmutableList;
import io.qfc.format.expression.RowPredicate;
import io.qfc.format.file.FileSummary;
import io.qfc.format.file.QfcFile;
import io.qfc.format.file.QfcWriter;
import io.qfc.format.file.WriterOptions;
import io.qfc.format.layout.LayoutStrategies;
import io.qfc.format.scan.ScanRequest;
import io.qfc.format.segment.ByteSource;
import io.qfc.format.statistics.ColumnStatistics;
import io.qfc.format.statistics.Statistic;
import io.qfc.metastore.definition.FileSchema;
import io.qfc.metastore.manifest.DataFile;
import io.qfc.metastore.manifest.FileBatch;
import io.qfc.metastore.manifest.TableDirectory;
import io.qfc.metastore.store.Store;
import io.qfc.metastore.table.Operation;
import io.qfc.metastore.table.Snapshot;
import io.qfc.metastore.table.Table;
import io.qfc.plugin.error.Failures;

import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;

/// What a file may lack, as imported ones do.
enum StatisticsLoss
{
    NOTHING,
    /// The table records some facts only, and some of those as mere bounds.
    PART,
    /// Neither the table nor any zone map knows anything.
    EVERYTHING;

    /// Lets each file of the table suffer a loss of its own.
    static void inflict(Table table, Random random)
    {
        for (DataFile file : ImmutableList.copyOf(table.snapshot().files(RowPredicate.TRUE))) {
            Snapshot snapshot = table.snapshot();
            switch (Draw.oneOf(random, List.of(values()))) {
                case NOTHING -> {}
                case PART -> table.begin(snapshot, Operation.ANALYZE, file.name()).updateStatistics(FileBatch.of(weaken(snapshot, file, random), Map.of())).commit();
                case EVERYTHING -> table.begin(snapshot, Operation.OPTIMIZE, file.name()).remove(file.name()).add(FileBatch.of(bareCopy(table.directory(), file), Map.of())).commit();
            }
        }
    }

    private static DataFile weaken(Snapshot snapshot, DataFile file, Random random)
    {
        Map<Integer, ColumnStatistics> statistics = new HashMap<>();
        for (FileSchema.Located field : file.schema().fields()) {
            ColumnStatistics full = file.statistics(snapshot.definition(), field.ids().id());
            boolean bounds = random.nextBoolean();
            statistics.put(field.ids().id(), new ColumnStatistics(
                    full.rowCount(),
                    weaken(full.nullCount(), random),
                    weaken(full.nanCount(), random),
                    bounds ? random.nextBoolean() ? full.min() : full.min().asBound() : Statistic.unknown(),
                    bounds ? full.max() : Statistic.unknown(),
                    random.nextBoolean() ? full.sum() : Statistic.unknown(),
                    full.valueBytes()));
        }
        return file.withStatistics(statistics);
    }

    private static Statistic<Long> weaken(Statistic<Long> count, Random random)
    {
        return Draw.oneOf(random, List.of(count, count, count.asBound(), Statistic.<Long>unknown()));
    }

    private static DataFile bareCopy(TableDirectory directory, DataFile file)
    {
        Store store = directory.warehouse().store();
        String name = directory.newDataFileName();
        try (ByteSource source = ByteSource.open(Path.of(store.location(directory.path(file.name())))); OutputStream output = store.create(directory.path(name))) {
            QfcFile original = QfcFile.open(source);
            QfcWriter writer = QfcWriter.create(output, original.schema(), WriterOptions.builder().strategy(LayoutStrategies.flat()).build());
            original.scan(source, ScanRequest.of(original.schema())).forEach(batch -> Failures.run("copy a file", () -> writer.write(batch.load())));
            FileSummary copy = writer.finish();
            return DataFile.of(name, copy.version().number(), copy.sizeBytes(), copy.footerBytes(), copy.rowCount(), file.schema(), file.partition(), Map.of());
        }
        catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
