package io.qfc.format.encoding.extension;

import io.airlift.slice.Slice;
import io.qfc.format.array.ColumnArray;
import io.qfc.format.array.LongArray;
import io.qfc.format.array.RowMask;
import io.qfc.format.array.Scalar;
import io.qfc.format.bytes.UnsupportedFormatException;
import io.qfc.format.encoding.ArrayEncoder;
import io.qfc.format.encoding.EncodedArray;
import io.qfc.format.encoding.Encoding;
import io.qfc.format.encoding.EncodingGoal;
import io.qfc.format.encoding.EncodingInput;
import io.qfc.format.encoding.EncodingRegistry;
import io.qfc.format.encoding.Proposal;
import io.qfc.format.encoding.StoredArray;
import io.qfc.format.expression.ValueRange;
import io.qfc.format.expression.ValueSet;
import io.qfc.format.schema.DataType;
import org.junit.jupiter.api.Test;

import java.util.Arrays;
import java.util.Optional;
import java.util.Random;
import java.util.stream.IntStream;

import static io.qfc.format.schema.DataType.Primitive.INT64;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

/// Lives outside the package so that it can use only the public API.
final class TestEncodingExtension
{
    private static final int ROWS = 5000;

    @Test
    void testExtensionIsChosenWhereItWins()
    {
        EncodingRegistry registry = EncodingRegistry.standard().with(new Cubes(2000));
        ArrayEncoder encoder = new ArrayEncoder(registry, EncodingGoal.FAST);
        long[] cubes = new Random(1).longs(ROWS, 0, 100_000).map(root -> root * root * root).toArray();
        Slice bytes = encoder.encode(INT64, new LongArray(cubes, null));

        EncodedArray stored = registry.open(INT64, ROWS, bytes);
        assertThat(stored.describe()).isEqualTo("cubes(bitpacked)");
        assertThat(((LongArray) stored.decode(0, ROWS)).values()).isEqualTo(cubes);
        RowMask mask = RowMask.all(ROWS);
        stored.refine(ValueSet.of(INT64, ValueRange.below(Scalar.of(cubes[0]), true)), 0, mask);
        assertThat(mask.toRows()).isEqualTo(IntStream.range(0, ROWS).filter(row -> cubes[row] <= cubes[0]).toArray());

        assertThatThrownBy(() -> EncodingRegistry.standard().open(INT64, ROWS, bytes)).isInstanceOf(UnsupportedFormatException.class).hasMessageContaining("2000");
        assertThat(registry.open(INT64, ROWS, encoder.encode(INT64, new LongArray(new Random(1).longs(ROWS, 0, 99).toArray(), null))).describe()).isEqualTo("bitpacked");
    }

    @Test
    void testIdsMustBeFree()
    {
        assertThatThrownBy(() -> EncodingRegistry.standard().with(new Cubes(13))).hasMessageContaining("reserved");
        assertThatThrownBy(() -> EncodingRegistry.standard().with(new Cubes(2000)).with(new Cubes(2000))).hasMessageContaining("already registered");
    }

    record Cubes(int id)
            implements Encoding
    {
        @Override
        public String name()
        {
            return "cubes";
        }

        @Override
        public boolean supports(DataType type)
        {
            return type == INT64;
        }

        @Override
        public EncodedArray open(StoredArray stored)
        {
            return new StoredCubes(stored.openChild(INT64, stored.length()));
        }

        @Override
        public Optional<Proposal> propose(EncodingInput input)
        {
            LongArray values = (LongArray) input.values();
            LongArray roots = new LongArray(Arrays.stream(values.values()).map(value -> Math.round(Math.cbrt(value))).toArray(), values.validity());
            return Arrays.equals(cube(roots).values(), values.values()) ? Optional.of(input.planChild(INT64, roots)) : Optional.empty();
        }
    }

    private record StoredCubes(EncodedArray roots)
            implements EncodedArray
    {
        @Override
        public int length()
        {
            return roots.length();
        }

        @Override
        public ColumnArray decode(int offset, int length)
        {
            return cube(roots.decode(offset, length));
        }

        @Override
        public ColumnArray decode(int offset, RowMask mask)
        {
            return cube(roots.decode(offset, mask));
        }

        @Override
        public String describe()
        {
            return "cubes(%s)".formatted(roots.describe());
        }

        @Override
        public long retainedBytes()
        {
            return roots.retainedBytes();
        }
    }

    private static LongArray cube(ColumnArray array)
    {
        LongArray roots = (LongArray) array.flatten();
        return new LongArray(Arrays.stream(roots.values()).map(root -> root * root * root).toArray(), roots.validity());
    }
}
