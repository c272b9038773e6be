package io.qfc.format.library;

import io.qfc.format.array.BinaryArray;
import io.qfc.format.array.ColumnArray;
import io.qfc.format.array.IntArray;
import io.qfc.format.array.LongArray;
import io.qfc.format.array.RecordBatch;
import io.qfc.format.array.Scalar;
import io.qfc.format.expression.Expression;
import io.qfc.format.expression.LikePattern;
import io.qfc.format.expression.RowPredicate;
import io.qfc.format.expression.SqlComparison;
import io.qfc.format.expression.ValueRange;
import io.qfc.format.expression.ValueSet;
import io.qfc.format.file.TestingFile;
import io.qfc.format.file.WriterOptions;
import io.qfc.format.scan.ScanRequest;
import io.qfc.format.schema.DataType;
import io.qfc.format.schema.Schema;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

import static io.qfc.format.schema.DataType.Primitive.INT32;
import static io.qfc.format.schema.DataType.Primitive.INT64;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

/// A program that writes, verifies and filters a file in ways that reach every kernel, and checks the rows against plain Java.
final class FilteredScans
{
    static final String PASSED = "every scan gave the right rows";

    /// Some whole blocks of packed values, and a part of one
    private static final int ROWS = 5000;
    private static final List<String> WORDS = List.of("amber", "birch", "cedar", "delta", "ember", "fjord", "grove", "heath", "inlet");

    private final Random random = new Random(1);
    private final int[] packedInts = random.ints(ROWS, 0, 100_000).toArray();
    private final long[] packedLongs = random.longs(ROWS, 0, 1L << 40).toArray();
    private final int[] plainInts = random.ints(ROWS).toArray();
    private final long[] plainLongs = random.longs(ROWS).toArray();
    private final List<String> texts = Stream.generate(() -> random.ints(6, 0, WORDS.size()).mapToObj(WORDS::get).collect(joining(" "))).limit(ROWS).toList();

    private final Schema schema = TestingFile.schema(INT32, INT64, INT32, INT64, DataType.Utf8.UNBOUNDED, INT64);
    private final RecordBatch rows = RecordBatch.of(
            new IntArray(packedInts, null),
            new LongArray(packedLongs, null),
            new IntArray(plainInts, null),
            new LongArray(plainLongs, null),
            textArray(texts),
            new LongArray(LongStream.range(0, ROWS).map(row -> row % 7 * 1_000_000_007L * (row % 7)).toArray(), null));
    private final TestingFile file = TestingFile.write(schema, WriterOptions.defaults(), rows);

    private FilteredScans()
            throws IOException
    {}

    public static void main(String[] args)
            throws IOException
    {
        new FilteredScans().run();
        System.out.println(PASSED);
    }

    private void run()
            throws IOException
    {
        check(between(0, 500, 40_000), row -> packedInts[row] >= 500 && packedInts[row] <= 40_000);
        check(between(1, 1L << 36, 1L << 39), row -> packedLongs[row] >= 1L << 36 && packedLongs[row] <= 1L << 39);
        check(between(2, -5, 1 << 30), row -> plainInts[row] >= -5 && plainInts[row] <= 1 << 30);
        check(between(3, -5, 1L << 62), row -> plainLongs[row] >= -5 && plainLongs[row] <= 1L << 62);
        check(between(0, packedInts[ROWS - 1], packedInts[ROWS - 1]), row -> packedInts[row] == packedInts[ROWS - 1]);
        check(new RowPredicate.Compare(SqlComparison.LESS_THAN, column(3), column(1), true), row -> plainLongs[row] < packedLongs[row]);
        check(new RowPredicate.Test(column(4), LikePattern.compile("%cedar fj%", Optional.empty(), false).orElseThrow()), row -> texts.get(row).contains("cedar fj"));
    }

    private void check(RowPredicate filter, IntPredicate passes)
            throws IOException
    {
        int[] expected = IntStream.range(0, ROWS).filter(passes).toArray();
        assertThat(expected).isNotEmpty();
        RecordBatch actual = RecordBatch.concat(file.scan(ScanRequest.of(schema).withFilter(filter)));
        for (int column = 0; column < rows.columns().size(); column++) {
            assertThat(scalars(actual.column(column))).as("column %s under %s", column, filter).isEqualTo(scalars(rows.column(column).take(expected)));
        }
    }

    private RowPredicate between(int column, long low, long high)
    {
        return new RowPredicate.Test(column(column), ValueSet.of(column(column).type(), ValueRange.between(Scalar.of(low), Scalar.of(high))));
    }

    private Expression column(int column)
    {
        return ScanRequest.of(schema).columns().get(column);
    }

    private static BinaryArray textArray(List<String> texts)
    {
        int[] offsets = new int[texts.size() + 1];
        for (int row = 0; row < texts.size(); row++) {
            offsets[row + 1] = offsets[row] + texts.get(row).length();
        }
        return new BinaryArray(String.join("", texts).getBytes(UTF_8), offsets, null);
    }

    private static List<Scalar> scalars(ColumnArray array)
    {
        List<Scalar> values = new ArrayList<>();
        for (int row = 0; row < array.length(); row++) {
            values.add(array.scalar(row));
        }
        return values;
    }
}
