package io.qfc.format.file;

import io.airlift.slice.DynamicSliceOutput;
import io.airlift.slice.Slice;
import io.qfc.format.array.LongArray;
import io.qfc.format.array.RecordBatch;
import io.qfc.format.bytes.CorruptDataException;
import io.qfc.format.container.StoredRollup;
import io.qfc.format.schema.DataType;
import io.qfc.format.schema.Field;
import io.qfc.format.schema.Schema;
import io.qfc.format.segment.ByteSource;
import io.qfc.format.segment.SegmentCache;
import io.qfc.format.segment.SegmentLocation;
import org.junit.jupiter.api.Test;

import java.io.IOException;
import java.util.List;

import static java.lang.Math.toIntExact;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

final class TestStoredRollups
{
    private static final Schema SCHEMA = Schema.of(Field.of("x", DataType.Primitive.INT64));

    @Test
    void testRollupIsAFileWithinTheFile()
            throws IOException
    {
        ByteSource source = ByteSource.of("outer", file(List.of(new StoredRollup.Content(-7, file(List.of(), 2, 1))), 5, 5, 6));
        QfcFile file = FileVerifier.verify(source);
        assertThat(file.rollups()).extracting(StoredRollup::id).containsExactly(-7L);
        assertThat(QfcFile.open(file.readRollup(file.rollups().getFirst(), file.segments(source, SegmentCache.NONE))).rowCount()).isEqualTo(2);
    }

    @Test
    void testRollupOfOtherRowsFailsVerification()
            throws IOException
    {
        ByteSource source = ByteSource.of("outer", file(List.of(new StoredRollup.Content(1, file(List.of(), 2, 2))), 5, 5, 6));
        assertThatThrownBy(() -> FileVerifier.verify(source))
                .isInstanceOf(CorruptDataException.class)
                .hasMessageContainingAll("outer, rollup 0000000000000001", "do not add up to the file's 3 rows");
    }

    @Test
    void testEveryByteOfARollupIsChecked()
            throws IOException
    {
        Slice whole = file(List.of(new StoredRollup.Content(1, file(List.of(), 3))), 5, 5, 6);
        QfcFile file = QfcFile.open(ByteSource.of("outer", whole));
        SegmentLocation rollup = file.segment(file.rollups().getFirst().segment());
        for (int offset = toIntExact(rollup.offset()); offset < rollup.offset() + rollup.length(); offset++) {
            Slice damaged = whole.copy();
            damaged.setByte(offset, damaged.getByte(offset) ^ 1);
            assertThatThrownBy(() -> FileVerifier.verify(ByteSource.of("outer", damaged))).isInstanceOf(CorruptDataException.class);
        }
    }

    private static Slice file(List<StoredRollup.Content> rollups, long... values)
            throws IOException
    {
        DynamicSliceOutput output = new DynamicSliceOutput(0);
        QfcWriter writer = QfcWriter.create(output, SCHEMA, WriterOptions.defaults());
        writer.write(RecordBatch.of(new LongArray(values, null)));
        rollups.forEach(writer::addRollup);
        writer.finish();
        return output.slice();
    }
}
