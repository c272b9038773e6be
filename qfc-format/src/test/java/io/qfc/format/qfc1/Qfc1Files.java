package io.qfc.format.qfc1;

import io.airlift.slice.Slice;
import io.airlift.slice.Slices;
import io.qfc.format.array.ColumnArray;
import io.qfc.format.array.FlatArray;
import io.qfc.format.array.LongArray;
import io.qfc.format.array.RecordBatch;
import io.qfc.format.array.Scalar;
import io.qfc.format.container.FormatVersion;
import io.qfc.format.expression.RowPredicate;
import io.qfc.format.file.QfcFile;
import io.qfc.format.file.QfcWriter;
import io.qfc.format.file.WriterOptions;
import io.qfc.format.scan.ScanRequest;
import io.qfc.format.schema.DataType;
import io.qfc.format.schema.Field;
import io.qfc.format.schema.Schema;
import io.qfc.format.segment.ByteSource;
import org.jspecify.annotations.Nullable;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

import static org.assertj.core.api.Assertions.assertThat;

/// Writes and reads version 1 files in memory.
final class Qfc1Files
{
    private Qfc1Files() {}

    static Slice write(Schema schema, int groupRows, List<RecordBatch> batches)
            throws IOException
    {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        QfcWriter writer = QfcWriter.create(bytes, schema, WriterOptions.builder().version(FormatVersion.V1).rowGroupRows(groupRows).build());
        for (RecordBatch batch : batches) {
            writer.write(batch);
        }
        assertThat(writer.finish().sizeBytes()).isEqualTo(bytes.size());
        return Slices.wrappedBuffer(bytes.toByteArray());
    }

    static Slice write(DataType type, int groupRows, ColumnArray column)
            throws IOException
    {
        return write(Schema.of(Field.of("c", type)), groupRows, List.of(RecordBatch.of(column)));
    }

    static QfcFile open(Slice file)
            throws IOException
    {
        return QfcFile.open(ByteSource.of("test.qfc", file));
    }

    static List<RecordBatch> read(Slice file, RowPredicate filter)
            throws IOException
    {
        QfcFile opened = open(file);
        List<RecordBatch> batches = new ArrayList<>();
        opened.scan(ByteSource.of("test.qfc", file), ScanRequest.of(opened.schema()).withFilter(filter)).forEach(batch -> batches.add(batch.load()));
        return batches;
    }

    static List<@Nullable Scalar> scalars(List<RecordBatch> batches, int column)
    {
        List<@Nullable Scalar> values = new ArrayList<>();
        batches.forEach(batch -> values.addAll(scalars(batch.column(column))));
        return values;
    }

    static List<@Nullable Scalar> scalars(ColumnArray array)
    {
        List<@Nullable Scalar> values = new ArrayList<>();
        for (int row = 0; row < array.length(); row++) {
            values.add(array.scalar(row));
        }
        return values;
    }

    static FlatArray doubles(double... values)
    {
        return new LongArray(Arrays.stream(values).mapToLong(Double::doubleToRawLongBits).toArray(), null);
    }
}
