package io.qfc.format.summary;

import com.google.common.collect.Lists;
import io.airlift.slice.Slice;
import io.airlift.slice.Slices;
import io.qfc.format.array.ColumnArray;
import io.qfc.format.array.ColumnArrays;
import io.qfc.format.array.FlatArray;
import io.qfc.format.array.IntArray;
import io.qfc.format.array.IntegerArray;
import io.qfc.format.array.ListArray;
import io.qfc.format.array.LongArray;
import io.qfc.format.array.RecordBatch;
import io.qfc.format.array.Scalar;
import io.qfc.format.array.StructArray;
import io.qfc.format.array.ValueHash;
import io.qfc.format.array.WideArray;
import io.qfc.format.compute.aggregate.Aggregate;
import io.qfc.format.compute.aggregate.AggregateFunction;
import io.qfc.format.compute.aggregate.Aggregation;
import io.qfc.format.compute.aggregate.GroupTable;
import io.qfc.format.compute.aggregate.MinMax;
import io.qfc.format.compute.aggregate.Sum;
import io.qfc.format.schema.DataType;
import io.qfc.format.schema.ExactKind;
import io.qfc.format.schema.FieldDataType;
import io.qfc.format.schema.Member;
import io.qfc.format.schema.PhysicalType;
import io.qfc.format.schema.SketchAlgorithm;
import io.qfc.format.statistics.ColumnStatistics;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

import static io.airlift.slice.Slices.utf8Slice;
import static io.qfc.format.schema.DataType.Primitive.FLOAT64;
import static io.qfc.format.schema.DataType.Primitive.INT32;
import static io.qfc.format.schema.DataType.Primitive.INT64;
import static io.qfc.format.summary.TestingSummaries.filled;
import static io.qfc.format.summary.TestingSummaries.readouts;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.fail;
import static org.assertj.core.api.Assertions.within;

/// Compares summaries that are built by a [GroupTable] with those that are given the same rows one at a time.
final class TestSummaryAggregates
{
    private static final String EVERY_KIND = "io.qfc.format.summary.TestingSummaries#everyKind";
    /// No sketch has to sample so few rows, so its answers do not depend on how the rows were divided.
    private static final int GROUP_ROWS = 4;
    private static final int GROUPS = 3;
    private static final DataType TIMESTAMP = new DataType.Timestamp(6, false);
    private static final ItemLabels LABELS = (_, values, row) -> utf8Slice(Long.toString(((IntegerArray) values.flatten()).get(row)));

    @ParameterizedTest
    @MethodSource(EVERY_KIND)
    void testBuildingInParts(FieldDataType.State type)
    {
        Aggregation aggregation = byFirstColumn(build(type));
        RecordBatch input = withKeys(arguments(type, GROUPS * GROUP_ROWS), row -> row / GROUP_ROWS);
        GroupTable merged = new GroupTable(aggregation);
        for (int first = 0; first < input.rowCount(); first += 3) {
            GroupTable part = new GroupTable(aggregation);
            part.add(input.slice(first, 3));
            merged.mergeState(aggregation, part.exportState());
        }

        ColumnArray results = merged.results().next().column(1);
        assertThat(results.length()).isEqualTo(GROUPS);
        for (int group = 0; group < GROUPS; group++) {
            assertSameAnswers(type, results.scalar(group), filled(type, group * GROUP_ROWS, (group + 1) * GROUP_ROWS).toBytes());
        }
    }

    @ParameterizedTest
    @MethodSource(EVERY_KIND)
    void testMergingStoredStateInParts(FieldDataType.State type)
    {
        SummaryFactory factory = new SummaryFactory(type);
        Aggregation aggregation = byFirstColumn(new SummaryMerge(type));
        Summary expected = factory.create();
        GroupTable merged = new GroupTable(aggregation);
        for (int first = 0; first < GROUP_ROWS; first += 2) {
            Slice left = filled(type, first, first + 1).toBytes();
            Slice right = filled(type, first + 1, first + 2).toBytes();
            expected.merge(factory.read(left));
            expected.merge(factory.read(right));

            FlatArray stored = ColumnArrays.of(PhysicalType.BINARY, Arrays.asList(Scalar.of(left), null, Scalar.of(right), null));
            GroupTable part = new GroupTable(aggregation);
            part.add(withKeys(List.of(stored), row -> row / 3));
            merged.mergeState(aggregation, part.exportState());
        }

        ColumnArray results = merged.results().next().column(1);
        assertSameAnswers(type, results.scalar(0), expected.toBytes());
        assertThat(results.scalar(1)).isNull();
    }

    @ParameterizedTest
    @MethodSource(EVERY_KIND)
    void testNoRowsGiveNull(FieldDataType.State type)
    {
        AggregateFunction function = build(type);
        List<Integer> arguments = IntStream.range(0, function.argumentTypes().size()).boxed().toList();
        GroupTable table = new GroupTable(new Aggregation(function.argumentTypes(), List.of(), List.of(new Aggregate(function, arguments))));
        assertThat(table.results().next().column(0).scalar(0)).isNull();
    }

    @ParameterizedTest
    @MethodSource(EVERY_KIND)
    void testEstimateIsOnTheLargeSide(FieldDataType.State type)
    {
        for (int rows : new int[] {1, 20, 1000}) {
            long actual = filled(type, 0, rows).retainedBytes();
            assertThat(SummarySizes.ofRows(type, rows)).as("%s rows", rows).isGreaterThanOrEqualTo(actual).isLessThan(100.0 * actual);
            assertThat(SummarySizes.ofStates(type, rows)).as("%s states", rows).isFinite().isGreaterThanOrEqualTo(actual);
        }
    }

    @Test
    void testExactSummariesUseThePlainAggregates()
    {
        List<FieldDataType.State> types = List.of(
                new FieldDataType.ExactAggregate(ExactKind.COUNT),
                new FieldDataType.ExactAggregate(ExactKind.SUM, INT64),
                new FieldDataType.ExactAggregate(ExactKind.MAX, INT64));
        List<Aggregate> aggregates = types.stream().map(type -> Aggregate.of(SummaryAggregate.bind(type, List.of(INT64), LABELS).orElseThrow(), 0)).toList();
        Aggregation summaries = new Aggregation(List.of(INT64), List.of(), aggregates);
        Aggregation plain = new Aggregation(List.of(INT64), List.of(), List.of(Aggregate.of(new Sum(INT64), 0), Aggregate.of(MinMax.max(INT64), 0)));
        assertThat(summaries.canMergeStateOf(plain)).isTrue();

        GroupTable table = new GroupTable(summaries);
        ColumnStatistics statistics = ColumnStatistics.of(INT64, new LongArray(LongStream.range(0, 10).toArray(), null));
        table.add(10, _ -> fail("a column was fetched"), _ -> statistics);
        RecordBatch results = table.results().next();
        for (int i = 0; i < types.size(); i++) {
            assertThat(results.column(i).scalar(0)).isEqualTo(Scalar.of(filled(types.get(i), 0, 10).toBytes()));
        }
    }

    /// The expected bodies are worked out from `docs/format/summary-state.md`.
    @Test
    void testStoredSumsKeepTheirBytes()
    {
        FieldDataType.State type = new FieldDataType.ExactAggregate(ExactKind.SUM, INT64);
        SummaryFactory factory = new SummaryFactory(type);
        BigInteger widest = BigInteger.TWO.pow(255);
        for (BigInteger sum : List.of(BigInteger.ZERO, BigInteger.TWO.pow(63), BigInteger.TWO.pow(192).negate(), widest.subtract(BigInteger.ONE), widest.negate())) {
            Slice stored = factory.seal(body -> body.writeBlob(Slices.wrappedBuffer(sum.toByteArray())));
            assertThat(factory.read(stored).toBytes()).as("%s", sum).isEqualTo(stored);
        }

        BigInteger tooLargeForItsType = BigInteger.valueOf(Long.MAX_VALUE).shiftLeft(1);
        Scalar built = buildOne(type, List.of(INT64), new LongArray(new long[] {Long.MAX_VALUE, Long.MAX_VALUE}, null));
        assertThat(built).isEqualTo(Scalar.of(factory.seal(body -> body.writeBlob(Slices.wrappedBuffer(tooLargeForItsType.toByteArray())))));
    }

    @Test
    void testTuplesHashByTheirMembers()
    {
        FieldDataType.State type = new FieldDataType.Sketch(new SketchAlgorithm.CountMin(1024, 2));
        DataType tupleType = new DataType.Struct(List.of(Member.of("a", INT32), Member.of("b", DataType.ListOf.of(INT64))));
        ListArray lists = new ListArray(new int[] {0, 2, 2}, new LongArray(new long[] {8, 0}, new long[] {0b01}), new long[] {0b01});
        StructArray tuples = new StructArray(2, List.of(new IntArray(new int[] {7, 7}, null), lists), null);

        Summary expected = new SummaryFactory(type).create();
        long list = Item.extendTuple(Item.extendTuple(Item.EMPTY_TUPLE, Item.of(8).hash()), ValueHash.NULL);
        for (long second : new long[] {list, ValueHash.NULL}) {
            long hash = Item.extendTuple(Item.extendTuple(Item.EMPTY_TUPLE, Item.of(7).hash()), second);
            ((Input.Items) expected).add(new Item(ItemType.TUPLE, hash, () -> Slices.EMPTY_SLICE));
        }
        assertThat(buildOne(type, List.of(tupleType), tuples)).isEqualTo(Scalar.of(expected.toBytes()));
    }

    @Test
    void testZonedSamplesAreTakenAtTheirInstants()
    {
        FieldDataType.State type = new FieldDataType.ExactAggregate(ExactKind.RATE);
        FlatArray values = ColumnArrays.of(PhysicalType.LONG, List.of(StateValues.toScalar(1), StateValues.toScalar(4)));
        WideArray zoned = new WideArray(new long[] {(-5L << 12) | 7, 250_000_000, (2000L << 12) | 9, 0}, null);
        assertThat(buildOne(type, List.of(FLOAT64, new DataType.Timestamp(6, true)), values, zoned))
                .isEqualTo(buildOne(type, List.of(FLOAT64, TIMESTAMP), values, new LongArray(new long[] {-4750, 2_000_000}, null)));
    }

    @Test
    void testOtherArgumentsAreDeclined()
    {
        FieldDataType.State hll = new FieldDataType.Sketch(new SketchAlgorithm.Hll(8));
        FieldDataType.State money = new FieldDataType.ExactAggregate(ExactKind.SUM, new DataType.Decimal(38, 2));
        assertThat(SummaryAggregate.bind(hll, List.of(new DataType.Opaque("json")), LABELS)).isEmpty();
        assertThat(SummaryAggregate.bind(hll, List.of(INT64, INT64), LABELS)).isEmpty();
        assertThat(SummaryAggregate.bind(new FieldDataType.Sketch(new SketchAlgorithm.Kll(8)), List.of(INT64), LABELS)).isEmpty();
        assertThat(SummaryAggregate.bind(money, List.of(new DataType.Decimal(12, 3)), LABELS)).isEmpty();
        assertThat(SummaryAggregate.bind(money, List.of(new DataType.Decimal(12, 2)), LABELS)).isPresent();
    }

    private static void assertSameAnswers(FieldDataType.State type, @Nullable Scalar actual, Slice expected)
    {
        SummaryFactory factory = new SummaryFactory(type);
        Summary actualSummary = factory.read(((Scalar.Bytes) requireNonNull(actual)).value());
        Summary expectedSummary = factory.read(expected);
        if (actualSummary instanceof Readout.Sample sample) {
            assertThat(sample.sample()).containsExactlyInAnyOrderElementsOf(((Readout.Sample) expectedSummary).sample());
        }
        else if (actualSummary instanceof Readout.Parameters model) {
            // Moments that were merged differ in their last digits
            Map<String, Double> parameters = ((Readout.Parameters) expectedSummary).parameters();
            assertThat(model.parameters()).isNotEmpty().containsOnlyKeys(parameters.keySet());
            parameters.forEach((name, value) -> assertThat(model.parameters().get(name)).isCloseTo(value, within(1e-9)));
        }
        else {
            assertThat(readouts(actualSummary)).isNotEmpty().isEqualTo(readouts(expectedSummary));
        }
    }

    private static Scalar buildOne(FieldDataType.State type, List<DataType> argumentTypes, ColumnArray... arguments)
    {
        GroupTable table = new GroupTable(byFirstColumn(SummaryAggregate.bind(type, argumentTypes, LABELS).orElseThrow()));
        table.add(withKeys(List.of(arguments), _ -> 0));
        return requireNonNull(table.results().next().column(1).scalar(0));
    }

    private static Aggregation byFirstColumn(AggregateFunction function)
    {
        List<DataType> types = Stream.concat(Stream.of(INT64), function.argumentTypes().stream()).toList();
        return new Aggregation(types, List.of(0), List.of(new Aggregate(function, IntStream.range(1, types.size()).boxed().toList())));
    }

    private static RecordBatch withKeys(List<ColumnArray> arguments, IntToLongFunction keyOfRow)
    {
        LongArray keys = new LongArray(IntStream.range(0, arguments.getFirst().length()).mapToLong(keyOfRow).toArray(), null);
        return RecordBatch.of(keys, arguments.toArray(ColumnArray[]::new));
    }

    private static AggregateFunction build(FieldDataType.State type)
    {
        return SummaryAggregate.bind(type, Lists.transform(columns(type), Column::type), LABELS).orElseThrow();
    }

    private static List<ColumnArray> arguments(FieldDataType.State type, int rows)
    {
        return columns(type).stream()
                .<ColumnArray>map(column -> ColumnArrays.of(column.type().physicalType(), IntStream.range(0, rows).mapToObj(column.values()).toList()))
                .toList();
    }

    private record Column(DataType type, IntFunction<Scalar> values) {}

    /// The rows of [TestingSummaries#filled], as columns.
    private static List<Column> columns(FieldDataType.State type)
    {
        Column rowNumbers = new Column(INT64, Scalar::of);
        Column groups = new Column(INT64, row -> Scalar.of(row % 5));
        return switch (new SummaryFactory(type).create()) {
            case Input.Rows _, Input.Items _ -> List.of(rowNumbers);
            case Input.Values _ -> List.of(new Column(TestingSummaries.valueTypeOf(type), row -> TestingSummaries.valueOf(type, row)));
            case Input.Numbers _ -> List.of(new Column(FLOAT64, row -> StateValues.toScalar(row + 0.5)));
            case Input.CounterSamples _ -> List.of(
                    new Column(FLOAT64, row -> StateValues.toScalar(row % 100)),
                    new Column(TIMESTAMP, row -> Scalar.of(row * 1_000_000L)));
            case Input.GroupedItems _ -> List.of(groups, rowNumbers);
            case Input.GroupedNumbers _ -> List.of(groups, new Column(FLOAT64, StateValues::toScalar));
            default -> throw new IllegalArgumentException(type + " takes no input");
        };
    }
}
