package io.qfc.format.qfc1;

import com.google.common.collect.Lists;
import io.airlift.slice.Slice;
import io.qfc.format.array.ColumnArray;
import io.qfc.format.array.ColumnArrays;
import io.qfc.format.array.FlatArray;
import io.qfc.format.array.RecordBatch;
import io.qfc.format.array.Scalar;
import io.qfc.format.array.ValueOrder;
import io.qfc.format.container.FormatVersion;
import io.qfc.format.expression.RowPredicate;
import io.qfc.format.expression.ValueRange;
import io.qfc.format.expression.ValueSet;
import io.qfc.format.file.FileVerifier;
import io.qfc.format.file.QfcFile;
import io.qfc.format.schema.DataType;
import io.qfc.format.schema.Field;
import io.qfc.format.schema.FieldPath;
import io.qfc.format.segment.ByteSource;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Random;

import static java.lang.Math.toIntExact;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

final class TestQfc1Samples
{
    private static final String SAMPLES = "io.qfc.format.qfc1.Qfc1Sample#all";

    @ParameterizedTest
    @MethodSource(SAMPLES)
    void testRows(Qfc1Sample sample)
            throws IOException
    {
        QfcFile file = FileVerifier.verify(ByteSource.of("sample", sample.bytes()));
        assertThat(file.version()).isEqualTo(FormatVersion.V1);
        assertThat(file.rowCount()).isEqualTo(sample.rows().size());
        assertThat(file.newScan().split(Long.MAX_VALUE)).hasSize(sample.rowGroups());
        assertThat(file.columnCount()).isEqualTo(sample.schema().size());

        List<RecordBatch> batches = Qfc1Files.read(sample.bytes(), RowPredicate.TRUE);
        for (int column = 0; column < file.columnCount(); column++) {
            Field declared = sample.schema().field(column);
            List<@Nullable Object> expected = new ArrayList<>();
            List<@Nullable Object> actual = new ArrayList<>();
            for (List<@Nullable Object> row : sample.rows()) {
                expected.add(row.get(column));
            }
            Qfc1Files.scalars(batches, column).forEach(value -> actual.add(toJava(declared.storageType(), value)));
            assertThat(actual).as(declared.name()).isEqualTo(expected);
            assertThat(file.column(column)).isEqualTo(declared.withNullable(declared.nullable() || expected.contains(null)));
            assertThat(file.distinctUpperBound(FieldPath.of(column)).orElseThrow()).isBetween(expected.stream().filter(Objects::nonNull).distinct().count(), file.rowCount());
        }
    }

    /// The rows are taken from the file, as the expected ones lack the signs and payloads of NaNs.
    @ParameterizedTest
    @MethodSource(SAMPLES)
    void testWriterReproducesBytes(Qfc1Sample sample)
            throws IOException
    {
        Slice bytes = sample.bytes();
        int groupRows = Qfc1Files.open(bytes).newScan().split(1).stream().mapToInt(rows -> toIntExact(rows.length())).findFirst().orElse(1);
        List<RecordBatch> batches = Qfc1Files.read(bytes, RowPredicate.TRUE);
        assertThat(Qfc1Files.write(sample.schema(), groupRows, batches)).isEqualTo(bytes);

        // Neither the size of batches nor the form of their arrays matters
        List<RecordBatch> pieces = new ArrayList<>();
        if (!batches.isEmpty()) {
            RecordBatch all = RecordBatch.concat(batches);
            RecordBatch flat = new RecordBatch(all.rowCount(), Lists.transform(all.columns(), ColumnArray::flatten));
            for (int offset = 0; offset < flat.rowCount(); offset += 37) {
                pieces.add(flat.slice(offset, Math.min(37, flat.rowCount() - offset)));
            }
        }
        assertThat(Qfc1Files.write(sample.schema(), groupRows, pieces)).isEqualTo(bytes);
    }

    @ParameterizedTest
    @MethodSource(SAMPLES)
    void testFiltersMatchThePlainPath(Qfc1Sample sample)
            throws IOException
    {
        Slice bytes = sample.bytes();
        List<RecordBatch> batches = Qfc1Files.read(bytes, RowPredicate.TRUE);
        Random random = new Random(1);
        for (int column = 0; column < Math.min(12, sample.schema().size()); column++) {
            DataType type = sample.schema().field(column).storageType();
            ValueOrder order = ValueOrder.of(type).orElseThrow();
            List<@Nullable Scalar> values = Qfc1Files.scalars(batches, column);
            List<Scalar> constants = new ArrayList<>(values.stream().filter(Objects::nonNull).distinct().filter(value -> !order.isNaN(requireNonNull(value))).toList());
            Collections.shuffle(constants, random);
            for (Scalar constant : constants.subList(0, Math.min(8, constants.size()))) {
                for (ValueRange range : List.of(ValueRange.equalTo(constant), ValueRange.above(constant, false), ValueRange.above(constant, true), ValueRange.below(constant, false), ValueRange.below(constant, true))) {
                    ValueSet predicate = new ValueSet(type, List.of(range), random.nextInt(4) == 0, order.hasNaN() && random.nextInt(4) == 0);
                    FlatArray flat = ColumnArrays.of(type.physicalType(), values);
                    assertThat(Qfc1Files.scalars(Qfc1Files.read(bytes, RowPredicate.test(FieldPath.of(column), type, predicate)), column))
                            .as("column %s, %s", column, predicate)
                            .isEqualTo(Qfc1Files.scalars(flat.select(predicate.matches(flat))));
                }
            }
        }
    }

    private static @Nullable Object toJava(DataType type, @Nullable Scalar value)
    {
        return switch (value) {
            case null -> null;
            case Scalar.Bytes(Slice text) -> text.toStringUtf8();
            case Scalar.Narrow(long bits) when type == DataType.Primitive.FLOAT64 -> Double.longBitsToDouble(bits);
            case Scalar.Narrow(long bit) when type == DataType.Primitive.BOOLEAN -> bit != 0;
            case Scalar.Narrow(long number) -> number;
            case Scalar.Wide _ -> throw new AssertionError("version 1 has no wide type");
        };
    }
}
