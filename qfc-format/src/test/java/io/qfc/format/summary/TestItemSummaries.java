package io.qfc.format.summary;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import com.google.common.math.DoubleMath;
import com.google.common.primitives.Ints;
import io.qfc.format.schema.FieldDataType.Sketch;
import io.qfc.format.schema.Grouping;
import io.qfc.format.schema.SketchAlgorithm;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;

import static io.airlift.slice.Slices.utf8Slice;
import static io.qfc.format.summary.TestingSummaries.rollUp;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

final class TestItemSummaries
{
    private static final int ROWS = 60_000;
    private static final int[] VALUES = TestingSummaries.zipf(1, ROWS, 20_000);
    private static final Multiset<Integer> EXACT = HashMultiset.create(Ints.asList(VALUES));
    private static final double L2 = Math.sqrt(EXACT.entrySet().stream().mapToDouble(entry -> Math.pow(entry.getCount(), 2)).sum());
    private static final List<SketchAlgorithm> CARDINALITY = List.of(new SketchAlgorithm.Hll(10), new SketchAlgorithm.Theta(1024), new SketchAlgorithm.Kmv(1024));

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3})
    void testCardinality(long seed)
    {
        for (SketchAlgorithm algorithm : CARDINALITY) {
            Summary whole = new SummaryFactory(new Sketch(algorithm)).create(seed);
            Arrays.stream(VALUES).forEach(value -> ((Input.Items) whole).add(Item.of(value)));
            // three standard errors
            assertThat(cardinalityOf(summarise(algorithm, seed))).as("%s", algorithm)
                    .isCloseTo(EXACT.elementSet().size(), withinPercentage(300 * 1.04 / 32))
                    .isCloseTo(cardinalityOf(whole), within(1e-6));
        }
    }

    @Test
    void testFewItemsAreCountedExactly()
    {
        List<String> items = List.of("", "a", "", "b");
        for (SketchAlgorithm algorithm : CARDINALITY) {
            Summary summary = rollUp(new Sketch(algorithm), 1, items.size(), Input.Items.class, (input, row) -> input.add(Item.of(items.get(row))));
            assertThat(Math.round(cardinalityOf(summary))).isEqualTo(3);
        }
    }

    @Test
    void testThetaSetOperations()
    {
        Readout.Sets first = (Readout.Sets) theta(0, 30_000);
        assertThat(cardinalityOf(first.intersection(theta(20_000, 50_000)))).isCloseTo(10_000, withinPercentage(10));
        assertThat(cardinalityOf(first.difference(theta(20_000, 50_000)))).isCloseTo(20_000, withinPercentage(10));

        Summary disjoint = first.intersection(theta(30_000, 50_000));
        assertThat(cardinalityOf(new SummaryFactory(disjoint.type()).read(disjoint.toBytes()))).isZero();
        assertThat(cardinalityOf(((Readout.Sets) theta(0, 10)).difference(theta(3, 20)))).isEqualTo(3);
    }

    private static Summary theta(int from, int to)
    {
        return rollUp(new Sketch(new SketchAlgorithm.Theta(4000)), 1, to - from, Input.Items.class, (input, row) -> input.add(Item.of(from + row)));
    }

    @Test
    void testCountMin()
    {
        Readout.Frequencies sketch = (Readout.Frequencies) summarise(new SketchAlgorithm.CountMin(1024, 5), 1);
        ToLongFunction<Integer> error = value -> sketch.frequency(Item.of(value)) - EXACT.count(value);
        assertThat(shareWhere(value -> error.applyAsLong(value) < 0)).isZero();
        assertThat(shareWhere(value -> error.applyAsLong(value) > Math.E * ROWS / 1024)).isLessThan(Math.exp(-5));
    }

    @Test
    void testCountSketch()
    {
        Readout.Frequencies sketch = (Readout.Frequencies) summarise(new SketchAlgorithm.CountSketch(1024, 5), 1);
        assertThat(shareWhere(value -> Math.abs(sketch.frequency(Item.of(value)) - EXACT.count(value)) > 3 * L2 / 32)).isLessThan(0.012);
        assertThat(sketch.frequency(Item.of(1))).isCloseTo(EXACT.count(1), withinPercentage(1));
    }

    @Test
    void testTopItems()
    {
        for (SketchAlgorithm algorithm : List.of(
                new SketchAlgorithm.CountMinWithHeap(2048, 5, 20),
                new SketchAlgorithm.CountSketchWithHeap(2048, 5, 20),
                new SketchAlgorithm.UnivMon(20, 5, 2048, 4))) {
            List<Readout.TopItems.Entry> top = ((Readout.TopItems) summarise(algorithm, 1)).topItems();
            assertThat(top).hasSize(20).allSatisfy(entry ->
                    assertThat(entry.frequency()).isCloseTo(EXACT.count(Integer.valueOf(entry.label().toStringUtf8())), within((long) (Math.E * ROWS / 2048))));
            assertThat(top).map(entry -> entry.label().toStringUtf8()).startsWith("1", "2", "3", "4", "5", "6");
        }
    }

    @Test
    void testLateItemEntersTheHeap()
    {
        Summary summary = new SummaryFactory(new Sketch(new SketchAlgorithm.CountMinWithHeap(2048, 5, 1))).create();
        IntStream.range(0, 1000).forEach(row -> ((Input.Items) summary).add(Item.of(row < 900 ? row % 30 : 77)));
        assertThat(((Readout.TopItems) summary).topItems()).containsExactly(new Readout.TopItems.Entry(utf8Slice("77"), 100));
    }

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3})
    void testUnivMon(long seed)
    {
        Summary sketch = summarise(new SketchAlgorithm.UnivMon(256, 5, 2048, 12), seed);
        double entropy = EXACT.entrySet().stream().mapToDouble(entry -> (double) entry.getCount() / ROWS).map(share -> -share * DoubleMath.log2(share)).sum();
        assertThat(cardinalityOf(sketch)).isCloseTo(EXACT.elementSet().size(), withinPercentage(25));
        assertThat(((Readout.Moments) sketch).l2()).isCloseTo(L2, withinPercentage(3));
        assertThat(((Readout.Moments) sketch).entropy()).isCloseTo(entropy, withinPercentage(5));
    }

    @Test
    void testHydra()
    {
        int groups = 40;
        Multiset<List<Integer>> exact = HashMultiset.create();
        IntStream.range(0, ROWS).forEach(row -> exact.add(List.of(row % groups, VALUES[row])));
        // A group's cell holds the group and, on average, its share of the rest
        double cellRows = (double) ROWS / groups + ROWS / 16.0;
        for (SketchAlgorithm algorithm : List.of(new SketchAlgorithm.CountMin(512, 3), new SketchAlgorithm.CountSketch(512, 3))) {
            Readout.GroupFrequencies hydra = (Readout.GroupFrequencies) rollUp(
                    new Sketch(algorithm, new Grouping.Shared(3, 16)),
                    1,
                    ROWS,
                    Input.GroupedItems.class,
                    (input, row) -> input.add(Item.of("group " + row % groups), Item.of(VALUES[row])));
            long[] errors = exact.entrySet().stream()
                    .mapToLong(entry -> hydra.frequency(Item.of("group " + entry.getElement().getFirst()), Item.of(entry.getElement().getLast())) - entry.getCount())
                    .toArray();
            assertThat(Arrays.stream(errors).filter(error -> Math.abs(error) > Math.E * cellRows / 512).count()).isLessThan(errors.length / 1000);
            if (algorithm instanceof SketchAlgorithm.CountMin) {
                assertThat(Arrays.stream(errors).min().orElseThrow()).isNotNegative();
            }
        }
    }

    private static double shareWhere(Predicate<Integer> matches)
    {
        return (double) EXACT.elementSet().stream().filter(matches).count() / EXACT.elementSet().size();
    }

    private static double cardinalityOf(Summary summary)
    {
        return ((Readout.Cardinality) summary).cardinality();
    }

    private static Summary summarise(SketchAlgorithm algorithm, long seed)
    {
        return rollUp(new Sketch(algorithm), seed, ROWS, Input.Items.class, (input, row) -> input.add(Item.of(VALUES[row])));
    }
}
