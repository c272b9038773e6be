package io.qfc.format.encoding;

import io.airlift.slice.Slices;
import io.qfc.format.array.ColumnArray;
import io.qfc.format.array.ColumnArrays;
import io.qfc.format.array.ConstantArray;
import io.qfc.format.array.DictionaryArray;
import io.qfc.format.array.FlatArray;
import io.qfc.format.array.Scalar;
import io.qfc.format.schema.DataType;
import io.qfc.format.schema.PhysicalType;
import org.junit.jupiter.api.Test;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

import static io.qfc.format.encoding.TestingColumn.rows;
import static org.assertj.core.api.Assertions.assertThat;

final class TestDictionaryBuilder
{
    @Test
    void testNumbersDistinctValuesInOrderOfAppearance()
    {
        for (TestingColumn column : TestingColumn.all()) {
            if (!StandardEncoding.isScalar(column.type())) {
                continue;
            }
            FlatArray values = column.generate(1, 700);
            List<ColumnArray> batches = List.of(
                    new DictionaryArray(new int[] {9, 4, 9}, values),
                    new ConstantArray(values.slice(0, 1), 0),
                    new DictionaryArray(new int[] {4, 5}, values),
                    new ConstantArray(values.slice(600, 1), 5),
                    values,
                    column.generate(2, 300));
            DictionaryBuilder builder = DictionaryBuilder.of(column.type());
            Set<Object> distinct = new LinkedHashSet<>();
            for (ColumnArray batch : batches) {
                int[] codes = builder.add(batch);
                distinct.addAll(rows(batch));
                assertThat(rows(new DictionaryArray(codes, builder.build()))).as(column.name()).isEqualTo(rows(batch));
            }
            assertThat(rows(builder.build())).as(column.name()).isEqualTo(List.copyOf(distinct));
            assertThat(builder.valueBytes()).isEqualTo(builder.build().valueBytes(0, builder.size()));
        }
    }

    @Test
    void testZerosOfEveryLengthAndNullAreDistinct()
    {
        List<Scalar> values = new ArrayList<>();
        values.add(null);
        IntStream.range(0, 40).forEach(length -> values.add(Scalar.of(Slices.allocate(length))));
        assertThat(DictionaryBuilder.of(DataType.Primitive.BINARY).add(ColumnArrays.of(PhysicalType.BINARY, values))).isEqualTo(IntStream.range(0, 41).toArray());
    }
}
