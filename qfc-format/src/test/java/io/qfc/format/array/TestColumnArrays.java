package io.qfc.format.array;

import io.qfc.format.schema.DataType;
import org.junit.jupiter.api.Test;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

import static io.qfc.format.array.RandomArrays.rows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

final class TestColumnArrays
{
    @Test
    void testAgainstListModel()
    {
        Random random = new Random(1);
        for (DataType type : RandomArrays.allTypes()) {
            for (int round = 0; round < 40; round++) {
                ColumnArray array = RandomArrays.array(random, type, 1 + random.nextInt(200));
                List<Object> model = rows(array);
                int offset = random.nextInt(array.length());
                int length = random.nextInt(array.length() - offset + 1);
                ColumnArray slice = array.slice(offset, length);
                assertThat(rows(slice)).isEqualTo(model.subList(offset, offset + length));
                assertThat(array.valueBytes(offset, length)).isEqualTo(slice.flatten().valueBytes(0, length));

                int[] positions = random.ints(random.nextInt(100), 0, array.length()).toArray();
                assertThat(rows(array.take(positions))).isEqualTo(Arrays.stream(positions).mapToObj(model::get).toList());

                List<ColumnArray> parts = List.of(slice, array, RandomArrays.array(random, type, random.nextInt(100))).subList(0, 2 + random.nextInt(2));
                assertThat(rows(ColumnArrays.concat(parts))).isEqualTo(parts.stream().flatMap(part -> rows(part).stream()).toList());
            }
            assertThat(rows(ColumnArrays.nulls(type, 3))).containsExactly(null, null, null);
        }
    }

    @Test
    void testDictionaryIsKept()
    {
        DictionaryArray array = new DictionaryArray(new int[] {1, 0, 1}, new LongArray(new long[] {5, 6}, null));
        assertThat(((DictionaryArray) ColumnArrays.concat(List.of(array.slice(1, 2), array.take(new int[] {0})))).dictionary()).isSameAs(array.dictionary());
    }

    @Test
    void testBatchWithoutColumns()
    {
        RecordBatch batch = new RecordBatch(7, List.of());
        assertThat(RecordBatch.concat(List.of(batch, batch.slice(2, 3), batch.take(new int[] {0}))).rowCount()).isEqualTo(11);
        assertThatThrownBy(() -> new RecordBatch(2, List.of(new LongArray(new long[3], null)))).hasMessage("a column has 3 rows, not 2");
    }

    @Test
    void testRowMaskAgainstBitSet()
    {
        Random random = new Random(2);
        for (int round = 0; round < 500; round++) {
            RowMask mask = RandomArrays.mask(random, 1 + random.nextInt(300));
            BitSet model = BitSet.valueOf(mask.words());
            int offset = random.nextInt(mask.length());
            int length = random.nextInt(mask.length() - offset + 1);
            assertThat(mask.next(offset)).isEqualTo(model.nextSetBit(offset));
            assertThat(mask.slice(offset, length).toRows()).isEqualTo(model.get(offset, offset + length).stream().toArray());

            RowMask part = RandomArrays.mask(random, length);
            mask.replace(offset, part);
            IntStream.range(0, length).forEach(row -> model.set(offset + row, part.contains(row)));
            int[] selected = model.stream().toArray();
            assertThat(mask.toRows()).isEqualTo(selected);

            RowMask survivors = RandomArrays.mask(random, selected.length);
            mask.retainSelected(survivors);
            assertThat(mask.toRows()).isEqualTo(Arrays.stream(survivors.toRows()).map(index -> selected[index]).toArray());
        }
    }
}
