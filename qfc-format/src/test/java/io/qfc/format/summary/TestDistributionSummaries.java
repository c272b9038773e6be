package io.qfc.format.summary;

import com.google.common.math.Stats;
import io.qfc.format.array.Scalar;
import io.qfc.format.schema.DataType;
import io.qfc.format.schema.FieldDataType;
import io.qfc.format.schema.FieldDataType.Sketch;
import io.qfc.format.schema.FieldDataType.StatisticalModel;
import io.qfc.format.schema.Grouping;
import io.qfc.format.schema.SketchAlgorithm;
import org.junit.jupiter.api.Test;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

import static io.qfc.format.summary.TestingSummaries.rollUp;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

/// The library draws the random bits of KLL and reservoirs itself, so their margins are wide enough never to be crossed by chance.
final class TestDistributionSummaries
{
    private static final int ROWS = 50_000;
    private static final double[] FRACTIONS = {0, 0.01, 0.25, 0.5, 0.9, 0.99, 1};
    /// Twice the rank error that KLL keeps to 99% of the time at k = 200.
    private static final double KLL_MARGIN = 2 * 0.0133;

    @Test
    void testKll()
    {
        double[] values = new Random(1).doubles(ROWS).map(Math::log).toArray();
        assertRanks((Readout.Ranks) summarise(new Sketch(new SketchAlgorithm.Kll(200)), values), values);
    }

    @Test
    void testHydraKll()
    {
        double[] values = new Random(2).doubles(ROWS).toArray();
        Readout.GroupRanks hydra = (Readout.GroupRanks) rollUp(
                new Sketch(new SketchAlgorithm.Kll(200), new Grouping.Shared(1, 256)),
                2,
                ROWS,
                Input.GroupedNumbers.class,
                (input, row) -> input.add(Item.of(row % 4), values[row] + row % 4));
        for (int group = 0; group < 4; group++) {
            int shift = group;
            assertRanks(hydra.of(Item.of(group)), IntStream.range(0, ROWS).filter(row -> row % 4 == shift).mapToDouble(row -> values[row] + shift).toArray());
        }
        assertThat(hydra.of(Item.of(99)).quantile(0.5)).isEmpty();
    }

    private static void assertRanks(Readout.Ranks ranks, double[] values)
    {
        for (double fraction : FRACTIONS) {
            double quantile = ranks.quantile(fraction).orElseThrow();
            assertThat(rankOf(values, quantile)).isCloseTo(fraction, within(KLL_MARGIN));
            assertThat(ranks.rank(quantile).orElseThrow()).isCloseTo(rankOf(values, quantile), within(KLL_MARGIN));
        }
    }

    @Test
    void testDdSketch()
    {
        Random random = new Random(3);
        double[] values = IntStream.range(0, ROWS).mapToDouble(_ -> random.nextInt(-1, 3) * Math.exp(random.nextGaussian() * 20)).toArray();
        Readout.Ranks sketch = (Readout.Ranks) summarise(new Sketch(new SketchAlgorithm.DdSketch(0.01)), values);
        Arrays.sort(values);
        for (double fraction : new double[] {0, 0.01, 0.2, 0.4, 0.6, 0.9, 0.99, 1}) {
            double exact = values[(int) (fraction * (ROWS - 1))];
            assertThat(sketch.quantile(fraction).orElseThrow()).isCloseTo(exact, within(Math.abs(exact) * 0.010001));
            assertThat(sketch.rank(exact).orElseThrow()).isBetween(rankOf(values, exact), rankOf(values, exact + Math.abs(exact) * 0.0203));
        }
        assertThat(sketch.rank(Double.NEGATIVE_INFINITY)).hasValue(0);
        assertThat(sketch.rank(Double.POSITIVE_INFINITY)).hasValue(1);
    }

    @Test
    void testReservoirIsUniform()
    {
        // Parts of very unequal size: the first 23 are nearly empty
        Readout.Sample reservoir = (Readout.Sample) rollUp(new FieldDataType.Sample(2000, DataType.Primitive.INT64), 4, 24, Input.Values.class, (input, part) ->
                LongStream.range(part * 1000L, part < 23 ? (part + 1) * 1000L : ROWS).forEach(value -> input.add(Scalar.of(value))));
        double[] sample = reservoir.sample().stream().mapToDouble(value -> ((Scalar.Narrow) value).value()).toArray();
        assertThat(sample).hasSize(2000).doesNotHaveDuplicates();
        for (double fraction : FRACTIONS) {
            assertThat(rankOf(sample, fraction * ROWS)).isCloseTo(fraction, within(0.07));
        }
    }

    @Test
    void testHaar()
    {
        Random random = new Random(5);
        long[] values = LongStream.generate(() -> Math.clamp((long) random.nextGaussian(300, 80), 0, 1023)).limit(ROWS).toArray();
        Function<Integer, Readout.RangeCounts> haar = coefficients -> (Readout.RangeCounts) rollUp(
                new FieldDataType.Wavelet(coefficients, 1024), 5, ROWS, Input.Values.class, (input, row) -> input.add(Scalar.of(values[row])));
        Readout.RangeCounts complete = haar.apply(1024);
        Readout.RangeCounts truncated = haar.apply(64);
        for (int i = 0; i < 100; i++) {
            long low = random.nextInt(-10, 1030);
            long high = low + random.nextInt(-1, 600);
            double exact = Arrays.stream(values).filter(value -> value >= low && value <= high).count();
            assertThat(complete.rangeCount(low, high)).isEqualTo(exact);
            assertThat(complete.rangeCountError(low, high)).isZero();
            assertThat(truncated.rangeCount(low, high)).isCloseTo(exact, within(truncated.rangeCountError(low, high))).isCloseTo(exact, within(0.01 * ROWS));
        }
        assertThat(truncated.rangeCount(Long.MIN_VALUE, Long.MAX_VALUE)).isEqualTo(ROWS);
    }

    @Test
    void testHaarOverTheLargestDomain()
    {
        Summary haar = new SummaryFactory(new FieldDataType.Wavelet(64, 1 << 30)).create();
        ((Input.Values) haar).add(Scalar.of((1 << 30) - 1));
        assertThat(((Readout.RangeCounts) haar).rangeCount((1 << 30) - 1, Long.MAX_VALUE)).isEqualTo(1);
        assertThatThrownBy(() -> ((Input.Values) haar).add(Scalar.of(-1))).hasMessage("haar(64, 1073741824) holds values from 0 to 1073741823, but one is -1");
    }

    @Test
    void testModels()
    {
        Random random = new Random(6);
        double[] normal = IntStream.range(0, ROWS).mapToDouble(_ -> random.nextGaussian(1e9, 2)).toArray();
        Stats stats = Stats.of(normal);
        Summary model = summarise(StatisticalModel.NORMAL, normal);
        assertThat(parametersOf(model).get("mean")).isCloseTo(stats.mean(), within(1e-4));
        assertThat(parametersOf(model).get("stddev")).isCloseTo(stats.sampleStandardDeviation(), withinPercentage(1e-3));
        assertFits(model, normal);

        double[] logNormal = IntStream.range(0, ROWS).mapToDouble(_ -> Math.exp(random.nextGaussian(3, 0.5))).toArray();
        model = summarise(StatisticalModel.LOG_NORMAL, logNormal);
        assertThat(parametersOf(model).get("mu")).isCloseTo(3, within(0.01));
        assertFits(model, logNormal);

        double[] exponential = IntStream.range(0, ROWS).mapToDouble(_ -> random.nextExponential() / 4).toArray();
        model = summarise(StatisticalModel.EXPONENTIAL, exponential);
        assertThat(parametersOf(model).get("rate")).isCloseTo(1 / Stats.meanOf(exponential), within(1e-9));
        assertFits(model, exponential);
    }

    private static void assertFits(Summary model, double[] values)
    {
        assertThat(parametersOf(model)).containsEntry("count", (double) ROWS);
        for (double fraction : FRACTIONS) {
            assertThat(rankOf(values, ((Readout.Quantiles) model).quantile(fraction).orElseThrow())).isCloseTo(fraction, within(0.01));
        }
    }

    @Test
    void testStandardNormal()
    {
        Map.of(0.5, 0.0, 0.75, 0.674489750196, 0.975, 1.959963984540, 0.99, 2.326347874041, 1e-6, -4.753424308823)
                .forEach((fraction, quantile) -> assertThat(StandardNormal.quantile(fraction)).isCloseTo(quantile, within(1e-8)));
    }

    @Test
    void testRefusedNumbers()
    {
        for (FieldDataType.State type : List.of(new Sketch(new SketchAlgorithm.Kll(200)), new Sketch(new SketchAlgorithm.DdSketch(0.01)), StatisticalModel.NORMAL)) {
            assertThatThrownBy(() -> summarise(type, Double.NaN)).hasMessage("a value must be finite, but is NaN");
            assertThatThrownBy(() -> ((Readout.Quantiles) summarise(type, 1)).quantile(99)).hasMessage("a quantile must be from 0 to 1, but is 99.0");
        }
        assertThatThrownBy(() -> summarise(StatisticalModel.LOG_NORMAL, 0)).hasMessage("model(lognormal) needs values above 0, but one is 0.0");
        assertThatThrownBy(() -> summarise(StatisticalModel.EXPONENTIAL, -1)).hasMessage("model(exponential) needs values of 0 or more, but one is -1.0");
    }

    private static Map<String, Double> parametersOf(Summary model)
    {
        return ((Readout.Parameters) model).parameters();
    }

    private static Summary summarise(FieldDataType.State type, double... values)
    {
        return rollUp(type, 1, values.length, Input.Numbers.class, (input, row) -> input.add(values[row]));
    }

    private static double rankOf(double[] values, double value)
    {
        return (double) Arrays.stream(values).filter(other -> other <= value).count() / values.length;
    }
}
