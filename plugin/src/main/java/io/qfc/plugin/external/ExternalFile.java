package io.qfc.plugin.external;

import io.qfc.format.file.QfcFile;
import io.qfc.format.schema.FieldPath;
import io.qfc.format.schema.Schema;
import io.qfc.format.statistics.ColumnStatistics;
import io.qfc.format.statistics.DistinctSketch;
import io.qfc.metastore.definition.FileSchema;
import io.qfc.metastore.definition.TableDefinition;
import io.qfc.metastore.manifest.DataFile;
import io.qfc.metastore.manifest.FileBatch;
import io.qfc.metastore.manifest.Partition;
import io.qfc.plugin.error.QfcErrorCode;
import io.qfc.plugin.metadata.property.WriteSettings;
import io.trino.spi.TrinoException;

import java.util.HashMap;
import java.util.Map;
import java.util.OptionalLong;

import static com.google.common.collect.ImmutableMap.toImmutableMap;

/// What the footer of an outside file says, without the bulk of it.
///
/// @param statistics of every column and struct member
record ExternalFile(String location, int version, long sizeBytes, int footerBytes, long rowCount, Schema schema, Map<FieldPath, ColumnStatistics> statistics, Map<FieldPath, DistinctSketch> sketches)
{
    /// @param sketched whether to keep the file's distinct-count sketches, which take far more memory than the rest
    static ExternalFile of(QfcFile file, boolean sketched)
    {
        Schema schema = file.schema();
        ColumnMatching.checkNames(file.name(), schema);
        Map<FieldPath, ColumnStatistics> statistics = new HashMap<>();
        Map<FieldPath, DistinctSketch> sketches = new HashMap<>();
        for (int column = 0; column < schema.size(); column++) {
            for (FieldPath path : FieldPath.of(column).withDescendants(schema.field(column).storageType())) {
                statistics.put(path, file.statistics(path));
                if (sketched) {
                    file.distinctSketch(path).ifPresent(sketch -> sketches.put(path, sketch));
                }
            }
        }
        return new ExternalFile(file.name(), file.version().number(), file.sizeBytes(), file.footerBytes(), file.rowCount(), schema, statistics, sketches);
    }

    /// This file, which has rows, as one of `table`'s under `name`. It lies in no partition, and is pruned by its statistics alone.
    FileBatch asDataFile(String name, TableDefinition table)
    {
        if (rowCount > DataFile.MAX_ROWS) {
            throw new TrinoException(QfcErrorCode.QFC_LIMIT_EXCEEDED, "%s has %s rows, which is past the limit of %s".formatted(location, rowCount, DataFile.MAX_ROWS));
        }
        FileSchema fields = ColumnMatching.match(this, table);
        DataFile file = DataFile.of(name, version, sizeBytes, footerBytes, rowCount, fields, Partition.NONE, byId(statistics, fields));
        return FileBatch.of(file.withSettingsDigest(OptionalLong.of(WriteSettings.UNKNOWN_SETTINGS_DIGEST)), byId(sketches, fields));
    }

    /// @param files by their names in the table
    static FileBatch asDataFiles(Map<String, ExternalFile> files, TableDefinition table)
    {
        return FileBatch.merge(files.entrySet().stream().map(file -> file.getValue().asDataFile(file.getKey(), table)).toList());
    }

    private static <T> Map<Integer, T> byId(Map<FieldPath, T> values, FileSchema fields)
    {
        return values.entrySet().stream().collect(toImmutableMap(entry -> fields.idAt(entry.getKey()), Map.Entry::getValue));
    }
}
