package io.qfc.plugin.write;

import io.airlift.log.Logger;
import io.qfc.format.array.BinaryArray;
import io.qfc.format.array.ColumnArray;
import io.qfc.format.array.ConstantArray;
import io.qfc.format.array.DictionaryArray;
import io.qfc.format.array.FlatArray;
import io.qfc.format.array.RecordBatch;
import io.qfc.format.file.FileSummary;
import io.qfc.format.file.QfcWriter;
import io.qfc.format.schema.DataType;
import io.qfc.format.statistics.ColumnStatistics;
import io.qfc.format.statistics.DistinctSketch;
import io.qfc.metastore.definition.FileSchema;
import io.qfc.metastore.manifest.DataFile;
import io.qfc.metastore.manifest.FileBatch;
import io.qfc.metastore.manifest.FileRollup;
import io.qfc.metastore.manifest.Partition;
import io.qfc.metastore.manifest.TableDirectory;
import io.qfc.plugin.metadata.property.WriteSettings;
import io.qfc.plugin.rollup.RollupWriter;
import io.qfc.plugin.storage.ObjectStore;

import java.io.IOException;
import java.io.OutputStream;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;

/// Writes one data file under a name that no other attempt uses, and describes it for the metastore.
final class DataFileWriter
{
    private static final Logger log = Logger.get(DataFileWriter.class);

    private final WriteTarget target;
    private final String name;
    private final OutputStream output;
    private final QfcWriter writer;
    private final RollupWriter rollups;
    private int longestTextBytes;

    private DataFileWriter(WriteTarget target, String name, OutputStream output)
            throws IOException
    {
        this.target = target;
        this.name = name;
        this.output = output;
        this.writer = QfcWriter.create(output, target.definition().schema(), target.options());
        this.rollups = new RollupWriter(target.rollups());
    }

    static DataFileWriter open(WriteTarget target)
            throws IOException
    {
        TableDirectory directory = target.directory();
        String name = directory.newDataFileName();
        OutputStream output = directory.warehouse().store().create(directory.path(name));
        try {
            return new DataFileWriter(target, name, output);
        }
        catch (IOException | RuntimeException e) {
            discard(directory, name, output);
            throw e;
        }
    }

    void write(RecordBatch batch)
            throws IOException
    {
        writer.write(batch);
        rollups.add(batch);
        for (FileSchema.Located field : target.definition().fileSchema().fields()) {
            if (field.type() instanceof DataType.Utf8) {
                longestTextBytes = Math.max(longestTextBytes, longestText(batch.field(field.path())));
            }
        }
    }

    /// Entries of a dictionary that no row uses count too, since the result is only a bound.
    private static int longestText(ColumnArray column)
    {
        BinaryArray texts = (BinaryArray) switch (column) {
            case DictionaryArray coded -> coded.dictionary();
            case ConstantArray constant -> constant.value();
            case FlatArray flat -> flat;
        };
        int longest = 0;
        for (int slot = 0; slot < texts.length(); slot++) {
            longest = Math.max(longest, texts.valueLength(slot));
        }
        return longest;
    }

    FileBatch finish(Partition partition)
            throws IOException
    {
        List<FileRollup> fileRollups = rollups.finish(writer);
        FileSummary summary = writer.finish();
        output.close();

        FileSchema schema = target.definition().fileSchema();
        Map<Integer, ColumnStatistics> statistics = new HashMap<>();
        Map<Integer, DistinctSketch> sketches = new HashMap<>();
        summary.fields().forEach((path, field) -> {
            statistics.put(schema.idAt(path), field.statistics());
            field.distinctSketch().ifPresent(sketch -> sketches.put(schema.idAt(path), sketch));
        });
        DataFile file = DataFile.of(name, summary.version().number(), summary.sizeBytes(), summary.footerBytes(), summary.rowCount(), schema, partition, statistics)
                .withRollups(fileRollups)
                .withSettingsDigest(OptionalLong.of(WriteSettings.of(target.definition()).digest()))
                .withLongestTextBytes(OptionalLong.of(longestTextBytes));
        return FileBatch.of(file, sketches);
    }

    void abort()
    {
        discard(target.directory(), name, output);
    }

    private static void discard(TableDirectory directory, String name, OutputStream output)
    {
        try {
            output.close();
        }
        catch (IOException e) {
            log.debug(e, "Cannot close %s, which is being discarded", directory.path(name));
        }
        directory.discard(List.of(name));
    }

    /// Whether more batches could take the file past a limit of the format or the metastore.
    boolean isNearlyFull()
    {
        return writer.isNearlyFull() || writer.rowCount() >= DataFile.MAX_ROWS / 2;
    }

    long writtenBytes()
    {
        return writer.writtenBytes();
    }

    /// Rows that are not yet encoded count at their size in memory.
    long estimatedBytes()
    {
        return writer.writtenBytes() + writer.retainedBytes();
    }

    long retainedBytes()
    {
        return writer.retainedBytes() + rollups.retainedBytes() + (output instanceof ObjectStore.Upload upload ? upload.retainedBytes() : 0);
    }
}
