package io.qfc.format.expression;

import io.qfc.format.array.Bitmaps;
import io.qfc.format.array.ColumnArray;
import io.qfc.format.array.ColumnArrays;
import io.qfc.format.array.LongArray;
import io.qfc.format.array.RandomArrays;
import io.qfc.format.array.RecordBatch;
import io.qfc.format.array.RowMask;
import io.qfc.format.array.Scalar;
import io.qfc.format.array.ValueOrder;
import io.qfc.format.schema.DataType;
import io.qfc.format.schema.FieldPath;
import io.qfc.format.schema.PhysicalType;
import io.qfc.format.statistics.ColumnStatistics;
import org.junit.jupiter.api.Test;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.IntPredicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

import static io.airlift.slice.Slices.utf8Slice;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

/// Each predicate against its definition applied row by row, and each verdict against the rows.
final class TestPredicates
{
    private final Random random = new Random(1);

    @Test
    void testValueSet()
    {
        for (DataType type : RandomArrays.ORDERED_TYPES) {
            ValueOrder order = ValueOrder.of(type).orElseThrow();
            for (int round = 0; round < 300; round++) {
                ValueSet set = RandomPredicates.valueSet(random, type);
                ColumnArray array = RandomArrays.array(random, type, length());
                check(RowPredicate.test(FieldPath.of(0), type, set), type, RecordBatch.of(array), row -> {
                    Scalar value = array.scalar(row);
                    if (value == null || order.isNaN(value)) {
                        return value == null ? set.nullAllowed() : set.nanAllowed();
                    }
                    return set.ranges().stream().anyMatch(range -> !range.startsAfter(order, value) && !range.endsBefore(order, value));
                });
            }
        }
    }

    @Test
    void testComparison()
    {
        for (DataType type : RandomArrays.ORDERED_TYPES) {
            ValueOrder order = ValueOrder.of(type).orElseThrow();
            for (int round = 0; round < 300; round++) {
                SqlComparison comparison = SqlComparison.values()[round % 4];
                boolean outcome = random.nextBoolean();
                int length = length();
                RecordBatch batch = RecordBatch.of(RandomArrays.array(random, type, length), RandomArrays.array(random, type, length));
                check(new RowPredicate.Compare(comparison, new Expression.Reference(FieldPath.of(0), type), new Expression.Reference(FieldPath.of(1), type), outcome), type, batch, row -> {
                    Scalar left = batch.column(0).scalar(row);
                    Scalar right = batch.column(1).scalar(row);
                    if (left == null || right == null) {
                        return comparison == SqlComparison.IDENTICAL && (left == right) == outcome;
                    }
                    boolean unordered = comparison != SqlComparison.IDENTICAL && (order.isNaN(left) || order.isNaN(right));
                    return (!unordered && comparison.accepts(order.compare(left, right))) == outcome;
                });
            }
        }
    }

    @Test
    void testLike()
    {
        Map<String, String> regexes = new TreeMap<>(Map.of("%", ".*", "_", ".", "a", "a", "ab", "ab", "é", "é", "😀", "😀", "!%", "%", "!!", "!"));
        List<String> parts = List.copyOf(regexes.keySet());
        List<String> characters = List.of("a", "a", "b", "é", "😀", "%", "!", "\n");
        DataType type = DataType.Utf8.UNBOUNDED;
        for (int round = 0; round < 3000; round++) {
            List<String> pattern = random.ints(random.nextInt(6), -4, parts.size()).mapToObj(part -> part < 0 ? "%" : parts.get(part)).toList();
            Pattern regex = Pattern.compile(pattern.stream().map(regexes::get).collect(joining()), Pattern.DOTALL);
            boolean negated = random.nextBoolean();
            List<String> texts = Stream.generate(() -> random.nextInt(10) == 0 ? null : random.ints(random.nextInt(7), 0, characters.size()).mapToObj(characters::get).collect(joining())).limit(length()).toList();
            RecordBatch batch = RecordBatch.of(ColumnArrays.of(PhysicalType.BINARY, texts.stream().map(text -> text == null ? null : Scalar.of(utf8Slice(text))).toList()));
            LikePattern like = LikePattern.compile(String.join("", pattern), Optional.of('!'), negated).orElseThrow();
            check(RowPredicate.test(FieldPath.of(0), type, like), type, batch, row -> texts.get(row) != null && regex.matcher(texts.get(row)).matches() != negated);
        }
        assertThat(LikePattern.compile("a!b", Optional.of('!'), false)).isEmpty();
        assertThat(LikePattern.compile("a!", Optional.of('!'), false)).isEmpty();
    }

    @Test
    void testVerdictsAreNotAllSome()
    {
        DataType type = DataType.Primitive.INT64;
        ColumnStatistics fiveToNine = ColumnStatistics.of(type, new LongArray(new long[] {5, 9}, null));
        assertThat(ValueSet.of(type, ValueRange.above(Scalar.of(5), true)).judge(fiveToNine)).isEqualTo(Verdict.ALL);
        assertThat(ValueSet.of(type, ValueRange.above(Scalar.of(9), false)).judge(fiveToNine)).isEqualTo(Verdict.NONE);
        assertThat(ValueSet.of(type, ValueRange.above(Scalar.of(9), false)).judge(ColumnStatistics.unknown(2))).isEqualTo(Verdict.SOME);

        ColumnStatistics words = ColumnStatistics.of(DataType.Utf8.UNBOUNDED, ColumnArrays.of(PhysicalType.BINARY, List.of(Scalar.of(utf8Slice("abc")), Scalar.of(utf8Slice("abd")))));
        assertThat(LikePattern.compile("ab%", Optional.empty(), false).orElseThrow().judge(words)).isEqualTo(Verdict.ALL);
        assertThat(LikePattern.compile("ab%", Optional.empty(), true).orElseThrow().judge(words)).isEqualTo(Verdict.NONE);
        assertThat(LikePattern.compile("b%c", Optional.empty(), false).orElseThrow().judge(words)).isEqualTo(Verdict.NONE);
    }

    @Test
    void testVectorKernelsEqualScalarTwins()
    {
        for (int round = 0; round < 300; round++) {
            int count = random.nextInt(300);
            long[] longs = random.longs(count).map(value -> value >> random.nextInt(64)).toArray();
            long[] ends = random.longs(2).map(value -> value >> random.nextInt(64)).sorted().toArray();
            assertThat(bitmap(count, marks -> RangeKernels.markBetween(longs, count, ends[0], ends[1], marks)))
                    .isEqualTo(bitmap(count, marks -> RangeKernels.markBetweenScalar(longs, 0, count, ends[0], ends[1], marks)));

            int[] ints = random.ints(count).toArray();
            int[] intEnds = random.ints(2).sorted().toArray();
            assertThat(bitmap(count, marks -> RangeKernels.markBetween(ints, count, intEnds[0], intEnds[1], marks)))
                    .isEqualTo(bitmap(count, marks -> RangeKernels.markBetweenScalar(ints, 0, count, intEnds[0], intEnds[1], marks)));

            long[] others = Arrays.stream(longs).map(value -> value + random.nextInt(3) - 1).toArray();
            SqlComparison comparison = SqlComparison.values()[round % 4];
            assertThat(ComparisonKernels.compare(comparison, longs, others)).isEqualTo(bitmap(count, marks -> ComparisonKernels.compareScalar(comparison, longs, others, 0, marks)));

            byte[] text = random.ints(count, 0, 2).mapToObj(String::valueOf).collect(joining()).getBytes(UTF_8);
            byte[] needle = random.ints(1 + random.nextInt(8), 0, 2).mapToObj(String::valueOf).collect(joining()).getBytes(UTF_8);
            int[] window = random.ints(2, 0, count + 1).sorted().toArray();
            assertThat(ByteSearch.indexOf(text, window[0], window[1], needle)).isEqualTo(ByteSearch.indexOfScalar(text, window[0], window[1], needle));
        }
    }

    private static long[] bitmap(int count, Consumer<long[]> kernel)
    {
        long[] bitmap = new long[Bitmaps.wordCount(count)];
        kernel.accept(bitmap);
        return bitmap;
    }

    /// Few rows make verdicts other than "some" likely; many reach the vector loops.
    private int length()
    {
        return 1 + random.nextInt(random.nextInt(4) == 0 ? 200 : 3);
    }

    private void check(RowPredicate predicate, DataType type, RecordBatch batch, IntPredicate definition)
    {
        RowMask mask = RandomArrays.mask(random, batch.rowCount());
        int[] expected = Arrays.stream(mask.toRows()).filter(definition).toArray();
        predicate.refine(batch::field, mask);
        assertThat(mask.toRows()).isEqualTo(expected);

        long matches = IntStream.range(0, batch.rowCount()).filter(definition).count();
        assertThat(predicate.judge(path -> ColumnStatistics.of(type, batch.field(path)), batch.rowCount()))
                .isIn(Verdict.SOME, Verdict.of(matches > 0, matches < batch.rowCount()));
    }
}
