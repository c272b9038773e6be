package io.qfc.format.summary;

import io.qfc.format.array.Scalar;
import io.qfc.format.schema.DataType;
import io.qfc.format.schema.ExactKind;
import io.qfc.format.schema.FieldDataType.ExactAggregate;
import org.junit.jupiter.api.Test;

import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

import static io.airlift.slice.Slices.utf8Slice;
import static io.qfc.format.schema.DataType.Primitive.FLOAT64;
import static io.qfc.format.schema.DataType.Primitive.INT64;
import static io.qfc.format.summary.StateValues.toScalar;
import static io.qfc.format.summary.TestingSummaries.rollUp;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

final class TestExactSummaries
{
    private static final int ROWS = 5000;
    private static final long SECOND = 1_000_000;

    @Test
    void testCountSumAndExtremes()
    {
        long[] values = new Random(1).longs(ROWS, -1_000_000, 1_000_000).toArray();
        assertThat(valueOf(rollUp(new ExactAggregate(ExactKind.COUNT), 1, ROWS, Input.Rows.class, (input, _) -> input.addRow()))).contains(Scalar.of(ROWS));
        assertThat(aggregate(ExactKind.SUM, INT64, Arrays.stream(values).mapToObj(Scalar::of).toList())).contains(Scalar.of(Arrays.stream(values).sum()));
        assertThat(aggregate(ExactKind.SUM, FLOAT64, Arrays.stream(values).mapToObj(StateValues::toScalar).toList())).contains(toScalar(Arrays.stream(values).sum()));
        assertThat(aggregate(ExactKind.MIN, INT64, Arrays.stream(values).mapToObj(Scalar::of).toList())).contains(Scalar.of(Arrays.stream(values).min().orElseThrow()));
        assertThat(aggregate(ExactKind.MAX, FLOAT64, Arrays.stream(values).mapToObj(StateValues::toScalar).toList())).contains(toScalar(Arrays.stream(values).max().orElseThrow()));
        assertThat(aggregate(ExactKind.MIN, DataType.Utf8.UNBOUNDED, Stream.of("b", "", "a").map(text -> Scalar.of(utf8Slice(text))).toList())).contains(Scalar.of(utf8Slice("")));
    }

    @Test
    void testExtremesPassOverNaN()
    {
        for (ExactKind kind : List.of(ExactKind.MIN, ExactKind.MAX)) {
            assertThat(aggregate(kind, FLOAT64, List.of(toScalar(Double.NaN), toScalar(2), toScalar(Double.NaN)))).contains(toScalar(2));
            assertThat(aggregate(kind, FLOAT64, List.of(toScalar(Double.NaN)))).contains(toScalar(Double.NaN));
        }
    }

    @Test
    void testOnlyTheFinalSumMustFit()
    {
        List<Scalar> values = IntStream.range(0, 200).<Scalar>mapToObj(row -> Scalar.of(row < 100 ? Long.MAX_VALUE : -Long.MAX_VALUE + 1)).toList();
        assertThat(aggregate(ExactKind.SUM, INT64, values)).contains(Scalar.of(100));
        assertThatThrownBy(() -> aggregate(ExactKind.SUM, INT64, values.subList(0, 2))).isInstanceOf(ArithmeticException.class).hasMessage("the sum does not fit int64");

        DataType money = new DataType.Decimal(38, 2);
        assertThat(aggregate(ExactKind.SUM, money, List.of(new Scalar.Wide(3, -1), new Scalar.Wide(0, 2), new Scalar.Wide(-1, -4)))).contains(new Scalar.Wide(3, -3));
        assertThatThrownBy(() -> aggregate(ExactKind.SUM, money, Collections.nCopies(2, new Scalar.Wide(1L << 62, 0)))).hasMessage("the sum does not fit decimal(38,2)");
    }

    @Test
    void testCounterWithResets()
    {
        Random random = new Random(2);
        double[] counter = new double[ROWS];
        double increase = 0;
        double step = 0;
        for (int row = 1; row < ROWS; row++) {
            step = random.nextInt(1, 10);
            boolean reset = counter[row - 1] > 10 && random.nextInt(20) == 0;
            counter[row] = reset ? step : counter[row - 1] + step;
            increase += step;
        }
        Function<ExactKind, Optional<Scalar>> read = kind -> valueOf(
                rollUp(new ExactAggregate(kind), 2, ROWS, Input.CounterSamples.class, (input, row) -> input.add(counter[row], row * 2 * SECOND)));
        assertThat(read.apply(ExactKind.INCREASE)).contains(toScalar(increase));
        assertThat(read.apply(ExactKind.RATE)).contains(toScalar(increase / (2 * (ROWS - 1))));
        assertThat(read.apply(ExactKind.INSTANT_RATE)).contains(toScalar(step / 2));
    }

    @Test
    void testInterleavedSamples()
    {
        SummaryFactory factory = new SummaryFactory(new ExactAggregate(ExactKind.INCREASE));
        Summary even = counter(factory, Map.of(0, 5, 2, 1, 4, 8));
        Summary odd = counter(factory, Map.of(1, 9, 3, 4));

        Summary partial = factory.read(even.toPartialBytes());
        partial.merge(factory.read(odd.toPartialBytes()));
        assertThat(valueOf(partial)).contains(toScalar(4 + 1 + 3 + 4));

        Summary stored = factory.read(even.toBytes());
        stored.merge(factory.read(odd.toBytes()));
        assertThatThrownBy(stored::toBytes).hasMessageContaining("two states overlap at 1970-01-01T00:00:01Z");
    }

    @Test
    void testRatesNeedTwoTimes()
    {
        for (ExactKind kind : List.of(ExactKind.RATE, ExactKind.INSTANT_RATE)) {
            SummaryFactory factory = new SummaryFactory(new ExactAggregate(kind));
            Summary summary = counter(factory, Map.of(10, 7));
            summary.merge(counter(factory, Map.of(10, 7)));
            assertThat(valueOf(summary)).isEmpty();
            summary.merge(counter(factory, Map.of(12, 3)));
            assertThat(valueOf(summary)).contains(toScalar(1.5));
        }
    }

    private static Summary counter(SummaryFactory factory, Map<Integer, Integer> valueBySecond)
    {
        Summary summary = factory.create();
        valueBySecond.forEach((second, value) -> ((Input.CounterSamples) summary).add(value, second * SECOND));
        return summary;
    }

    private static Optional<Scalar> aggregate(ExactKind kind, DataType type, List<? extends Scalar> values)
    {
        return valueOf(rollUp(new ExactAggregate(kind, type), 1, values.size(), Input.Values.class, (input, row) -> input.add(values.get(row))));
    }

    private static Optional<Scalar> valueOf(Summary summary)
    {
        return ((Readout.Value) summary).value();
    }
}
