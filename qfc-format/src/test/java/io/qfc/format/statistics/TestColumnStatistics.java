package io.qfc.format.statistics;

import io.airlift.slice.Slices;
import io.qfc.format.array.ColumnArray;
import io.qfc.format.array.ColumnArrays;
import io.qfc.format.array.LongArray;
import io.qfc.format.array.RandomArrays;
import io.qfc.format.array.Scalar;
import io.qfc.format.array.ValueHash;
import io.qfc.format.array.ValueOrder;
import io.qfc.format.bytes.ByteReader;
import io.qfc.format.bytes.ByteWriter;
import io.qfc.format.bytes.CorruptDataException;
import io.qfc.format.schema.DataType;
import org.apache.datasketches.hll.HllSketch;
import org.apache.datasketches.hll.TgtHllType;
import org.junit.jupiter.api.Test;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.stream.LongStream;
import java.util.stream.Stream;

import static io.airlift.slice.Slices.utf8Slice;
import static io.qfc.format.schema.DataType.Primitive.INT64;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

public final class TestColumnStatistics
{
    @Test
    void testStatisticsAreTrue()
    {
        Random random = new Random(1);
        for (DataType type : RandomArrays.allTypes()) {
            for (int round = 0; round < 200; round++) {
                ColumnArray first = RandomArrays.array(random, type, random.nextInt(8));
                ColumnArray second = RandomArrays.array(random, type, 1 + random.nextInt(30));
                ColumnArray both = ColumnArrays.concat(List.of(first, second));
                ColumnStatistics merged = ColumnStatistics.of(type, first).merge(type, ColumnStatistics.of(type, second));
                assertTrueOf(type, ColumnStatistics.of(type, second), second);
                assertTrueOf(type, merged, both);
                assertThat(merged.nullCount().exactValue()).isPresent();
                assertTrueOf(type, merged.subset(second.length()), second);
                assertTrueOf(type, ColumnStatistics.unknown(first.length()).merge(type, merged.subset(second.length())), both);

                ByteWriter out = new ByteWriter();
                StatisticsCodec.write(merged, out);
                ColumnStatistics stored = StatisticsCodec.read(type, new ByteReader(out.toSlice()));
                assertThat(stored).isEqualTo(merged.min().boundValue().isPresent() == merged.max().boundValue().isPresent() ? merged : merged.withBounds(Statistic.unknown(), Statistic.unknown()));
            }
        }
    }

    /// Repeats are left out before they reach the sketch, which must not notice.
    @Test
    void testSketchIsThatOfTheDistinctValues()
    {
        Random random = new Random(1);
        for (long spread : List.of(3L, 5000L, 3_000_000L, Long.MAX_VALUE)) {
            DistinctSketch.Builder batched = new DistinctSketch.Builder(DataType.Primitive.INT64);
            HllSketch plain = new HllSketch(11, TgtHllType.HLL_8);
            for (int length : List.of(0, 1, 70, 9000, 30_000)) {
                LongArray values = new LongArray(random.longs(length, -spread, spread).toArray(), null);
                batched.add(values);
                Arrays.stream(ValueHash.of(DataType.Primitive.INT64, values)).forEach(plain::update);
                assertThat(batched.build().estimate()).isEqualTo(plain.copyAs(TgtHllType.HLL_4).getCompositeEstimate());
            }
        }
    }

    /// Checks every claim of `statistics` against the rows, one by one.
    public static void assertTrueOf(DataType type, ColumnStatistics statistics, ColumnArray array)
    {
        List<Object> values = RandomArrays.rows(array).stream().filter(Objects::nonNull).toList();
        assertThat(statistics.rowCount()).isEqualTo(array.length());
        assertUpper(statistics.nullCount(), (long) array.length() - values.size(), Comparator.naturalOrder());
        ValueOrder.of(type).ifPresent(order -> {
            List<Scalar> ordered = values.stream().map(Scalar.class::cast).filter(value -> !order.isNaN(value)).sorted(order::compare).toList();
            assertUpper(statistics.nanCount(), (long) values.size() - ordered.size(), Comparator.naturalOrder());
            if (!ordered.isEmpty()) {
                assertUpper(statistics.max(), ordered.getLast(), order::compare);
                assertUpper(statistics.min(), ordered.getFirst(), (left, right) -> order.compare(right, left));
            }
            statistics.sum().exactValue().ifPresent(sum -> assertThat(sum).isEqualTo(ordered.stream()
                    .map(value -> value instanceof Scalar.Wide wide ? wide.toBigInteger() : BigInteger.valueOf(((Scalar.Narrow) value).value()))
                    .reduce(BigInteger.ZERO, BigInteger::add)));
        });
        if (type instanceof DataType.Utf8 || type instanceof DataType.Char) {
            Stream.of(statistics.min(), statistics.max()).flatMap(bound -> bound.boundValue().stream()).map(bound -> ((Scalar.Bytes) bound).value()).forEach(bound -> {
                assertThat(bound.length()).isLessThanOrEqualTo(StringBounds.MAX_BYTES);
                assertThat(utf8Slice(bound.toStringUtf8())).isEqualTo(bound);
            });
        }
    }

    private static <T> void assertUpper(Statistic<T> statistic, T truth, Comparator<T> order)
    {
        statistic.boundValue().ifPresent(value -> assertThat(order.compare(value, truth)).as("%s against %s", statistic, truth).isNotNegative());
        statistic.exactValue().ifPresent(value -> assertThat(order.compare(value, truth)).as("%s against %s", statistic, truth).isZero());
    }

    @Test
    void testMeasuredStatisticsAreExact()
    {
        ColumnStatistics statistics = ColumnStatistics.of(INT64, new LongArray(new long[] {Long.MAX_VALUE, -99, Long.MAX_VALUE, 4}, new long[] {0b1101}));
        assertThat(statistics.min()).isEqualTo(Statistic.exact(Scalar.of(4)));
        assertThat(statistics.max()).isEqualTo(Statistic.exact(Scalar.of(Long.MAX_VALUE)));
        assertThat(statistics.sum()).isEqualTo(Statistic.exact(new BigInteger("18446744073709551618")));
        assertThat(statistics.nullCount()).isEqualTo(Statistic.exact(1L));
    }

    @Test
    void testUnknownTagIsSkippedAndMissingIsUnknown()
    {
        // 5 rows, no flags, two entries: tag 99 with three bytes, then an exact null count of 2
        ByteReader in = new ByteReader(Slices.wrappedBuffer(new byte[] {5, 0, 2, 99, 3, 1, 2, 3, 1, 2, 1, 2}));
        assertThat(StatisticsCodec.read(INT64, in).nullCount()).isEqualTo(Statistic.exact(2L));
        assertThat(in.remaining()).isZero();
        assertThat(StatisticsCodec.read(INT64, new ByteReader(Slices.wrappedBuffer(new byte[] {5, 0, 0})))).isEqualTo(ColumnStatistics.unknown(5));
    }

    @Test
    void testDistinctSketchesMerge()
    {
        List<DistinctSketch> parts = new ArrayList<>();
        for (int part = 0; part < 5; part++) {
            DistinctSketch.Builder builder = new DistinctSketch.Builder(INT64);
            builder.add(new LongArray(LongStream.range(10_000L * part, 10_000L * part + 20_000).toArray(), null));
            builder.add(ColumnArrays.nulls(INT64, 10));
            parts.add(DistinctSketch.fromBytes(builder.build().toBytes()));
        }
        assertThat(DistinctSketch.union(parts).estimate()).isBetween(56_000.0, 64_000.0);
        assertThat(DistinctSketch.constant(INT64, null).estimate()).isZero();
        assertThatThrownBy(() -> DistinctSketch.fromBytes(parts.getFirst().toBytes().slice(0, 20)).estimate()).isInstanceOf(CorruptDataException.class);
    }
}
