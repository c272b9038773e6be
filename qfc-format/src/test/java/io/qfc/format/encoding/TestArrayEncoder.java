package io.qfc.format.encoding;

import com.github.luben.zstd.Zstd;
import io.airlift.slice.Slice;
import io.airlift.slice.Slices;
import io.qfc.format.array.BinaryArray;
import io.qfc.format.array.Bitmaps;
import io.qfc.format.array.ColumnArray;
import io.qfc.format.array.ColumnArrays;
import io.qfc.format.array.ConstantArray;
import io.qfc.format.array.DictionaryArray;
import io.qfc.format.array.FlatArray;
import io.qfc.format.array.IntArray;
import io.qfc.format.array.LongArray;
import io.qfc.format.array.RowMask;
import io.qfc.format.array.Scalar;
import io.qfc.format.bytes.Limit;
import io.qfc.format.bytes.LimitExceededException;
import io.qfc.format.expression.ValuePredicate;
import io.qfc.format.expression.Verdict;
import io.qfc.format.schema.DataType;
import io.qfc.format.statistics.ColumnStatistics;
import org.junit.jupiter.api.Test;

import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicInteger;

import static io.qfc.format.encoding.TestingColumn.TEXT;
import static io.qfc.format.encoding.TestingColumn.rows;
import static io.qfc.format.schema.DataType.Primitive.INT64;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

final class TestArrayEncoder
{
    private static final int ROWS = 16_384;

    @Test
    void testRunLengthIsTenTimesSmallerThanPlain()
    {
        long[] values = new Random(1).ints(ROWS, 0, 100).mapToLong(key -> new SplittableRandom(key).nextLong()).sorted().toArray();
        Slice bytes = encode(INT64, new LongArray(values, null));
        assertThat(open(INT64, bytes).describe()).startsWith("run_length");
        assertThat(bytes.length() * 10).isLessThan(ROWS * Long.BYTES);
    }

    @Test
    void testDictionaryIsFourTimesSmallerThanPlain()
    {
        List<String> labels = List.of("north", "south", "east", "west");
        FlatArray values = TestingColumn.text("", "", (random, _) -> labels.get(random.nextInt(4))).generate(1, ROWS);
        Slice plain = new Planner(EncodingRegistry.standard(), EncodingGoal.FAST, Style.RAW).chooseNested(new Hints(), TEXT, values).write();
        Slice bytes = encode(TEXT, values);
        assertThat(open(TEXT, plain).describe()).isEqualTo("plain");
        assertThat(open(TEXT, bytes).describe()).startsWith("dictionary");
        assertThat(bytes.length() * 4).isLessThan(plain.length()).isLessThan(ROWS * 4);
    }

    @Test
    void testPackingFindsDivisorsDriftAndOutliers()
    {
        assertThat(bitsPerRow((random, _) -> 7 + random.nextInt(256) * 60_000_000L)).isLessThan(8.1);
        assertThat(bitsPerRow((random, row) -> row / 1024 * 1_000_003L + random.nextInt(256))).isLessThan(8.1);
        assertThat(bitsPerRow((random, row) -> row % 500 == 9 ? 1L << 40 : random.nextInt(4096))).isLessThan(12.3);
        assertThat(bitsPerRow((random, row) -> row % 500 == 9 ? -999_999_999 : random.nextInt(3000))).isLessThan(12.3);
    }

    @Test
    void testRunsOfNullsCostAlmostNothing()
    {
        long[] validity = Bitmaps.full(ROWS);
        Bitmaps.clearRange(validity, 100, 9000);
        Slice bytes = encode(INT64, new LongArray(new long[ROWS], validity));
        assertThat(bytes.length()).isLessThan(100);
        assertThat(open(INT64, bytes).decode(200, 8000)).isInstanceOf(ConstantArray.class);
    }

    @Test
    void testOneRowCostsFewBytes()
    {
        assertThat(encode(INT64, new LongArray(new long[] {5}, null)).length()).isEqualTo(9);
        assertThat(encode(TEXT, ColumnArrays.constant(TEXT, Scalar.of(Slices.utf8Slice("abc")), 1)).length()).isEqualTo(5);
        assertThat(encode(TEXT, ColumnArrays.nulls(TEXT, 1)).length()).isEqualTo(2);
    }

    @Test
    void testDecodedShapes()
    {
        assertThat(stored("long runs").decode(310, 200)).isInstanceOf(ConstantArray.class);
        assertThat(stored("long runs").decode(310, 300)).isInstanceOf(DictionaryArray.class);
        assertThat(stored("long runs").decode(595, 10)).isInstanceOf(LongArray.class);
        assertThat(stored("sorted labels").decode(400, 400)).isInstanceOf(ConstantArray.class);
        assertThat(stored("few longs").decode(0, 100)).isInstanceOf(DictionaryArray.class);
        assertThat(stored("few longs").decode(0, 30)).isInstanceOf(LongArray.class);
        assertThat(stored("few ints").decode(0, 100)).isInstanceOf(IntArray.class);

        EncodedArray labels = stored("labels with many nulls");
        RowMask one = RowMask.none(100);
        one.add(7);
        assertThat(((DictionaryArray) labels.decode(0, 100)).dictionary()).isSameAs(((DictionaryArray) labels.decode(5000, one)).dictionary());
    }

    @Test
    void testPredicateSeesEachEntryAndRunOnce()
    {
        assertThat(valuesTested(stored("labels"))).isEqualTo(4);
        assertThat(valuesTested(stored("few longs"))).isEqualTo(40);
        // The run that spans both batches is seen twice.
        assertThat(valuesTested(stored("long runs"))).isEqualTo(Math.ceilDiv(ROWS, 300) + 1);
    }

    private static int valuesTested(EncodedArray stored)
    {
        AtomicInteger tested = new AtomicInteger();
        ValuePredicate counting = new ValuePredicate()
        {
            @Override
            public void refineFlat(FlatArray values, RowMask mask)
            {
                tested.addAndGet(values.length());
            }

            @Override
            public Verdict judge(ColumnStatistics statistics)
            {
                return Verdict.SOME;
            }
        };
        stored.refine(counting, 0, RowMask.all(ROWS / 2));
        stored.refine(counting, ROWS / 2, RowMask.all(ROWS / 2));
        return tested.get();
    }

    @Test
    void testSymbolTableFollowsTheText()
    {
        ArrayEncoder encoder = new ArrayEncoder(EncodingRegistry.standard(), EncodingGoal.FAST);
        int seed = 0;
        for (String name : List.of("prose", "prose", "serial names", "uneven prose", "prose")) {
            seed++;
            FlatArray values = TestingColumn.named(name).generate(seed, 2000);
            Slice bytes = encoder.encode(TEXT, values);
            assertThat(rows(EncodingRegistry.standard().open(TEXT, 2000, bytes).decode(0, 2000))).isEqualTo(rows(values));
            assertThat((double) bytes.length()).as(name).isLessThan(1.25 * encode(TEXT, values).length());
        }
        assertThat(encoder.retainedBytes()).isPositive();
    }

    @Test
    void testFewLongStrings()
    {
        FlatArray values = TestingColumn.text("", "", (random, row) -> row == 1 ? "" : random.ints(60_000, 0, 500).boxed().toList().toString()).generate(1, 3);
        EncodedArray stored = EncodingRegistry.standard().open(TEXT, 3, encode(TEXT, values));
        assertThat(stored.describe()).startsWith("fsst");
        assertThat(rows(stored.decode(1, 2))).isEqualTo(rows(values.slice(1, 2)));
    }

    @Test
    void testSmallGoalLeavesLongRepeatsToZstd()
    {
        FlatArray values = TestingColumn.text("", "", (random, row) -> row + new Random(random.nextInt(20)).ints(60).mapToObj(Integer::toHexString).toList().toString()).generate(1, 500);
        Slice small = new ArrayEncoder(EncodingRegistry.standard(), EncodingGoal.SMALL).encode(TEXT, values);
        assertThat(EncodingRegistry.standard().open(TEXT, 500, small).describe()).isEqualTo("plain");
        assertThat(Zstd.compress(small.getBytes()).length).isLessThan(Zstd.compress(encode(TEXT, values).getBytes()).length);
    }

    @Test
    void testRefusesArraysPastTheLimits()
    {
        assertThatThrownBy(() -> encode(INT64, ColumnArrays.constant(INT64, null, Limit.CHUNK_ROWS.maximum() + 1)))
                .isInstanceOf(LimitExceededException.class)
                .hasMessageContaining("rows in one chunk");
        int tooLong = Limit.VALUE_BYTES.maximum() + 1;
        assertThatThrownBy(() -> encode(TEXT, new BinaryArray(new byte[tooLong], new int[] {0, tooLong}, null)))
                .isInstanceOf(LimitExceededException.class)
                .hasMessageContaining("bytes in one value");
    }

    private static double bitsPerRow(TestingColumn.Numbers numbers)
    {
        Slice bytes = encode(INT64, TestingColumn.numbers("", INT64, "", numbers).generate(1, ROWS));
        assertThat(open(INT64, bytes).describe()).isEqualTo("bitpacked");
        return 8.0 * bytes.length() / ROWS;
    }

    private static EncodedArray stored(String name)
    {
        TestingColumn column = TestingColumn.named(name);
        return open(column.type(), encode(column.type(), column.generate(1, ROWS)));
    }

    private static Slice encode(DataType type, ColumnArray values)
    {
        return new ArrayEncoder(EncodingRegistry.standard(), EncodingGoal.FAST).encode(type, values);
    }

    private static EncodedArray open(DataType type, Slice bytes)
    {
        return EncodingRegistry.standard().open(type, ROWS, bytes);
    }
}
