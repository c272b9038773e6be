package io.qfc.metastore.manifest;

import io.airlift.slice.Slice;
import io.qfc.format.bytes.ByteReader;
import io.qfc.format.bytes.ByteWriter;
import io.qfc.format.bytes.CorruptDataException;
import io.qfc.format.schema.DataType;
import io.qfc.format.statistics.ColumnStatistics;
import io.qfc.format.statistics.StatisticsCodec;
import io.qfc.metastore.definition.FileSchema;
import io.qfc.metastore.definition.TableDefinition;
import io.qfc.metastore.definition.Widening;

import java.util.Map;
import java.util.TreeMap;

/// Statistics by field id, kept in their stored form and parsed one field at a time.
///
/// ```text
/// (uvar fieldId | blob statistics)*
/// ```
public record FieldStatistics(Slice bytes)
{
    static FieldStatistics of(Map<Integer, ColumnStatistics> byFieldId)
    {
        ByteWriter out = new ByteWriter();
        new TreeMap<>(byFieldId).forEach((fieldId, statistics) -> {
            ByteWriter field = new ByteWriter();
            StatisticsCodec.write(statistics, field);
            out.writeVarint(fieldId);
            out.writeBlob(field.toSlice());
        });
        return new FieldStatistics(out.toSlice().copy());
    }

    /// What is known of a field of `definition` over `rowCount` rows that were measured under `measured`.
    ColumnStatistics get(int fieldId, long rowCount, FileSchema measured, TableDefinition definition)
    {
        DataType type = definition.fileSchema().field(fieldId).type();
        FileSchema.Located stored = measured.find(fieldId).orElse(null);
        if (stored == null) {
            return definition.absentStatistics(fieldId, rowCount);
        }
        ByteReader in = new ByteReader(bytes);
        while (in.remaining() > 0) {
            long id = in.readVarint();
            Slice field = in.readBlob();
            if (id == fieldId) {
                ColumnStatistics statistics = StatisticsCodec.read(stored.type(), new ByteReader(field));
                if (statistics.rowCount() != rowCount) {
                    throw CorruptDataException.corrupt("the statistics of field %s cover %s of %s rows", fieldId, statistics.rowCount(), rowCount);
                }
                return Widening.widen(stored.type(), type, statistics);
            }
        }
        return ColumnStatistics.unknown(rowCount);
    }
}
