package io.qfc.plugin.type;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableMap;
import com.google.common.primitives.Ints;
import io.qfc.format.schema.DataType;
import io.qfc.format.schema.ExactKind;
import io.qfc.format.schema.FieldDataType.ExactAggregate;
import io.qfc.format.schema.FieldDataType.Sample;
import io.qfc.format.schema.FieldDataType.Sketch;
import io.qfc.format.schema.FieldDataType.State;
import io.qfc.format.schema.FieldDataType.StatisticalModel;
import io.qfc.format.schema.FieldDataType.Wavelet;
import io.qfc.format.schema.Grouping;
import io.qfc.format.schema.SketchAlgorithm;
import io.qfc.format.schema.SketchAlgorithm.CountMin;
import io.qfc.format.schema.SketchAlgorithm.CountMinWithHeap;
import io.qfc.format.schema.SketchAlgorithm.CountSketch;
import io.qfc.format.schema.SketchAlgorithm.CountSketchWithHeap;
import io.qfc.format.schema.SketchAlgorithm.DdSketch;
import io.qfc.format.schema.SketchAlgorithm.Hll;
import io.qfc.format.schema.SketchAlgorithm.Kll;
import io.qfc.format.schema.SketchAlgorithm.Kmv;
import io.qfc.format.schema.SketchAlgorithm.Theta;
import io.qfc.format.schema.SketchAlgorithm.UnivMon;
import io.trino.spi.TrinoException;
import io.trino.spi.type.ParametricType;
import io.trino.spi.type.Type;
import io.trino.spi.type.TypeDescriptor;
import io.trino.spi.type.TypeManager;
import io.trino.spi.type.TypeParameter;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Stream;

import static com.google.common.base.Preconditions.checkArgument;
import static io.qfc.format.schema.DataType.Primitive.DATE;
import static io.qfc.format.schema.DataType.Primitive.FLOAT64;
import static io.qfc.format.schema.DataType.Primitive.INT64;
import static io.trino.spi.StandardErrorCode.INVALID_ARGUMENTS;

/// A kind of summary state under its SQL name. Trino's type parameters must be all integers,
/// so the type of a summary's values is part of the name, and DDSketch's alpha is in parts per million.
public final class StateKind
        implements ParametricType
{
    private static final double MILLION = 1_000_000;
    private static final int DECIMAL_PRECISION = 38;

    public static final List<StateKind> ALL = ImmutableList.<StateKind>builder()
            .add(fixed("exact_count", new ExactAggregate(ExactKind.COUNT)))
            .add(fixed("exact_sum_bigint", new ExactAggregate(ExactKind.SUM, INT64)))
            .add(fixed("exact_sum_double", new ExactAggregate(ExactKind.SUM)))
            .add(exactDecimal("exact_sum", ExactKind.SUM))
            .addAll(extremes("exact_min", ExactKind.MIN))
            .addAll(extremes("exact_max", ExactKind.MAX))
            .add(fixed("exact_increase", new ExactAggregate(ExactKind.INCREASE)))
            .add(fixed("exact_rate", new ExactAggregate(ExactKind.RATE)))
            .add(fixed("exact_irate", new ExactAggregate(ExactKind.INSTANT_RATE)))
            .add(sketch("kll", ImmutableMap.of("k", 200), p -> new Kll(p[0])))
            .add(sketch("ddsketch", ImmutableMap.of("alpha_ppm", 10_000), p -> ddSketch(p[0])))
            .add(sketch("hll", ImmutableMap.of("precision", 12), p -> new Hll(p[0])))
            .add(sketch("theta", ImmutableMap.of("k", 4096), p -> new Theta(p[0])))
            .add(sketch("kmv", ImmutableMap.of("k", 1024), p -> new Kmv(p[0])))
            .add(sketch("cms", ImmutableMap.of("width", 2048, "depth", 5), p -> new CountMin(p[0], p[1])))
            .add(sketch("count_sketch", ImmutableMap.of("width", 2048, "depth", 5), p -> new CountSketch(p[0], p[1])))
            .add(sketch("cms_heap", ImmutableMap.of("width", 2048, "depth", 5, "heap_size", 20), p -> new CountMinWithHeap(p[0], p[1], p[2])))
            .add(sketch("count_sketch_heap", ImmutableMap.of("width", 2048, "depth", 5, "heap_size", 20), p -> new CountSketchWithHeap(p[0], p[1], p[2])))
            .add(sketch("univmon", ImmutableMap.of("heap_size", 256, "rows", 5, "columns", 2048, "layers", 12), p -> new UnivMon(p[0], p[1], p[2], p[3])))
            .add(hydra("hydra_cms", CountMin::new))
            .add(hydra("hydra_count_sketch", CountSketch::new))
            .add(new StateKind("hydra_kll", ImmutableMap.of("k", 200, "shared_buckets", 256), p -> new Sketch(new Kll(p[0]), new Grouping.Shared(1, p[1]))))
            .addAll(valueTypes().entrySet().stream()
                    .map(value -> new StateKind("reservoir_" + value.getKey(), ImmutableMap.of("size", 500), p -> new Sample(p[0], value.getValue())))
                    .toList())
            .add(new StateKind("haar", ImmutableMap.of("coefficients", 64, "domain", 1024), p -> new Wavelet(p[0], p[1])))
            .add(fixed("model_normal", StatisticalModel.NORMAL))
            .add(fixed("model_lognormal", StatisticalModel.LOG_NORMAL))
            .add(fixed("model_exponential", StatisticalModel.EXPONENTIAL))
            .build();

    private final String name;
    /// The parameters in order, each with a typical value.
    private final ImmutableMap<String, Integer> parameters;
    private final Function<int[], State> constructor;

    private StateKind(String name, ImmutableMap<String, Integer> parameters, Function<int[], State> constructor)
    {
        this.name = name;
        this.parameters = parameters;
        this.constructor = constructor;
    }

    @Override
    public String getName()
    {
        return name;
    }

    public List<String> parameterNames()
    {
        return parameters.keySet().asList();
    }

    /// The kind as function signatures name it, such as `cms(width, depth)`.
    public String signature()
    {
        return StateType.render(name, parameterNames());
    }

    /// The type of this kind with typical parameters.
    public StateType example()
    {
        return create(parameters.values().asList());
    }

    /// Trino would report an `IllegalArgumentException` as an unknown type, without the reason.
    @Override
    public Type createType(TypeManager typeManager, List<TypeParameter> arguments)
    {
        List<Integer> values = arguments.stream()
                .filter(TypeParameter.Numeric.class::isInstance)
                .map(argument -> Ints.saturatedCast(((TypeParameter.Numeric) argument).value()))
                .toList();
        if (values.size() != arguments.size() || values.size() != parameters.size()) {
            throw new TrinoException(INVALID_ARGUMENTS, "Type %s takes integer parameters: %s, such as %s".formatted(name, signature(), example()));
        }
        try {
            return create(values);
        }
        catch (IllegalArgumentException e) {
            throw new TrinoException(INVALID_ARGUMENTS, "Invalid type %s: %s".formatted(new TypeDescriptor(name, arguments), e.getMessage()), e);
        }
    }

    private StateType create(List<Integer> values)
    {
        return new StateType(name, values, constructor.apply(Ints.toArray(values)));
    }

    /// Empty if SQL has no name for exactly this state.
    public static Optional<StateType> typeOf(State state)
    {
        List<Integer> values = parametersOf(state);
        return ALL.stream().flatMap(kind -> kind.tryCreate(values).stream()).filter(type -> type.state().equals(state)).findFirst();
    }

    Optional<StateType> tryCreate(List<Integer> values)
    {
        try {
            return values.size() == parameters.size() ? Optional.of(create(values)) : Optional.empty();
        }
        catch (IllegalArgumentException _) {
            return Optional.empty();
        }
    }

    private static List<Integer> parametersOf(State state)
    {
        return switch (state) {
            case ExactAggregate exact -> exact.valueType() instanceof DataType.Decimal decimal ? List.of(decimal.scale()) : List.of();
            case Sketch(Kll(int k), Grouping.Shared grid) -> List.of(k, grid.columns());
            case Sketch(SketchAlgorithm algorithm, Grouping.Shared grid) -> ImmutableList.<Integer>builder().addAll(parametersOf(algorithm)).add(grid.rows(), grid.columns()).build();
            case Sketch sketch -> parametersOf(sketch.algorithm());
            case Sample sample -> List.of(sample.size());
            case Wavelet(int coefficients, int domain) -> List.of(coefficients, domain);
            case StatisticalModel _ -> List.of();
        };
    }

    private static List<Integer> parametersOf(SketchAlgorithm algorithm)
    {
        return switch (algorithm) {
            case Kll(int k) -> List.of(k);
            case DdSketch(double alpha) -> List.of((int) Math.round(alpha * MILLION));
            case Hll(int precision) -> List.of(precision);
            case Theta(int k) -> List.of(k);
            case Kmv(int k) -> List.of(k);
            case CountMin(int width, int depth) -> List.of(width, depth);
            case CountSketch(int width, int depth) -> List.of(width, depth);
            case CountMinWithHeap(int width, int depth, int heapSize) -> List.of(width, depth, heapSize);
            case CountSketchWithHeap(int width, int depth, int heapSize) -> List.of(width, depth, heapSize);
            case UnivMon(int heapSize, int rows, int columns, int layers) -> List.of(heapSize, rows, columns, layers);
        };
    }

    private static Map<String, DataType> valueTypes()
    {
        return ImmutableMap.of("bigint", INT64, "double", FLOAT64, "varchar", DataType.Utf8.UNBOUNDED, "date", DATE, "timestamp", new DataType.Timestamp(6, false));
    }

    private static StateKind fixed(String name, State state)
    {
        return new StateKind(name, ImmutableMap.of(), _ -> state);
    }

    private static StateKind exactDecimal(String prefix, ExactKind kind)
    {
        return new StateKind(prefix + "_decimal", ImmutableMap.of("scale", 2), p -> new ExactAggregate(kind, new DataType.Decimal(DECIMAL_PRECISION, p[0])));
    }

    private static List<StateKind> extremes(String prefix, ExactKind kind)
    {
        return Stream.concat(
                        valueTypes().entrySet().stream().map(value -> fixed(prefix + "_" + value.getKey(), new ExactAggregate(kind, value.getValue()))),
                        Stream.of(exactDecimal(prefix, kind)))
                .toList();
    }

    private static StateKind sketch(String name, ImmutableMap<String, Integer> parameters, Function<int[], SketchAlgorithm> algorithm)
    {
        return new StateKind(name, parameters, algorithm.andThen(Sketch::new));
    }

    private static StateKind hydra(String name, BiFunction<Integer, Integer, SketchAlgorithm> algorithm)
    {
        return new StateKind(
                name,
                ImmutableMap.of("width", 512, "depth", 3, "shared_rows", 3, "shared_columns", 64),
                p -> new Sketch(algorithm.apply(p[0], p[1]), new Grouping.Shared(p[2], p[3])));
    }

    private static DdSketch ddSketch(int partsPerMillion)
    {
        checkArgument(partsPerMillion >= 100 && partsPerMillion <= 500_000, "ddsketch alpha must be from 100 to 500000 parts per million, but is %s", partsPerMillion);
        return new DdSketch(partsPerMillion / MILLION);
    }
}
