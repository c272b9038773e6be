package io.qfc.metastore.definition;

import io.qfc.format.array.ColumnArray;
import io.qfc.format.array.ColumnArrays;
import io.qfc.format.array.Scalar;
import io.qfc.format.schema.DataType;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

import java.time.LocalDate;
import java.util.List;

import static io.airlift.slice.Slices.utf8Slice;
import static io.qfc.metastore.definition.PartitionField.Transform.BUCKET;
import static io.qfc.metastore.definition.PartitionField.Transform.DAY;
import static io.qfc.metastore.definition.PartitionField.Transform.HOUR;
import static io.qfc.metastore.definition.PartitionField.Transform.IDENTITY;
import static io.qfc.metastore.definition.PartitionField.Transform.MONTH;
import static io.qfc.metastore.definition.PartitionField.Transform.TRUNCATE;
import static io.qfc.metastore.definition.PartitionField.Transform.VOID;
import static io.qfc.metastore.definition.PartitionField.Transform.YEAR;
import static org.assertj.core.api.Assertions.assertThat;

/// These values are stored in tables, and must never change.
final class TestPartitionValues
{
    private static final DataType TIMESTAMP = new DataType.Timestamp(6, false);

    @Test
    void testTimeRoundsDownBeforeTheEpoch()
    {
        for (PartitionField.Transform unit : List.of(YEAR, MONTH, DAY, HOUR)) {
            assertThat(value(unit, 0, TIMESTAMP, Scalar.of(-1))).isEqualTo(Scalar.of(-1));
            assertThat(value(unit, 0, TIMESTAMP, Scalar.of(0))).isEqualTo(Scalar.of(0));
            assertThat(value(unit, 0, new DataType.Timestamp(9, true), new Scalar.Wide(-1 << 12 | 77, 5000))).isEqualTo(Scalar.of(-1));
            assertThat(value(unit, 0, TIMESTAMP, null)).isNull();
        }
        Scalar day = Scalar.of(LocalDate.of(2024, 2, 29).toEpochDay());
        assertThat(value(YEAR, 0, DataType.Primitive.DATE, day)).isEqualTo(Scalar.of(54));
        assertThat(value(MONTH, 0, DataType.Primitive.DATE, day)).isEqualTo(Scalar.of(54 * 12 + 1));
        assertThat(value(DAY, 0, DataType.Primitive.DATE, day)).isEqualTo(day);
        assertThat(value(HOUR, 0, TIMESTAMP, Scalar.of(Long.MAX_VALUE))).isEqualTo(Scalar.of(Integer.MAX_VALUE));
    }

    @Test
    void testTruncate()
    {
        assertThat(value(TRUNCATE, 10, DataType.Primitive.INT32, Scalar.of(-1))).isEqualTo(Scalar.of(-10));
        assertThat(value(TRUNCATE, 10, DataType.Primitive.INT8, Scalar.of(-127))).isEqualTo(Scalar.of(-128));
        assertThat(value(TRUNCATE, 10, DataType.Primitive.INT64, Scalar.of(Long.MIN_VALUE + 1))).isEqualTo(Scalar.of(Long.MIN_VALUE));
        assertThat(value(TRUNCATE, 50, new DataType.Decimal(4, 2), Scalar.of(1065))).isEqualTo(Scalar.of(1050));
        assertThat(value(TRUNCATE, 50, new DataType.Decimal(4, 2), Scalar.of(-9990))).isEqualTo(Scalar.of(-9999));
        assertThat(value(TRUNCATE, 50, new DataType.Decimal(30, 2), new Scalar.Wide(-1, -1))).isEqualTo(new Scalar.Wide(-1, -50));
        assertThat(value(TRUNCATE, 2, DataType.Utf8.UNBOUNDED, Scalar.of(utf8Slice("é🚀x")))).isEqualTo(Scalar.of(utf8Slice("é🚀")));
        assertThat(value(TRUNCATE, 2, DataType.Primitive.BINARY, Scalar.of(utf8Slice("é🚀x")))).isEqualTo(Scalar.of(utf8Slice("é")));
    }

    @Test
    void testEqualValuesShareAPartition()
    {
        assertThat(value(IDENTITY, 0, DataType.Primitive.FLOAT64, Scalar.of(Double.doubleToRawLongBits(-0.0)))).isEqualTo(Scalar.of(0));
        assertThat(value(IDENTITY, 0, DataType.Primitive.FLOAT32, Scalar.of(-1))).isEqualTo(Scalar.of(Float.floatToIntBits(Float.NaN)));
        assertThat(value(IDENTITY, 0, new DataType.Timestamp(3, true), Scalar.of(5 << 12 | 77))).isEqualTo(Scalar.of(5 << 12));
        assertThat(value(IDENTITY, 0, new DataType.Time(3, true), Scalar.of(60_000_000_000L << 11 | 1))).isEqualTo(Scalar.of(0));
        assertThat(value(VOID, 0, DataType.Primitive.INT32, Scalar.of(1))).isNull();
    }

    @Test
    void testBuckets()
    {
        // SplitMix64 of zero is 0xE220A8397B1DCDAF
        assertThat(value(BUCKET, 256, DataType.Primitive.INT8, Scalar.of(0))).isEqualTo(Scalar.of(0xE2));
        assertThat(value(BUCKET, 16, DataType.Primitive.INT64, Scalar.of(0))).isEqualTo(Scalar.of(0xE));
        assertThat(value(BUCKET, 16, DataType.Primitive.INT64, null)).isNull();
    }

    private static @Nullable Scalar value(PartitionField.Transform transform, int argument, DataType type, @Nullable Scalar source)
    {
        PartitionField field = new PartitionField(1, transform, argument);
        ColumnArray values = PartitionValues.of(field, type, ColumnArrays.constant(type, source, 1));
        assertThat(values.physicalType()).isEqualTo(field.resultType(type).physicalType());
        return values.scalar(0);
    }
}
