package io.qfc.plugin.expression.aggregate;

import com.google.common.collect.Lists;
import com.google.common.reflect.ClassPath;
import io.airlift.stats.QuantileDigest;
import io.airlift.stats.TDigest;
import io.airlift.stats.cardinality.HyperLogLog;
import io.qfc.format.array.ColumnArray;
import io.qfc.format.array.ColumnArrays;
import io.qfc.format.array.RecordBatch;
import io.qfc.format.array.Scalar;
import io.qfc.format.compute.aggregate.Aggregate;
import io.qfc.format.compute.aggregate.AggregateFunction;
import io.qfc.format.compute.aggregate.Aggregation;
import io.qfc.format.compute.aggregate.GroupTable;
import io.qfc.format.schema.DataType;
import io.qfc.format.schema.ExactKind;
import io.qfc.format.schema.FieldDataType;
import io.qfc.format.schema.PhysicalType;
import io.qfc.format.schema.SketchAlgorithm;
import io.qfc.format.summary.Input;
import io.qfc.format.summary.ItemLabels;
import io.qfc.format.summary.Summary;
import io.qfc.format.summary.SummaryAggregate;
import io.qfc.format.summary.SummaryFactory;
import io.qfc.format.summary.SummaryMerge;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

import java.io.IOException;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

import static com.google.common.collect.ImmutableSet.toImmutableSet;
import static io.airlift.slice.Slices.utf8Slice;
import static io.qfc.format.schema.DataType.Primitive.BOOLEAN;
import static io.qfc.format.schema.DataType.Primitive.FLOAT32;
import static io.qfc.format.schema.DataType.Primitive.FLOAT64;
import static io.qfc.format.schema.DataType.Primitive.INT32;
import static io.qfc.format.schema.DataType.Primitive.INT64;
import static io.qfc.format.schema.DataType.Primitive.INT8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.fail;

/// Exports the partial state of every aggregate from several parts of the input, merges it, and expects the answer of the whole.
/// A function is covered as soon as it is registered in [AggregateLibrary], provided that it takes some of [#TYPES].
final class TestPartialState
{
    private static final int ROWS = 400;
    private static final int PARTS = 5;
    private static final List<Integer> KEYS = List.of(0, 1);
    private static final FieldDataType.State EXACT_SUM = new FieldDataType.ExactAggregate(ExactKind.SUM, INT64);
    private static final FieldDataType.State COUNT_MIN = new FieldDataType.Sketch(new SketchAlgorithm.CountMin(16, 2));
    private static final DataType QUANTILE_DIGEST = SketchKind.quantileDigest("bigint").type();
    private static final List<DataType> TYPES = List.of(
            BOOLEAN,
            INT8,
            INT32,
            INT64,
            FLOAT32,
            FLOAT64,
            new DataType.Decimal(18, 2),
            new DataType.Decimal(38, 2),
            DataType.Utf8.UNBOUNDED,
            SketchKind.HYPER_LOG_LOG.type(),
            SketchKind.T_DIGEST.type(),
            QUANTILE_DIGEST);

    @Test
    void testMergedPartsGiveTheAnswerOfTheWhole()
    {
        Random random = new Random(1);
        for (AggregateFunction function : functions()) {
            List<DataType> types = Stream.concat(Stream.of(INT64, DataType.Utf8.UNBOUNDED), function.argumentTypes().stream()).toList();
            List<Aggregate> aggregates = List.of(new Aggregate(function, IntStream.range(KEYS.size(), types.size()).boxed().toList()));
            RecordBatch input = draw(types, random);

            Aggregation source = new Aggregation(types, KEYS, aggregates);
            List<RecordBatch> states = exportParts(source, input, random);
            for (List<Integer> keys : List.of(KEYS, KEYS.reversed(), List.of(1), List.<Integer>of())) {
                Aggregation target = new Aggregation(types, keys, aggregates);
                GroupTable whole = new GroupTable(target);
                whole.add(input);
                GroupTable merged = new GroupTable(target);
                states.forEach(state -> merged.mergeState(source, state));

                assertThat(results(function, merged)).as("%s by %s", function, keys).isNotEmpty().containsExactlyInAnyOrderElementsOf(results(function, whole));
            }
        }
    }

    @Test
    void testNoAggregateIsLeftOut()
            throws IOException
    {
        for (AggregateLibrary.Name name : AggregateLibrary.names()) {
            assertThat(bindings(name)).as("bindings of %s", name).isNotEmpty();
        }

        Set<Class<?>> implementations = ClassPath.from(getClass().getClassLoader()).getAllClasses().stream()
                .filter(type -> type.getName().startsWith("io.qfc.") && !type.getName().contains(".Test"))
                .<Class<?>>map(ClassPath.ClassInfo::load)
                .filter(type -> AggregateFunction.class.isAssignableFrom(type) && !Modifier.isAbstract(type.getModifiers()))
                .collect(toImmutableSet());
        Set<Class<?>> covered = functions().stream().<Class<?>>map(Object::getClass).collect(toImmutableSet());
        assertThat(covered).containsExactlyInAnyOrderElementsOf(implementations);
    }

    /// Of the summaries, these have bytes that do not depend on the order of rows. `TestSummaryAggregates` has every kind.
    private static List<AggregateFunction> functions()
    {
        List<AggregateFunction> functions = new ArrayList<>();
        AggregateLibrary.names().forEach(name -> functions.addAll(bindings(name)));
        ItemLabels noLabels = (_, _, _) -> fail("these summaries keep no labels");
        functions.add(SummaryAggregate.bind(COUNT_MIN, List.of(DataType.Utf8.UNBOUNDED), noLabels).orElseThrow());
        functions.add(SummaryAggregate.bind(EXACT_SUM, List.of(INT64), noLabels).orElseThrow());
        functions.add(new SummaryMerge(EXACT_SUM));
        return functions;
    }

    private static List<AggregateFunction> bindings(AggregateLibrary.Name name)
    {
        List<AggregateFunction> functions = new ArrayList<>();
        for (int arity = 0; arity <= 2; arity++) {
            for (List<DataType> argumentTypes : Lists.cartesianProduct(Collections.nCopies(arity, TYPES))) {
                AggregateLibrary.bind(name.function(), name.distinct(), argumentTypes).ifPresent(functions::add);
            }
        }
        return functions;
    }

    /// Deals the rows out among tables, of which one gets none. Each state is cut in two and one half is flattened, as storing it might do.
    private static List<RecordBatch> exportParts(Aggregation aggregation, RecordBatch input, Random random)
    {
        int[] partOfRow = random.ints(input.rowCount(), 1, PARTS).toArray();
        List<RecordBatch> states = new ArrayList<>();
        for (int part = 0; part < PARTS; part++) {
            int thisPart = part;
            GroupTable table = new GroupTable(aggregation);
            table.add(input.take(IntStream.range(0, input.rowCount()).filter(row -> partOfRow[row] == thisPart).toArray()));
            RecordBatch state = table.exportState();
            int half = state.rowCount() / 2;
            states.add(state.slice(half, state.rowCount() - half));
            states.add(new RecordBatch(half, Lists.transform(state.slice(0, half).columns(), ColumnArray::flatten)));
        }
        return states;
    }

    /// There are so many groups that some have only nulls in one part, and a few in all parts.
    private static RecordBatch draw(List<DataType> types, Random random)
    {
        List<ColumnArray> columns = new ArrayList<>();
        for (DataType type : types) {
            int range = columns.size() < KEYS.size() ? 4 : 40;
            List<@Nullable Scalar> values = new ArrayList<>();
            for (int row = 0; row < ROWS; row++) {
                values.add(random.nextInt(3) == 0 ? null : value(type, random.nextInt(-range, range)));
            }
            columns.add(ColumnArrays.of(type.physicalType(), values));
        }
        if (types.size() == KEYS.size() + 2) {
            // Rows that tie in the second argument get the same first one, so that it does not matter which of them wins.
            ColumnArray second = columns.getLast();
            DataType type = types.get(KEYS.size());
            List<@Nullable Scalar> values = IntStream.range(0, ROWS).map(row -> Objects.hashCode(second.scalar(row)) % 40).mapToObj(number -> number % 3 == 0 ? null : value(type, number)).toList();
            columns.set(KEYS.size(), ColumnArrays.of(type.physicalType(), values));
        }
        return new RecordBatch(ROWS, columns);
    }

    /// Floats are multiples of a quarter, so that their sums are exact in any order.
    private static Scalar value(DataType type, int number)
    {
        return switch (type) {
            case BOOLEAN -> Scalar.of(number > 20 ? 1 : 0);
            case FLOAT32 -> Scalar.of(Float.floatToRawIntBits(number / 4f));
            case FLOAT64 -> Scalar.of(Double.doubleToRawLongBits(number / 4.0));
            case DataType.Decimal decimal when decimal.physicalType() == PhysicalType.WIDE -> new Scalar.Wide(number, number * 0x0123_4567_89AB_CDEFL);
            case DataType.Decimal _ -> Scalar.of(number * 24_000_000_000_000_000L);
            case DataType.Utf8 _ -> Scalar.of(utf8Slice("v" + number));
            case DataType.Opaque _ when type.equals(SketchKind.HYPER_LOG_LOG.type()) -> {
                HyperLogLog sketch = HyperLogLog.newInstance(4096);
                sketch.add(number);
                yield Scalar.of(sketch.serialize());
            }
            case DataType.Opaque _ when type.equals(SketchKind.T_DIGEST.type()) -> {
                TDigest digest = new TDigest();
                digest.add(number);
                yield Scalar.of(digest.serialize());
            }
            case DataType.Opaque _ when type.equals(QUANTILE_DIGEST) -> {
                QuantileDigest digest = new QuantileDigest(0.01);
                digest.add(number);
                yield Scalar.of(digest.serialize());
            }
            case DataType.Opaque _ -> {
                Summary summary = new SummaryFactory(EXACT_SUM).create();
                ((Input.Values) summary).add(Scalar.of(number));
                yield Scalar.of(summary.toBytes());
            }
            default -> Scalar.of(number);
        };
    }

    private static List<List<@Nullable Object>> results(AggregateFunction function, GroupTable table)
    {
        List<List<@Nullable Object>> rows = new ArrayList<>();
        table.results().forEachRemaining(batch -> {
            for (int row = 0; row < batch.rowCount(); row++) {
                List<@Nullable Object> values = new ArrayList<>();
                for (ColumnArray column : batch.columns()) {
                    Scalar value = column.scalar(row);
                    values.add(value != null && values.size() == batch.columns().size() - 1 ? comparable(function, value) : value);
                }
                rows.add(values);
            }
        });
        return rows;
    }

    /// The last digits of a variance and the centroids of a digest depend on the order of rows. Other results are compared by their bits.
    private static Object comparable(AggregateFunction function, Scalar result)
    {
        if (function instanceof PopulationVariance || function instanceof Dispersion) {
            return "%.6f".formatted(Math.log1p(Double.longBitsToDouble(((Scalar.Narrow) result).value())));
        }
        if (function.resultType().equals(SketchKind.T_DIGEST.type())) {
            TDigest digest = TDigest.deserialize(((Scalar.Bytes) result).value());
            return List.of(digest.getCount(), digest.getMin(), digest.getMax());
        }
        if (function.resultType().equals(QUANTILE_DIGEST)) {
            QuantileDigest digest = new QuantileDigest(((Scalar.Bytes) result).value());
            return List.of(digest.getCount(), digest.getMin(), digest.getMax());
        }
        return result;
    }
}
