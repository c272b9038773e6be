package io.qfc.metastore.manifest;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Streams;
import io.qfc.format.array.Scalar;
import io.qfc.format.bytes.FormatException;
import io.qfc.format.schema.DataType;
import io.qfc.format.statistics.ColumnStatistics;
import io.qfc.metastore.definition.FileSchema;
import io.qfc.metastore.definition.PartitionValues;
import io.qfc.metastore.definition.TableDefinition;
import io.qfc.metastore.error.MetastoreException;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;

import static com.google.common.base.Preconditions.checkArgument;

/// What a table records of one data file.
///
/// @param name from [TableDirectory#newDataFileName]
/// @param footerBytes the length of the file's footer, with which a reader opens it in one request
/// @param rowCount deleted rows included; at most [#MAX_ROWS]
/// @param fieldStatistics over all rows, in the types of `schema`; a field that is left out is unknown
/// @param sketched whether the file's values are counted in the table's distinct-count sketches
/// @param settingsDigest identifies the settings that the file was written with, such as its sort order; empty if none was recorded
/// @param rollups those that the table declared when the file was written; they count deleted rows too
/// @param longestTextBytes no value of a column or struct's member of type `utf8` is longer; empty if the writer did not record it
public record DataFile(
        String name,
        int formatVersion,
        long sizeBytes,
        int footerBytes,
        long rowCount,
        FileSchema schema,
        Partition partition,
        FieldStatistics fieldStatistics,
        boolean sketched,
        Optional<DeletionVector> deletionVector,
        OptionalLong settingsDigest,
        List<FileRollup> rollups,
        OptionalLong longestTextBytes)
{
    /// A deletion vector holds positions as non-negative ints.
    public static final long MAX_ROWS = Integer.MAX_VALUE;

    public DataFile
    {
        FileKind.DATA.checkName(name);
        rollups = ImmutableList.copyOf(rollups);
        checkArgument(formatVersion > 0 && sizeBytes >= 0 && footerBytes >= 0, "file %s has a negative size or version", name);
        if (rowCount <= 0 || rowCount > MAX_ROWS) {
            throw new MetastoreException.Invalid("A data file must have from 1 to %s rows, not %s", MAX_ROWS, rowCount);
        }
        checkArgument(deletionVector.map(DeletionVector::cardinality).orElse(0L) < rowCount, "file %s has no rows left", name);
        checkArgument(partition.fields().stream().allMatch(field -> schema.find(field.sourceId()).isPresent()), "file %s lacks a field that it is partitioned by", name);
    }

    /// A newly written file.
    public static DataFile of(String name, int formatVersion, long sizeBytes, int footerBytes, long rowCount, FileSchema schema, Partition partition, Map<Integer, ColumnStatistics> statistics)
    {
        checkArgument(statistics.values().stream().allMatch(field -> field.rowCount() == rowCount), "statistics must cover all %s rows", rowCount);
        return new DataFile(name, formatVersion, sizeBytes, footerBytes, rowCount, schema, partition, FieldStatistics.of(statistics), false, Optional.empty(), OptionalLong.empty(), List.of(), OptionalLong.empty());
    }

    public long deletedRowCount()
    {
        return deletionVector.map(DeletionVector::cardinality).orElse(0L);
    }

    public long liveRowCount()
    {
        return rowCount - deletedRowCount();
    }

    /// The statistics of the live rows, as the table reads them: widened, or those of the default if the file lacks the field.
    public ColumnStatistics statistics(TableDefinition definition, int fieldId)
    {
        if (schema.find(fieldId).isEmpty()) {
            return definition.absentStatistics(fieldId, liveRowCount());
        }
        ColumnStatistics all;
        try {
            all = fieldStatistics.get(fieldId, rowCount, schema, definition);
        }
        catch (FormatException e) {
            throw new MetastoreException.Corrupt(name, "its entry in the table's metadata is wrong: " + e.getMessage(), e);
        }
        return deletionVector.isEmpty() ? all : afterDeletes(definition.fileSchema().field(fieldId).type(), all);
    }

    /// Deleting rows cannot change the one value that they all hold, as they do in a partition column.
    private ColumnStatistics afterDeletes(DataType type, ColumnStatistics all)
    {
        Optional<Scalar> min = all.min().exactValue();
        // Equal instants may still differ in their zones
        boolean zoned = (type instanceof DataType.Timestamp timestamp && timestamp.zoned()) || (type instanceof DataType.Time time && time.zoned());
        boolean constant = !zoned && min.isPresent() && all.min().equals(all.max()) && !all.mayHaveNulls() && !all.mayHaveNaN();
        return constant ? ColumnStatistics.constant(type, min.orElseThrow(), liveRowCount()) : all.subset(liveRowCount());
    }

    /// The file's partition values in the table's present types, if it was written with the present partitioning.
    /// They are the values that its rows would be given if they were written now.
    public Optional<List<Optional<Scalar>>> partitionValues(TableDefinition definition)
    {
        if (!partition.fields().equals(definition.partitioning())) {
            return Optional.empty();
        }
        return Optional.of(Streams.zip(partition.fields().stream(), partition.values().stream(), (field, value) -> value.map(scalar -> PartitionValues.widen(
                        field,
                        schema.field(field.sourceId()).type(),
                        definition.fileSchema().field(field.sourceId()).type(),
                        scalar)))
                .toList());
    }

    /// @param statistics by field id, in the types of the file's schema
    public DataFile withStatistics(Map<Integer, ColumnStatistics> statistics)
    {
        return of(name, formatVersion, sizeBytes, footerBytes, rowCount, schema, partition, statistics)
                .with(sketched, deletionVector)
                .withSettingsDigest(settingsDigest)
                .withRollups(rollups)
                .withLongestTextBytes(longestTextBytes);
    }

    public DataFile with(boolean sketched, Optional<DeletionVector> deletionVector)
    {
        return new DataFile(name, formatVersion, sizeBytes, footerBytes, rowCount, schema, partition, fieldStatistics, sketched, deletionVector, settingsDigest, rollups, longestTextBytes);
    }

    public DataFile withSettingsDigest(OptionalLong digest)
    {
        return new DataFile(name, formatVersion, sizeBytes, footerBytes, rowCount, schema, partition, fieldStatistics, sketched, deletionVector, digest, rollups, longestTextBytes);
    }

    public DataFile withRollups(List<FileRollup> newRollups)
    {
        return new DataFile(name, formatVersion, sizeBytes, footerBytes, rowCount, schema, partition, fieldStatistics, sketched, deletionVector, settingsDigest, newRollups, longestTextBytes);
    }

    public DataFile withLongestTextBytes(OptionalLong bytes)
    {
        return new DataFile(name, formatVersion, sizeBytes, footerBytes, rowCount, schema, partition, fieldStatistics, sketched, deletionVector, settingsDigest, rollups, bytes);
    }

    public Optional<FileRollup> rollup(long id)
    {
        return rollups.stream().filter(rollup -> rollup.id() == id).findFirst();
    }
}
