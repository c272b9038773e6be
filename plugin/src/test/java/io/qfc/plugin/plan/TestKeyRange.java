package io.qfc.plugin.plan;

import io.qfc.format.array.ColumnArrays;
import io.qfc.format.array.RowMask;
import io.qfc.format.array.Scalar;
import io.qfc.format.expression.Expression;
import io.qfc.format.schema.DataType;
import io.qfc.format.schema.FieldPath;
import org.junit.jupiter.api.Test;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;

import static org.assertj.core.api.Assertions.assertThat;

final class TestKeyRange
{
    @Test
    void testEveryValueIsInOneRange()
    {
        List<Long> edges = List.of(Long.MIN_VALUE, Long.MIN_VALUE + 1, -7L, -1L, 0L, 1L, 2L, 100L, Long.MAX_VALUE - 1, Long.MAX_VALUE);
        for (long min : edges) {
            for (long max : edges.subList(edges.indexOf(min), edges.size())) {
                for (int count : List.of(1, 2, 7, 32)) {
                    List<KeyRange> ranges = KeyRange.divide(0, min, max, count);
                    assertThat(ranges).hasSize((int) Math.min(count, BigInteger.valueOf(max).subtract(BigInteger.valueOf(min)).doubleValue() + 1));

                    List<Scalar> values = new ArrayList<>(edges.stream().map(Scalar::of).toList());
                    ranges.forEach(range -> range.end().ifPresent(end -> values.addAll(List.of(Scalar.of(end - 1), Scalar.of(end)))));
                    values.add(null);
                    for (Scalar value : values) {
                        assertThat(ranges).as("%s from %s to %s", value, min, max).filteredOn(range -> holds(range, value)).hasSize(1);
                    }
                }
            }
        }
    }

    private static boolean holds(KeyRange range, Scalar value)
    {
        DataType type = DataType.Primitive.INT64;
        RowMask row = RowMask.all(1);
        range.rows(List.of(new Expression.Reference(FieldPath.of(0), type))).refine(_ -> ColumnArrays.constant(type, value, 1), row);
        return row.contains(0);
    }
}
