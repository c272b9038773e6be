package io.qfc.format.expression;

import io.qfc.format.array.ColumnArray;
import io.qfc.format.array.ConstantArray;
import io.qfc.format.array.DictionaryArray;
import io.qfc.format.array.FlatArray;
import io.qfc.format.array.LongArray;
import io.qfc.format.array.Scalar;
import io.qfc.format.array.ZonedTimes;
import io.qfc.format.schema.DataType;
import io.qfc.format.schema.FieldPath;
import org.junit.jupiter.api.Test;

import java.util.List;
import java.util.Random;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

import static io.qfc.format.schema.DataType.Primitive.INT64;
import static org.assertj.core.api.Assertions.assertThat;

final class TestRunEvaluator
{
    private static final int ROWS = 8192;

    private int valuesComputed;

    @Test
    void testBucketsAreComputedOnceForEachRun()
    {
        assertThat(evaluate(row -> 1000 + row, 100_000)).isInstanceOf(ConstantArray.class);
        assertThat(valuesComputed).isLessThan(ROWS / 50);

        assertThat(((DictionaryArray) evaluate(row -> row, 3000)).dictionary().length()).isEqualTo(3);
        assertThat(valuesComputed).isLessThan(ROWS / 10);
    }

    @Test
    void testRowsNeedOnlyBeNearlyInOrder()
    {
        Random random = new Random(1);
        evaluate(row -> -row + random.nextInt(100), 3000);
        assertThat(valuesComputed).isLessThan(ROWS / 5);
    }

    @Test
    void testRowsInNoOrderAreComputedOneByOne()
    {
        Random random = new Random(1);
        assertThat(evaluate(_ -> random.nextInt(10_000), 3000)).isInstanceOf(FlatArray.class);
    }

    /// Both ends of every block are in the same bucket, but the function starts over in between.
    @Test
    void testFunctionThatBreaksOrderIsComputedOneByOne()
    {
        evaluate(row -> row % 3 * (Bucket.CYCLE / 2), 1000);
        assertThat(valuesComputed).isGreaterThanOrEqualTo(ROWS);
    }

    @Test
    void testTimesInSeveralZonesHaveNoBounds()
    {
        DataType type = new DataType.Timestamp(3, true);
        long[] times = LongStream.range(0, 300).map(millis -> ZonedTimes.packTimestamp(millis, 5)).toArray();
        assertThat(BlockBounds.of(type, new LongArray(times, null))).isPresent();
        times[17] = ZonedTimes.withZone(times[17], 6);
        assertThat(BlockBounds.of(type, new LongArray(times, null))).isEmpty();
    }

    /// Checks the results against the function's own, and counts the values that it was given.
    private ColumnArray evaluate(IntToLongFunction values, long width)
    {
        LongArray input = new LongArray(IntStream.range(0, ROWS).mapToLong(values).toArray(), null);
        Bucket bucket = new Bucket(width);
        long[] expected = ((LongArray) bucket.apply(List.of(input))).values();

        valuesComputed = 0;
        ColumnArray results = new Expression.Call(bucket, List.of(new Expression.Reference(FieldPath.of(0), INT64))).evaluate(_ -> input, ROWS);
        assertThat(((LongArray) results.flatten()).values()).isEqualTo(expected);
        return results;
    }

    /// Like the hour of a time, it starts over after a cycle.
    private final class Bucket
            implements ScalarFunction
    {
        static final long CYCLE = 1_000_000;

        private final long width;

        Bucket(long width)
        {
            this.width = width;
        }

        @Override
        public DataType resultType()
        {
            return INT64;
        }

        @Override
        public ColumnArray apply(List<ColumnArray> arguments)
        {
            long[] values = ((LongArray) arguments.getFirst().flatten()).values();
            valuesComputed += values.length;
            return new LongArray(LongStream.of(values).map(value -> Math.floorDiv(value % CYCLE, width)).toArray(), null);
        }

        @Override
        public boolean formsBuckets()
        {
            return true;
        }

        @Override
        public boolean keepsOrder(List<Scalar> least, List<Scalar> greatest)
        {
            return ((Scalar.Narrow) least.getFirst()).value() / CYCLE == ((Scalar.Narrow) greatest.getFirst()).value() / CYCLE;
        }
    }
}
