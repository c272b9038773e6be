package io.qfc.format.summary;

import io.airlift.slice.Slice;
import io.qfc.format.array.Scalar;
import io.qfc.format.schema.DataType;
import io.qfc.format.schema.ExactKind;
import io.qfc.format.schema.FieldDataType;
import io.qfc.format.schema.FieldDataType.ExactAggregate;
import io.qfc.format.schema.FieldDataType.Sketch;
import io.qfc.format.schema.FieldDataType.StatisticalModel;
import io.qfc.format.schema.Grouping;
import io.qfc.format.schema.SketchAlgorithm;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.function.ObjIntConsumer;

import static io.airlift.slice.Slices.utf8Slice;
import static org.assertj.core.api.Assertions.assertThat;

public final class TestingSummaries
{
    private static final int PARTS = 24;

    private TestingSummaries() {}

    /// A small type of every kind.
    public static List<FieldDataType.State> everyKind()
    {
        return List.of(
                new ExactAggregate(ExactKind.COUNT),
                new ExactAggregate(ExactKind.SUM),
                new ExactAggregate(ExactKind.SUM, DataType.Primitive.INT64),
                new ExactAggregate(ExactKind.SUM, new DataType.Decimal(38, 2)),
                new ExactAggregate(ExactKind.MIN, DataType.Utf8.UNBOUNDED),
                new ExactAggregate(ExactKind.MAX, DataType.Primitive.DATE),
                new ExactAggregate(ExactKind.INCREASE),
                new ExactAggregate(ExactKind.RATE),
                new ExactAggregate(ExactKind.INSTANT_RATE),
                new Sketch(new SketchAlgorithm.Kll(8)),
                new Sketch(new SketchAlgorithm.DdSketch(0.1)),
                new Sketch(new SketchAlgorithm.Hll(8)),
                new Sketch(new SketchAlgorithm.Theta(16)),
                new Sketch(new SketchAlgorithm.Kmv(8)),
                new Sketch(new SketchAlgorithm.CountMin(8, 2)),
                new Sketch(new SketchAlgorithm.CountSketch(8, 3)),
                new Sketch(new SketchAlgorithm.CountMinWithHeap(8, 2, 3)),
                new Sketch(new SketchAlgorithm.CountSketchWithHeap(8, 3, 3)),
                new Sketch(new SketchAlgorithm.UnivMon(2, 3, 4, 3)),
                new Sketch(new SketchAlgorithm.CountMin(4, 2), new Grouping.Shared(2, 3)),
                new Sketch(new SketchAlgorithm.CountSketch(4, 2), new Grouping.Shared(2, 3)),
                new Sketch(new SketchAlgorithm.Kll(8), new Grouping.Shared(1, 2)),
                new FieldDataType.Sample(4, DataType.Utf8.UNBOUNDED),
                new FieldDataType.Wavelet(8, 1024),
                StatisticalModel.NORMAL,
                StatisticalModel.LOG_NORMAL,
                StatisticalModel.EXPONENTIAL);
    }

    /// A summary of rows made from the numbers `from` to `to - 1`, which must lie between 0 and 1023.
    public static Summary filled(FieldDataType.State type, int from, int to)
    {
        Summary summary = new SummaryFactory(type).create();
        for (int row = from; row < to; row++) {
            switch (summary) {
                case Input.Rows input -> input.addRow();
                case Input.Values input -> input.add(valueOf(type, row));
                case Input.Numbers input -> input.add(row + 0.5);
                case Input.CounterSamples input -> input.add(row % 100, row * 1_000_000L);
                case Input.Items input -> input.add(Item.of(row));
                case Input.GroupedItems input -> input.add(Item.of(row % 5), Item.of(row));
                case Input.GroupedNumbers input -> input.add(Item.of(row % 5), row);
                default -> throw new IllegalArgumentException(type + " takes no input");
            }
        }
        return summary;
    }

    static DataType valueTypeOf(FieldDataType.State type)
    {
        return switch (type) {
            case ExactAggregate exact -> exact.valueType();
            case FieldDataType.Sample sample -> sample.itemType();
            default -> DataType.Primitive.INT64;
        };
    }

    static Scalar valueOf(FieldDataType.State type, int row)
    {
        DataType valueType = valueTypeOf(type);
        return switch (valueType.physicalType()) {
            case BINARY -> Scalar.of(utf8Slice("v" + row));
            case WIDE -> new Scalar.Wide(0, row);
            default -> valueType == DataType.Primitive.FLOAT64 ? StateValues.toScalar(row) : Scalar.of(row);
        };
    }

    /// Every readout of a summary made by [#filled].
    public static List<Object> readouts(Summary summary)
    {
        List<Object> answers = new ArrayList<>();
        ask(summary, Readout.Value.class, Readout.Value::value, answers);
        ask(summary, Readout.Quantiles.class, readout -> readout.quantile(0.5), answers);
        ask(summary, Readout.Ranks.class, readout -> readout.rank(5), answers);
        ask(summary, Readout.Cardinality.class, Readout.Cardinality::cardinality, answers);
        ask(summary, Readout.Frequencies.class, readout -> readout.frequency(Item.of(1)), answers);
        ask(summary, Readout.TopItems.class, Readout.TopItems::topItems, answers);
        ask(summary, Readout.Moments.class, readout -> List.of(readout.l2(), readout.entropy()), answers);
        ask(summary, Readout.GroupFrequencies.class, readout -> readout.frequency(Item.of(1), Item.of(1)), answers);
        ask(summary, Readout.GroupRanks.class, readout -> readout.of(Item.of(1)).quantile(0.5), answers);
        ask(summary, Readout.Sample.class, Readout.Sample::sample, answers);
        ask(summary, Readout.RangeCounts.class, readout -> readout.rangeCount(3, 40), answers);
        ask(summary, Readout.Parameters.class, Readout.Parameters::parameters, answers);
        return answers;
    }

    /// Reads out, merges and stores state that was parsed from arbitrary bytes. It may be refused only as valid state can be.
    public static void use(SummaryFactory factory, Summary summary, Summary other)
    {
        try {
            readouts(summary);
            summary.merge(other);
            readouts(factory.read(summary.toBytes()));
        }
        catch (IllegalArgumentException | ArithmeticException e) {
            assertThat(e).hasMessageFindingMatch("hash seeds|items cannot|overlap|overflow|fit|at most");
        }
    }

    private static <R> void ask(Summary summary, Class<R> readout, Function<R, Object> question, List<Object> answers)
    {
        if (readout.isInstance(summary)) {
            answers.add(question.apply(readout.cast(summary)));
        }
    }

    /// Builds state from runs of rows, stores each, and merges them in a shuffled order into a state that is stored again.
    static <I> Summary rollUp(FieldDataType.State type, long seed, int rows, Class<I> input, ObjIntConsumer<I> addRow)
    {
        SummaryFactory factory = new SummaryFactory(type);
        List<Slice> stored = new ArrayList<>();
        for (int part = 0; part < PARTS; part++) {
            Summary summary = factory.create(seed);
            for (int row = rows * part / PARTS; row < rows * (part + 1) / PARTS; row++) {
                addRow.accept(input.cast(summary), row);
            }
            stored.add(summary.toBytes());
        }
        Collections.shuffle(stored, new Random(seed));
        Summary merged = factory.create(seed);
        stored.forEach(bytes -> merged.merge(factory.read(bytes)));
        return factory.read(merged.toBytes());
    }

    /// Numbers from 1 to `distinct`, each about as frequent as the inverse of its size.
    static int[] zipf(long seed, int rows, int distinct)
    {
        return new Random(seed).doubles(rows).mapToInt(uniform -> (int) Math.pow(distinct + 1, uniform)).toArray();
    }
}
