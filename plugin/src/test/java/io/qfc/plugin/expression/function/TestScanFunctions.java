package io.qfc.plugin.expression.function;

import com.google.common.collect.Lists;
import com.google.common.collect.Streams;
import io.airlift.slice.Slices;
import io.qfc.format.array.ColumnArray;
import io.qfc.format.array.LongArray;
import io.qfc.format.array.Scalar;
import io.qfc.format.array.ValueOrder;
import io.qfc.format.schema.DataType;
import io.qfc.format.statistics.ColumnStatistics;
import io.qfc.plugin.plan.ScanExpression;
import io.qfc.plugin.type.BlockArrays;
import io.qfc.plugin.type.TypeMapping;
import io.trino.metadata.ResolvedFunction;
import io.trino.metadata.TestingFunctionResolution;
import io.trino.spi.Page;
import io.trino.spi.TrinoException;
import io.trino.spi.connector.ConnectorSession;
import io.trino.spi.function.OperatorType;
import io.trino.spi.type.DateType;
import io.trino.spi.type.DecimalType;
import io.trino.spi.type.DoubleType;
import io.trino.spi.type.Int128;
import io.trino.spi.type.LongTimestamp;
import io.trino.spi.type.LongTimestampWithTimeZone;
import io.trino.spi.type.RealType;
import io.trino.spi.type.TimestampType;
import io.trino.spi.type.TimestampWithTimeZoneType;
import io.trino.spi.type.Type;
import io.trino.spi.type.VarcharType;
import io.trino.sql.InterpretedFunctionInvoker;
import org.junit.jupiter.api.Test;

import java.math.BigInteger;
import java.time.Instant;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

import static io.airlift.slice.Slices.utf8Slice;
import static io.qfc.plugin.TestingLists.concat;
import static io.trino.spi.type.BigintType.BIGINT;
import static io.trino.spi.type.DateTimeEncoding.packDateTimeWithZone;
import static io.trino.spi.type.DateType.DATE;
import static io.trino.spi.type.DecimalType.createDecimalType;
import static io.trino.spi.type.DoubleType.DOUBLE;
import static io.trino.spi.type.IntegerType.INTEGER;
import static io.trino.spi.type.RealType.REAL;
import static io.trino.spi.type.SmallintType.SMALLINT;
import static io.trino.spi.type.TimeZoneKey.getTimeZoneKey;
import static io.trino.spi.type.TimestampType.createTimestampType;
import static io.trino.spi.type.TimestampWithTimeZoneType.createTimestampWithTimeZoneType;
import static io.trino.spi.type.TinyintType.TINYINT;
import static io.trino.spi.type.TypeUtils.writeNativeValue;
import static io.trino.spi.type.VarcharType.VARCHAR;
import static io.trino.sql.analyzer.TypeDescriptorProvider.fromTypes;
import static io.trino.testing.TestingSession.testSessionBuilder;
import static org.assertj.core.api.Assertions.assertThat;

/// Holds each function against the engine's own, on the extremes of its types. Wherever a function claims that it cannot
/// fail, the engine must succeed and give the same bits, within the bounds that the function states.
final class TestScanFunctions
{
    private static final TestingFunctionResolution ENGINE = new TestingFunctionResolution();
    private static final InterpretedFunctionInvoker INVOKER = new InterpretedFunctionInvoker(ENGINE.getPlannerContext().getFunctionManager());

    private static final long DAY_MILLIS = 86_400_000;
    private static final List<String> ZONES = List.of("UTC", "+14:00", "-14:00", "Europe/Berlin", "Pacific/Apia", "America/Sao_Paulo");
    private static final List<String> UNITS = List.of("millisecond", "second", "minute", "hour", "day", "week", "month", "quarter", "year");
    private static final List<String> DATE_FIELDS = List.of("year", "quarter", "month", "week", "week_of_year", "day", "day_of_month", "day_of_week", "dow", "day_of_year", "doy");
    private static final List<Type> TIMESTAMPS = List.of(createTimestampType(3), createTimestampType(6), createTimestampType(12));
    private static final List<Type> ZONED = List.of(createTimestampWithTimeZoneType(3), createTimestampWithTimeZoneType(9));
    private static final List<Type> EXACT = List.of(TINYINT, SMALLINT, INTEGER, BIGINT, createDecimalType(3, 1), createDecimalType(18, 2), createDecimalType(38, 2));

    @Test
    void testTruncation()
    {
        for (Type type : concat(TIMESTAMPS, ZONED, List.of(DATE))) {
            for (String unit : type == DATE ? UNITS.subList(UNITS.indexOf("day"), UNITS.size()) : UNITS) {
                Tally tally = check("date_trunc", text(unit), field(1, type));
                assertThat(tally.proven()).as("%s of %s", unit, type).isGreaterThan(tally.unproven());
            }
        }
        assertThat(check("date_trunc", text("year"), field(1, createTimestampType(6))).engineFailures()).isPositive();
        assertThat(check("date_trunc", text("year"), field(1, createTimestampWithTimeZoneType(3))).engineFailures()).isPositive();
        assertThat(check("date_trunc", text("year"), field(1, DATE)).engineFailures()).isPositive();
    }

    /// The engine fails here with an internal error, but a scan also computes rows that its filter drops.
    @Test
    void testQuarterWhoseFirstMonthEndsInAGap()
    {
        Type type = createTimestampWithTimeZoneType(3);
        ScanFunction quarter = FunctionLibrary.bind(new ScanExpression.Call("date_trunc", type, List.of(text("quarter"), field(1, type)))).orElseThrow().function();
        long berlin = packDateTimeWithZone(Instant.parse("1916-05-31T21:30:00Z").toEpochMilli(), "Europe/Berlin");
        assertThat(quarter.apply(List.of(new LongArray(new long[] {berlin}, null))).scalar(0))
                .isEqualTo(Scalar.of(packDateTimeWithZone(Instant.parse("1916-03-31T23:00:00Z").toEpochMilli(), "Europe/Berlin")));
    }

    @Test
    void testFieldsOfTimes()
    {
        for (Type type : concat(TIMESTAMPS, ZONED, List.of(DATE))) {
            for (String name : concat(DATE_FIELDS, type == DATE ? List.of() : List.of("hour", "minute"))) {
                assertThat(check(name, field(1, type)).unproven()).isZero();
            }
        }
    }

    @Test
    void testCastsOfTimes()
    {
        for (Type type : concat(TIMESTAMPS, ZONED)) {
            assertThat(checkCast(type, DATE).unproven()).isZero();
            assertThat(check("date", field(1, type)).unproven()).isZero();
        }
        assertThat(checkCast(createTimestampType(3), createTimestampType(12)).unproven()).isZero();
        assertThat(checkCast(createTimestampWithTimeZoneType(3), createTimestampWithTimeZoneType(9)).unproven()).isZero();
        for (String zone : ZONES) {
            for (Type type : ZONED) {
                assertThat(check("at_timezone", field(1, type), text(zone)).unproven()).isZero();
            }
            for (int precision : List.of(3, 6)) {
                Type from = createTimestampType(precision);
                Type to = createTimestampWithTimeZoneType(precision);
                ScanExpression.Call call = new ScanExpression.Call(ScanExpression.Call.CAST, to, List.of(field(1, from), text(zone)));
                assertThat(check(call, ENGINE.getCoercion(from, to), zone).engineFailures()).isPositive();
            }
        }
    }

    @Test
    void testExactArithmetic()
    {
        Map<String, OperatorType> operators = Map.of("$add", OperatorType.ADD, "$subtract", OperatorType.SUBTRACT, "$multiply", OperatorType.MULTIPLY);
        for (Type type : EXACT) {
            operators.forEach((name, operator) -> checkOperator(name, operator, type, type));
            checkOperator("$negate", OperatorType.NEGATION, type);
            if (!(type instanceof DecimalType)) {
                assertThat(checkOperator("$divide", OperatorType.DIVIDE, type, type).engineFailures()).isPositive();
                assertThat(checkOperator("$modulo", OperatorType.MODULO, type, type).engineFailures()).isPositive();
            }
        }
    }

    @Test
    void testCastsOfNumbers()
    {
        for (Type from : EXACT) {
            for (Type to : concat(EXACT, List.of(DOUBLE))) {
                boolean dropsDigits = from instanceof DecimalType decimal && to != DOUBLE && !(to instanceof DecimalType target && target.getScale() >= decimal.getScale());
                if (!from.equals(to) && !dropsDigits && !(to == DOUBLE && from.getJavaType() == Int128.class)) {
                    checkCast(from, to);
                }
            }
        }
        assertThat(checkCast(REAL, DOUBLE).unproven()).isZero();
    }

    @Test
    void testDoubleArithmetic()
    {
        for (OperatorType operator : List.of(OperatorType.ADD, OperatorType.SUBTRACT, OperatorType.MULTIPLY, OperatorType.DIVIDE, OperatorType.MODULO)) {
            assertThat(checkOperator("$" + operator.name().toLowerCase(Locale.ROOT), operator, DOUBLE, DOUBLE).unproven()).isZero();
        }
    }

    @Test
    void testLower()
    {
        assertThat(check("lower", field(1, VARCHAR)).unproven()).isZero();
    }

    private static Tally check(String function, ScanExpression... arguments)
    {
        ResolvedFunction resolved = ENGINE.resolveFunction(function, fromTypes(Stream.of(arguments).map(ScanExpression::type).toList()));
        return check(new ScanExpression.Call(function, resolved.signature().getReturnType(), List.of(arguments)), resolved, "UTC");
    }

    private static Tally checkCast(Type from, Type to)
    {
        return check(new ScanExpression.Call(ScanExpression.Call.CAST, to, List.of(field(1, from))), ENGINE.getCoercion(from, to), "UTC");
    }

    private static Tally checkOperator(String name, OperatorType operator, Type... types)
    {
        ResolvedFunction resolved = ENGINE.resolveOperator(operator, List.of(types));
        List<ScanExpression> arguments = IntStream.range(0, types.length).mapToObj(position -> field(position + 1, types[position])).toList();
        return check(new ScanExpression.Call(name, resolved.signature().getReturnType(), arguments), resolved, "UTC");
    }

    /// Tries every combination of its arguments' values, each as a table of one row.
    private static Tally check(ScanExpression.Call call, ResolvedFunction engine, String sessionZone)
    {
        ConnectorSession session = testSessionBuilder().setTimeZoneKey(getTimeZoneKey(sessionZone)).build().toConnectorSession();
        ScanExpression.Call computed = ExactArithmetic.narrow(call).orElse(call);
        BoundFunction bound = FunctionLibrary.bind(computed).orElseThrow(() -> new AssertionError("cannot compute " + call));
        assertThat(FunctionLibrary.bind(computed).orElseThrow().function()).isEqualTo(bound.function());
        ScanFunction widening = new WideningCast(computed.storageType(), call.storageType());

        List<ScanExpression> arguments = call.arguments().subList(0, engine.signature().getArgumentTypes().size());
        Tally tally = new Tally(0, 0, 0);
        for (List<Object> values : Lists.cartesianProduct(Lists.transform(arguments, TestScanFunctions::values))) {
            List<ColumnArray> arrays = bound.arguments().stream().map(argument -> toArray(argument, arguments, values)).toList();
            List<ColumnStatistics> statistics = Streams.zip(bound.arguments().stream(), arrays.stream(), (argument, array) -> ColumnStatistics.of(TypeMapping.toStorageType(argument.type()), array)).toList();
            // A function sees the slots of nulls and of dropped rows too, so it must not throw even where it has no proof.
            ColumnArray actual = widening.apply(List.of(bound.function().apply(arrays)));
            Optional<Scalar> expected = invoke(engine, session, values);
            if (!bound.function().cannotFail(statistics)) {
                tally = new Tally(tally.proven(), tally.unproven() + 1, tally.engineFailures() + (expected.isEmpty() ? 1 : 0));
                continue;
            }
            String description = "%s of %s, as %s".formatted(call.function(), values, engine.signature());
            assertThat(expected).as(description).isPresent();
            assertSameValue(description, call.storageType(), actual.scalar(0), expected.orElseThrow());
            assertWithinBounds(description, call.storageType(), expected.orElseThrow(), widening.statistics(List.of(bound.function().statistics(statistics))));
            tally = new Tally(tally.proven() + 1, tally.unproven(), tally.engineFailures());
        }
        assertThat(tally.proven()).as("proven cases of %s", engine.signature()).isPositive();
        return tally;
    }

    /// Empty if the engine fails, which it may do only as it writes the result.
    private static Optional<Scalar> invoke(ResolvedFunction function, ConnectorSession session, List<Object> arguments)
    {
        try {
            return Optional.of(toArray(function.signature().getReturnType(), INVOKER.invoke(function, session, arguments)).scalar(0));
        }
        catch (TrinoException | ArithmeticException | IllegalArgumentException _) {
            return Optional.empty();
        }
    }

    private static void assertSameValue(String description, DataType type, Scalar actual, Scalar expected)
    {
        ValueOrder order = ValueOrder.of(type).orElseThrow();
        if (!order.isNaN(actual) || !order.isNaN(expected)) {
            assertThat(actual).as(description).isEqualTo(expected);
        }
    }

    private static void assertWithinBounds(String description, DataType type, Scalar value, ColumnStatistics statistics)
    {
        ValueOrder order = ValueOrder.of(type).orElseThrow();
        if (order.isNaN(value)) {
            assertThat(statistics.mayHaveNaN()).as(description).isTrue();
            return;
        }
        assertThat(order.compare(statistics.min().boundValue().orElse(value), value)).as(description).isNotPositive();
        assertThat(order.compare(statistics.max().boundValue().orElse(value), value)).as(description).isNotNegative();
    }

    private static ColumnArray toArray(ScanExpression argument, List<ScanExpression> arguments, List<Object> values)
    {
        Object value = argument instanceof ScanExpression.Constant constant ? constant.value().getValue() : values.get(arguments.indexOf(argument));
        return toArray(argument.type(), value);
    }

    private static ColumnArray toArray(Type type, Object value)
    {
        return BlockArrays.toBatch(new Page(writeNativeValue(type, value))).column(0);
    }

    private static List<Object> values(ScanExpression argument)
    {
        if (argument instanceof ScanExpression.Constant constant) {
            return List.of(constant.value().getValue());
        }
        Type type = argument.type();
        Stream<?> values = switch (type) {
            case TimestampType timestamp -> timestamps(timestamp);
            case TimestampWithTimeZoneType timestamp -> zonedTimestamps(timestamp);
            case DecimalType decimal -> decimals(decimal);
            case VarcharType _ -> Stream.concat(
                    Stream.of("", "MiXed 1", "İẞȺ Σ𐐀").map(Slices::utf8Slice),
                    Stream.of("41c3", "8041", "ff", "e282", "c081", "eda080", "f8888080", "f4908080").map(broken -> Slices.wrappedBuffer(HexFormat.of().parseHex(broken))));
            case DateType _ -> around(Integer.MIN_VALUE, Integer.MAX_VALUE, 1, 6, 31, 366, 20_000).boxed();
            case DoubleType _ -> Stream.of(Double.NEGATIVE_INFINITY, -Double.MAX_VALUE, -1.5, -0.0, 0.0, Double.MIN_VALUE, 3.0, Double.MAX_VALUE, Double.NaN);
            case RealType _ -> Stream.of(Float.NEGATIVE_INFINITY, -0.0f, Float.MIN_VALUE, 0.1f, Float.MAX_VALUE, Float.NaN).map(value -> (long) Float.floatToRawIntBits(value));
            default -> around((long) type.getRange().orElseThrow().getMin(), (long) type.getRange().orElseThrow().getMax(), 1, 7).boxed();
        };
        return values.map(Object.class::cast).toList();
    }

    /// Both ends and zero, and the values at each distance from them.
    private static LongStream around(long least, long greatest, long... distances)
    {
        return LongStream.concat(LongStream.of(least, 0, greatest), LongStream.of(distances).flatMap(step -> LongStream.of(least + step, -step, step, greatest - step)));
    }

    private static LongStream millis(long least, long greatest)
    {
        // The last distance is from 1970 to a night in which Sao Paulo skipped midnight.
        return around(least, greatest, 1, DAY_MILLIS / 2, DAY_MILLIS + 1, 8 * DAY_MILLIS, 33 * DAY_MILLIS, 368 * DAY_MILLIS, 1_541_291_400_000L);
    }

    private static Stream<?> timestamps(TimestampType type)
    {
        LongStream millis = LongStream.concat(millis(Long.MIN_VALUE / 1000, Long.MAX_VALUE / 1000), millis(Long.MIN_VALUE >> 12, Long.MAX_VALUE >> 12));
        LongStream micros = LongStream.concat(millis.map(value -> value * 1000), type.getPrecision() > 3 ? LongStream.of(Long.MIN_VALUE, -1, Long.MAX_VALUE) : LongStream.empty());
        return micros.mapToObj(value -> type.isShort() ? value : new LongTimestamp(value, 999_999));
    }

    private static Stream<?> zonedTimestamps(TimestampWithTimeZoneType type)
    {
        return ZONES.stream().flatMap(zone -> millis(Long.MIN_VALUE >> 12, Long.MAX_VALUE >> 12).mapToObj(value -> type.isShort()
                ? packDateTimeWithZone(value, zone)
                : LongTimestampWithTimeZone.fromEpochMillisAndFraction(value, 999_999_000, getTimeZoneKey(zone))));
    }

    private static Stream<?> decimals(DecimalType type)
    {
        BigInteger greatest = BigInteger.TEN.pow(type.getPrecision()).subtract(BigInteger.ONE);
        return Stream.of(greatest, BigInteger.ONE.shiftLeft(63), BigInteger.ONE.shiftLeft(53).add(BigInteger.ONE), BigInteger.valueOf(15), BigInteger.ZERO)
                .filter(value -> value.compareTo(greatest) <= 0)
                .flatMap(value -> Stream.of(value, value.negate()))
                .map(value -> type.isShort() ? value.longValueExact() : Int128.valueOf(value));
    }

    private static ScanExpression field(int id, Type type)
    {
        return new ScanExpression.Field(id, type);
    }

    private static ScanExpression text(String value)
    {
        return ScanExpression.Constant.of(VARCHAR, utf8Slice(value));
    }

    /// @param engineFailures among the unproven cases
    private record Tally(int proven, int unproven, int engineFailures) {}
}
