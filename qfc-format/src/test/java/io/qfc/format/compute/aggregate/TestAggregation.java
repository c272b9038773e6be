package io.qfc.format.compute.aggregate;

import io.airlift.slice.Slices;
import io.qfc.format.array.ColumnArray;
import io.qfc.format.array.ColumnArrays;
import io.qfc.format.array.ConstantArray;
import io.qfc.format.array.DictionaryArray;
import io.qfc.format.array.FlatArray;
import io.qfc.format.array.LongArray;
import io.qfc.format.array.RecordBatch;
import io.qfc.format.array.Scalar;
import io.qfc.format.array.ValueOrder;
import io.qfc.format.schema.DataType;
import io.qfc.format.schema.PhysicalType;
import io.qfc.format.statistics.ColumnStatistics;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Random;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

import static io.qfc.format.compute.aggregate.TestAggregation.Kind.AVERAGE;
import static io.qfc.format.compute.aggregate.TestAggregation.Kind.COUNT;
import static io.qfc.format.compute.aggregate.TestAggregation.Kind.COUNT_DISTINCT;
import static io.qfc.format.compute.aggregate.TestAggregation.Kind.MAX;
import static io.qfc.format.compute.aggregate.TestAggregation.Kind.MIN;
import static io.qfc.format.compute.aggregate.TestAggregation.Kind.SUM;
import static io.qfc.format.schema.DataType.Primitive.FLOAT32;
import static io.qfc.format.schema.DataType.Primitive.FLOAT64;
import static io.qfc.format.schema.DataType.Primitive.INT32;
import static io.qfc.format.schema.DataType.Primitive.INT64;
import static io.qfc.format.schema.DataType.Primitive.INT8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.fail;

final class TestAggregation
{
    private static final DataType WIDE_DECIMAL = new DataType.Decimal(38, 0);
    private static final List<DataType> TYPES = List.of(
            INT8,
            INT32,
            INT64,
            FLOAT32,
            FLOAT64,
            new DataType.Decimal(18, 2),
            WIDE_DECIMAL,
            DataType.Utf8.UNBOUNDED,
            new DataType.Timestamp(3, true),
            new DataType.Timestamp(9, true));

    /// The functions for which this test has an implementation of its own to compare with.
    enum Kind
    {
        COUNT,
        COUNT_DISTINCT,
        SUM,
        AVERAGE,
        MIN,
        MAX;

        Optional<AggregateFunction> bind(DataType type)
        {
            List<DataType> argumentTypes = List.of(type);
            return switch (this) {
                case COUNT -> Count.bind(argumentTypes);
                case COUNT_DISTINCT -> CountDistinct.bind(argumentTypes);
                case SUM -> Sum.bind(argumentTypes);
                case AVERAGE -> Average.bind(argumentTypes);
                case MIN -> MinMax.bindMin(argumentTypes);
                case MAX -> MinMax.bindMax(argumentTypes);
            };
        }

        Aggregate of(DataType type, int input)
        {
            return Aggregate.of(bind(type).orElseThrow(), input);
        }

        static Kind of(AggregateFunction function)
        {
            Optional<AggregateFunction> wanted = Optional.of(function);
            return Stream.of(values()).filter(kind -> kind.bind(function.argumentTypes().getFirst()).equals(wanted)).findFirst().orElseThrow();
        }
    }

    @Test
    void testAgreesWithSortingTheRows()
    {
        for (int seed = 0; seed < 250; seed++) {
            Random random = new Random(seed);
            List<DataType> types = Stream.generate(() -> TYPES.get(random.nextInt(TYPES.size()))).limit(4).toList();
            List<Aggregate> aggregates = new ArrayList<>();
            for (int i = random.nextInt(5); i > 0; i--) {
                Kind kind = Kind.values()[random.nextInt(Kind.values().length)];
                int input = random.nextInt(types.size());
                boolean mayOverflow = kind == SUM && (types.get(input) == INT64 || types.get(input).equals(WIDE_DECIMAL));
                aggregates.add(kind.bind(types.get(input)).isEmpty() || mayOverflow ? Aggregate.COUNT_ROWS : kind.of(types.get(input), input));
            }
            Aggregation aggregation = new Aggregation(types, IntStream.range(0, random.nextInt(4)).boxed().toList(), aggregates);
            List<List<FlatArray>> pools = types.stream().map(type -> List.of(pool(type, random), pool(type, random))).toList();
            List<RecordBatch> batches = IntStream.range(0, random.nextInt(7))
                    .mapToObj(_ -> random.nextInt(150))
                    .map(rows -> new RecordBatch(rows, pools.stream().map(pool -> draw(pool.get(random.nextInt(2)), rows, random)).toList()))
                    .toList();

            List<List<@Nullable Scalar>> actual = run(aggregation, batches, 1 + random.nextInt(3), random.nextBoolean() ? 0 : Long.MAX_VALUE).rows();
            List<DataType> resultTypes = Stream.concat(aggregation.keyTypes().stream(), aggregates.stream().map(aggregate -> aggregate.function().resultType())).toList();
            assertThat(actual).as("seed %s: %s", seed, aggregation)
                    .usingElementComparator(rowOrder(resultTypes))
                    .containsExactlyInAnyOrderElementsOf(expected(aggregation, batches));
        }
    }

    @Test
    void testOnlyTheTotalHasToFit()
    {
        assertThat(aggregate(SUM, INT64, Scalar.of(Long.MAX_VALUE), Scalar.of(Long.MAX_VALUE), Scalar.of(Long.MIN_VALUE), Scalar.of(1))).isEqualTo(Scalar.of(Long.MAX_VALUE));
        assertThat(aggregate(SUM, INT64, Scalar.of(-Long.MAX_VALUE), Scalar.of(-1))).isEqualTo(Scalar.of(Long.MIN_VALUE));
        assertThatThrownBy(() -> aggregate(SUM, INT64, Scalar.of(Long.MAX_VALUE), Scalar.of(1)))
                .isInstanceOf(SumOverflowException.class)
                .hasMessage("the sum 9223372036854775808 does not fit 64 bits");

        BigInteger largest = BigInteger.TEN.pow(38).subtract(BigInteger.ONE);
        assertThat(aggregate(SUM, WIDE_DECIMAL, wide(largest), wide(largest), wide(largest.negate()))).isEqualTo(wide(largest));
        assertThat(aggregate(AVERAGE, WIDE_DECIMAL, wide(largest), wide(largest), wide(largest), wide(largest))).isEqualTo(wide(largest));
        assertThatThrownBy(() -> aggregate(SUM, WIDE_DECIMAL, wide(largest), wide(BigInteger.ONE))).isInstanceOf(SumOverflowException.class);
    }

    @Test
    void testExactStatisticsSpareTheColumns()
    {
        Aggregation aggregation = new Aggregation(List.of(INT64, INT64), List.of(0), Stream.of(COUNT, SUM, MIN, MAX).map(kind -> kind.of(INT64, 1)).toList());
        List<ColumnStatistics> statistics = List.of(ColumnStatistics.constant(INT64, Scalar.of(7), 3), ColumnStatistics.of(INT64, new LongArray(new long[] {4, 0, 9}, new long[] {0b101})));
        MultiPassAggregation passes = new MultiPassAggregation(aggregation);
        GroupTable table = passes.newTable();
        table.add(3, _ -> fail("a column was fetched"), statistics::get);
        table.add(3, statistics::get);
        assertThat(rows(passes.complete(List.of(table)).next())).containsExactly(LongStream.of(7, 4, 26, 4, 9).<@Nullable Scalar>mapToObj(Scalar::of).toList());
        assertThat(aggregation.isAnsweredBy(column -> statistics.get(column).subset(2))).isFalse();
    }

    @Test
    void testManyGroupsStayWithinTheBudget()
    {
        int groups = 300_000;
        long budget = 2 << 20;
        for (long stride : new long[] {1, -3, 1_000_000_007}) {
            List<RecordBatch> batches = IntStream.range(0, 2 * groups / 5000)
                    .mapToObj(batch -> RecordBatch.of(new LongArray(LongStream.range(batch * 5000L, (batch + 1) * 5000L).map(row -> row % groups * stride).toArray(), null)))
                    .toList();
            Outcome grouped = run(new Aggregation(List.of(INT64), List.of(0), List.of(Aggregate.COUNT_ROWS)), batches, 1, budget);
            assertThat(grouped.rows().size()).isEqualTo(groups);
            assertThat(grouped.rows().stream().map(List::getLast).distinct()).containsExactly(Scalar.of(2));
            assertThat(grouped.peakBytes()).isLessThan(3 * budget);

            Outcome distinct = run(new Aggregation(List.of(INT64), List.of(), List.of(Aggregate.COUNT_ROWS, COUNT_DISTINCT.of(INT64, 0))), batches, 1, budget);
            assertThat(distinct.rows()).containsExactly(List.of(Scalar.of(2 * groups), Scalar.of(groups)));
            assertThat(distinct.peakBytes()).isLessThan(3 * budget);
        }
    }

    @Test
    void testFewKeysInAWideRangeTakeLittleMemory()
    {
        Aggregation aggregation = new Aggregation(List.of(INT64), List.of(0), List.of());
        RecordBatch batch = RecordBatch.of(new LongArray(LongStream.range(0, 8000).map(row -> row % 1000 * 100).toArray(), null));
        assertThat(run(aggregation, List.of(batch), 1, Long.MAX_VALUE).peakBytes()).isLessThan(32 << 10);
    }

    private record Outcome(List<List<@Nullable Scalar>> rows, long peakBytes) {}

    /// Deals the batches out among tables, every other one with its statistics.
    private static Outcome run(Aggregation aggregation, List<RecordBatch> batches, int threads, long budget)
    {
        List<List<@Nullable Scalar>> rows = new ArrayList<>();
        long peakBytes = 0;
        MultiPassAggregation passes = new MultiPassAggregation(aggregation);
        while (!passes.isFinished()) {
            List<GroupTable> tables = Stream.generate(passes::newTable).limit(threads).toList();
            boolean overflowed = false;
            for (int i = 0; i < batches.size() && !overflowed; i++) {
                RecordBatch batch = batches.get(i);
                GroupTable table = tables.get(i % threads);
                if (i % 2 == 0) {
                    table.add(batch.rowCount(), batch::column, _ -> ColumnStatistics.unknown(batch.rowCount()));
                }
                else {
                    table.add(batch.rowCount(), batch::column, column -> ColumnStatistics.of(aggregation.inputTypes().get(column), batch.column(column)));
                }
                peakBytes = Math.max(peakBytes, table.retainedBytes());
                overflowed = table.retainedBytes() > budget && MultiPassAggregation.isDivisible(table);
                if (overflowed) {
                    passes.divide(tables, (i + 1.0) / batches.size());
                }
            }
            if (!overflowed) {
                passes.complete(tables).forEachRemaining(batch -> rows.addAll(rows(batch)));
            }
        }
        return new Outcome(rows, peakBytes);
    }

    private static @Nullable Scalar aggregate(Kind kind, DataType type, Scalar... values)
    {
        Aggregation aggregation = new Aggregation(List.of(type), List.of(), List.of(kind.of(type, 0)));
        return run(aggregation, List.of(RecordBatch.of(ColumnArrays.of(type.physicalType(), List.of(values)))), 1, Long.MAX_VALUE).rows().getFirst().getFirst();
    }

    private static List<List<@Nullable Scalar>> expected(Aggregation aggregation, List<RecordBatch> batches)
    {
        Map<List<@Nullable Scalar>, List<List<@Nullable Scalar>>> groups = new TreeMap<>(rowOrder(aggregation.keyTypes()));
        if (aggregation.keys().isEmpty()) {
            groups.put(List.of(), new ArrayList<>());
        }
        batches.forEach(batch -> rows(batch).forEach(row -> groups.computeIfAbsent(row.subList(0, aggregation.keys().size()), _ -> new ArrayList<>()).add(row)));
        List<List<@Nullable Scalar>> results = new ArrayList<>();
        groups.forEach((key, rows) -> {
            List<@Nullable Scalar> result = new ArrayList<>(key);
            for (Aggregate aggregate : aggregation.aggregates()) {
                int input = aggregate.arguments().isEmpty() ? 0 : aggregate.arguments().getFirst();
                List<Scalar> values = rows.stream().map(row -> row.get(input)).filter(Objects::nonNull).toList();
                result.add(aggregate.arguments().isEmpty() ? Scalar.of(rows.size()) : expected(Kind.of(aggregate.function()), aggregation.inputTypes().get(input), values));
            }
            results.add(result);
        });
        return results;
    }

    private static @Nullable Scalar expected(Kind kind, DataType type, List<Scalar> values)
    {
        ValueOrder order = ValueOrder.of(type).orElseThrow();
        TreeSet<Scalar> sorted = new TreeSet<>(order::compare);
        sorted.addAll(values);
        if (values.isEmpty() && kind != COUNT && kind != COUNT_DISTINCT) {
            return null;
        }
        return switch (kind) {
            case COUNT -> Scalar.of(values.size());
            case COUNT_DISTINCT -> Scalar.of(sorted.size());
            case MIN -> sorted.first();
            case MAX -> sorted.reversed().stream().filter(value -> !order.isNaN(value)).findFirst().orElse(sorted.first());
            case SUM, AVERAGE -> quotient(kind, type, values, kind == SUM ? 1 : values.size());
        };
    }

    private static Scalar quotient(Kind kind, DataType type, List<Scalar> values, int divisor)
    {
        if (type == FLOAT32 || type == FLOAT64) {
            double sum = values.stream().mapToLong(value -> ((Scalar.Narrow) value).value())
                    .mapToDouble(bits -> type == FLOAT32 ? Float.intBitsToFloat((int) bits) : Double.longBitsToDouble(bits))
                    .reduce(0, Double::sum);
            return floating(type, sum / divisor);
        }
        BigInteger sum = values.stream().map(value -> value instanceof Scalar.Wide wide ? wide.toBigInteger() : BigInteger.valueOf(((Scalar.Narrow) value).value())).reduce(BigInteger.ZERO, BigInteger::add);
        DataType resultType = kind.bind(type).orElseThrow().resultType();
        if (resultType == FLOAT64) {
            return floating(FLOAT64, sum.doubleValue() / divisor);
        }
        BigInteger result = new BigDecimal(sum).divide(BigDecimal.valueOf(divisor), RoundingMode.HALF_UP).toBigIntegerExact();
        return resultType.physicalType() == PhysicalType.WIDE ? wide(result) : Scalar.of(result.longValueExact());
    }

    private static Comparator<List<@Nullable Scalar>> rowOrder(List<DataType> types)
    {
        List<Comparator<@Nullable Scalar>> orders = types.stream().map(type -> Comparator.<@Nullable Scalar>nullsFirst(ValueOrder.of(type).orElseThrow()::compare)).toList();
        return (left, right) -> IntStream.range(0, types.size()).map(column -> orders.get(column).compare(left.get(column), right.get(column))).filter(sign -> sign != 0).findFirst().orElse(0);
    }

    private static List<List<@Nullable Scalar>> rows(RecordBatch batch)
    {
        return IntStream.range(0, batch.rowCount()).mapToObj(row -> batch.columns().stream().<@Nullable Scalar>map(column -> column.scalar(row)).toList()).toList();
    }

    private static ColumnArray draw(FlatArray pool, int rows, Random random)
    {
        DictionaryArray coded = new DictionaryArray(random.ints(rows, 0, pool.length()).toArray(), pool);
        return switch (random.nextInt(5)) {
            case 0 -> new ConstantArray(pool.slice(random.nextInt(pool.length()), 1), rows);
            case 1, 2 -> coded;
            default -> coded.flatten();
        };
    }

    private static FlatArray pool(DataType type, Random random)
    {
        boolean nulls = random.nextBoolean();
        boolean extreme = random.nextBoolean();
        int size = 1 + random.nextInt(random.nextBoolean() ? 4 : 100);
        return ColumnArrays.of(type.physicalType(), IntStream.range(0, size).<@Nullable Scalar>mapToObj(_ -> nulls && random.nextInt(4) == 0 ? null : value(type, extreme && random.nextInt(3) == 0, random)).toList());
    }

    private static Scalar value(DataType type, boolean extreme, Random random)
    {
        int small = random.nextInt(-40, 40);
        return switch (type) {
            case INT64 -> Scalar.of(extreme ? Long.MAX_VALUE + small : small);
            case INT32 -> Scalar.of(extreme ? random.nextInt() : small);
            case FLOAT32, FLOAT64 -> floating(type, extreme ? List.of(Double.NaN, -0.0, 0.0, Double.NEGATIVE_INFINITY).get(small & 3) : small / 4.0);
            case DataType.Decimal decimal when decimal.precision() == 38 -> wide(BigInteger.valueOf(small).shiftLeft(extreme ? 120 : 0).add(BigInteger.valueOf(extreme ? random.nextLong() : 0)));
            case DataType.Decimal _ -> Scalar.of(extreme ? 999_999_999_999_999_999L : small);
            case DataType.Utf8 _ -> Scalar.of(Slices.utf8Slice("é".repeat(extreme ? 200 : 0) + small));
            case DataType.Timestamp timestamp when timestamp.precision() == 9 -> new Scalar.Wide(((long) small << 12) | random.nextInt(3), 1000L * random.nextInt(2));
            case DataType.Timestamp _ -> Scalar.of(((long) small << 12) | random.nextInt(3));
            default -> Scalar.of(small);
        };
    }

    private static Scalar floating(DataType type, double value)
    {
        return Scalar.of(type == FLOAT32 ? Float.floatToRawIntBits((float) value) : Double.doubleToRawLongBits(value));
    }

    private static Scalar wide(BigInteger value)
    {
        return new Scalar.Wide(value.shiftRight(Long.SIZE).longValue(), value.longValue());
    }
}
