package io.qfc.format.compute.join;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Lists;
import io.qfc.format.array.ColumnArray;
import io.qfc.format.array.ColumnArrays;
import io.qfc.format.array.DictionaryArray;
import io.qfc.format.array.FlatArray;
import io.qfc.format.array.IntArray;
import io.qfc.format.array.LongArray;
import io.qfc.format.array.RecordBatch;
import io.qfc.format.array.RowMask;
import io.qfc.format.array.Scalar;
import io.qfc.format.expression.Expression;
import io.qfc.format.expression.RowPredicate;
import io.qfc.format.expression.SqlComparison;
import io.qfc.format.expression.Verdict;
import io.qfc.format.schema.DataType;
import io.qfc.format.schema.FieldPath;
import io.qfc.format.schema.PhysicalType;
import io.qfc.format.statistics.ColumnStatistics;
import org.junit.jupiter.api.Test;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.LongFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

import static io.airlift.slice.Slices.utf8Slice;
import static io.qfc.format.schema.DataType.Primitive.FLOAT64;
import static io.qfc.format.schema.DataType.Primitive.INT32;
import static io.qfc.format.schema.DataType.Primitive.INT64;
import static org.assertj.core.api.Assertions.assertThat;

/// Holds lookups against a join by nested loops.
final class TestLookup
{
    private static final List<Keys> KEYS = List.of(
            new Keys("few integers", INT32, 40, Scalar::of),
            new Keys("dense integers", INT64, 3000, number -> Scalar.of(3 * number - 500)),
            new Keys("sparse integers", INT64, 3000, number -> Scalar.of(number * 0x1234_5678_9ABC_DEF1L)),
            new Keys("the greatest integers", INT64, 3000, number -> Scalar.of(Long.MAX_VALUE - number)),
            new Keys("both ends of the integers", INT64, 3000, number -> Scalar.of(Long.MAX_VALUE - 1500 + number)),
            new Keys("few doubles", FLOAT64, 8, TestLookup::oddDouble),
            new Keys("doubles", FLOAT64, 3000, TestLookup::oddDouble),
            new Keys("text", DataType.Utf8.UNBOUNDED, 3000, number -> Scalar.of(utf8Slice("key " + number))));

    private record Keys(String name, DataType type, int count, LongFunction<Scalar> value)
    {
        FlatArray draw(Random random, int rowCount)
        {
            return ColumnArrays.of(type.physicalType(), random.longs(rowCount, -count / 8, count).mapToObj(number -> number < 0 ? null : value.apply(number)).toList());
        }
    }

    private static Scalar oddDouble(long number)
    {
        double[] odd = {0.0, -0.0, Double.NaN, Double.POSITIVE_INFINITY};
        return Scalar.of(Double.doubleToRawLongBits(number < odd.length ? odd[(int) number] : number));
    }

    @Test
    void testOneKey()
    {
        KEYS.forEach(keys -> check(List.of(keys)));
    }

    @Test
    void testSeveralKeys()
    {
        check(List.of(KEYS.get(0), KEYS.get(5)));
        check(List.of(KEYS.get(7), KEYS.get(5)));
    }

    private static void check(List<Keys> keys)
    {
        Random random = new Random(1);
        int smallRows = keys.getFirst().count();
        List<FlatArray> small = keys.stream().map(key -> key.draw(random, smallRows)).toList();
        RecordBatch large = new RecordBatch(1000, keys.stream().<ColumnArray>map(key -> key.draw(random, 1000)).toList());
        List<DataType> types = Lists.transform(keys, Keys::type);
        Lookup lookup = builder(types, small).build(Integer.MAX_VALUE).orElseThrow();

        List<List<Long>> joined = new ArrayList<>();
        for (int layer = 0; layer < lookup.layerCount(); layer++) {
            RowMask matched = RowMask.all(large.rowCount());
            lookup.hasMatch(references(types), layer).refine(large::field, matched);
            ColumnArray ids = lookup.column(0, references(types), layer).evaluate(large::field, large.rowCount());
            ColumnArray matchedKeys = lookup.keyIfMatched(0, references(types), layer).evaluate(large::field, large.rowCount());
            for (int row = 0; row < large.rowCount(); row++) {
                assertThat(ids.isNull(row)).isEqualTo(!matched.contains(row));
                assertThat(matchedKeys.scalar(row)).isEqualTo(matched.contains(row) ? large.column(0).scalar(row) : null);
                assertVerdictAllows(lookup.hasMatch(references(types), layer), types, large.slice(row, 1), matched.contains(row));
                if (ids.scalar(row) instanceof Scalar.Narrow(long id)) {
                    joined.add(List.of((long) row, id));
                }
            }
        }
        assertThat(HashMultiset.create(joined)).as(keys.getFirst().name()).isNotEmpty().isEqualTo(HashMultiset.create(joinByLoops(types, large, small)));
    }

    private static void assertVerdictAllows(RowPredicate predicate, List<DataType> types, RecordBatch row, boolean matches)
    {
        Verdict verdict = predicate.judge(path -> ColumnStatistics.of(types.get(path.column()), row.field(path)), 1);
        assertThat(verdict).isNotEqualTo(matches ? Verdict.NONE : Verdict.ALL);
        if (types.size() == 1 && !matches) {
            assertThat(verdict).isEqualTo(Verdict.NONE);
        }
    }

    private static List<List<Long>> joinByLoops(List<DataType> types, RecordBatch large, List<FlatArray> small)
    {
        List<List<Long>> pairs = new ArrayList<>();
        for (int row = 0; row < large.rowCount(); row++) {
            RowMask matches = RowMask.all(small.getFirst().length());
            for (int key = 0; key < types.size(); key++) {
                Expression value = new Expression.Literal(types.get(key), large.column(key).scalar(row));
                new RowPredicate.Compare(SqlComparison.EQUAL, value, references(types).get(key), true).refine(path -> small.get(path.column()), matches);
            }
            for (int match : matches.toRows()) {
                pairs.add(List.of((long) row, (long) match));
            }
        }
        return pairs;
    }

    @Test
    void testRangesWithoutGapsNeedNoTest()
    {
        Lookup lookup = ofIntegers(LongStream.range(0, 5000).filter(key -> key != 3000)).build(1).orElseThrow();
        assertThat(judge(lookup, 0, 2999)).isEqualTo(Verdict.ALL);
        assertThat(judge(lookup, 0, 3000)).isEqualTo(Verdict.SOME);
        assertThat(judge(lookup, -1, 10)).isEqualTo(Verdict.SOME);
        assertThat(judge(lookup, Long.MIN_VALUE, Long.MAX_VALUE)).isEqualTo(Verdict.SOME);
        assertThat(judge(lookup, 5000, Long.MAX_VALUE)).isEqualTo(Verdict.NONE);
    }

    private static Verdict judge(Lookup lookup, long min, long max)
    {
        return lookup.hasMatch(references(List.of(INT64)), 0).judge(_ -> ColumnStatistics.of(INT64, new LongArray(new long[] {min, max}, null)), 2);
    }

    @Test
    void testRepeatedKeys()
    {
        assertThat(ofIntegers(LongStream.of(1, 2, 1, 1)).build(2)).isEmpty();
        Lookup lookup = ofIntegers(LongStream.of(1, 2, 1, 1)).build(3).orElseThrow();
        assertThat(lookup.keyCount()).isEqualTo(2);
        assertThat(lookup.rowsPerKey()).isEqualTo(2);
        assertThat(ofIntegers(LongStream.of(1, 2, 1, 1)).buildDistinct().layerCount()).isEqualTo(1);
    }

    @Test
    void testNoRows()
    {
        Lookup lookup = ofIntegers(LongStream.empty()).build(1).orElseThrow();
        assertThat(judge(lookup, Long.MIN_VALUE, Long.MAX_VALUE)).isEqualTo(Verdict.NONE);
        assertThat(idsOf(lookup, 0).isNull(0)).isTrue();
    }

    @Test
    void testFewValuesShareOneDictionary()
    {
        Lookup few = ofIntegers(LongStream.range(0, 100)).build(1).orElseThrow();
        assertThat(((DictionaryArray) idsOf(few, 5)).dictionary()).isSameAs(((DictionaryArray) idsOf(few, 6)).dictionary());

        Lookup many = ofIntegers(LongStream.range(0, 100_000)).build(1).orElseThrow();
        assertThat(((LongArray) idsOf(many, 99_999)).get(0)).isEqualTo(99_999);
    }

    @Test
    void testLongValuesAreCountedButNotCopied()
    {
        int rows = 40_000;
        FlatArray texts = ColumnArrays.of(PhysicalType.BINARY, IntStream.range(0, rows).mapToObj(row -> Scalar.of(utf8Slice(row == 0 ? "x".repeat(100_000) : "v" + row))).toList());
        LookupBuilder builder = new LookupBuilder(List.of(INT64), List.of(DataType.Utf8.UNBOUNDED));
        builder.add(RecordBatch.of(new LongArray(LongStream.range(0, rows).toArray(), null), texts));

        LookupColumn column = (LookupColumn) ((Expression.Call) builder.buildDistinct().column(0, references(List.of(INT64)), 0)).function();
        ColumnArray joined = column.apply(List.of(new IntArray(new int[rows], null)));
        assertThat(joined.scalar(rows - 1)).isEqualTo(texts.scalar(0));
        assertThat(joined.retainedBytes()).isLessThan(2_000_000);

        // The long value's repeats come before the dictionary overflows, and would take four gigabytes.
        LookupBuilder repeats = new LookupBuilder(List.of(INT64), List.of(DataType.Utf8.UNBOUNDED));
        repeats.add(RecordBatch.of(new LongArray(new long[rows], null), new DictionaryArray(new int[rows], texts)));
        repeats.add(RecordBatch.of(new LongArray(new long[rows], null), texts));
        assertThat(repeats.bytes()).isGreaterThan(100_000L * rows);
    }

    private static ColumnArray idsOf(Lookup lookup, long key)
    {
        return lookup.column(0, references(List.of(INT64)), 0).evaluate(_ -> new LongArray(new long[] {key}, null), 1);
    }

    private static LookupBuilder ofIntegers(LongStream keys)
    {
        return builder(List.of(INT64), List.of(new LongArray(keys.toArray(), null)));
    }

    /// The one column numbers the rows.
    private static LookupBuilder builder(List<DataType> types, List<FlatArray> keys)
    {
        int rowCount = keys.getFirst().length();
        List<ColumnArray> columns = new ArrayList<>(keys);
        columns.add(new LongArray(LongStream.range(0, rowCount).toArray(), null));
        LookupBuilder builder = new LookupBuilder(types, List.of(INT64));
        for (int first = 0; first < rowCount; first += 1000) {
            builder.add(new RecordBatch(rowCount, columns).slice(first, Math.min(1000, rowCount - first)));
        }
        return builder;
    }

    private static List<Expression> references(List<DataType> types)
    {
        return IntStream.range(0, types.size()).<Expression>mapToObj(column -> new Expression.Reference(new FieldPath(List.of(column)), types.get(column))).toList();
    }
}
