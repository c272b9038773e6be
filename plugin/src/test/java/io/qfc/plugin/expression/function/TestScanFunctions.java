package io.qfc.plugin.expression.function;

import com.google.common.collect.Lists;
import io.qfc.format.array.LongArray;
import io.qfc.format.array.Scalar;
import io.qfc.plugin.expression.function.FunctionChecks.Tally;
import io.qfc.plugin.plan.ScanExpression;
import io.trino.spi.block.BlockBuilder;
import io.trino.spi.function.OperatorType;
import io.trino.spi.type.ArrayType;
import io.trino.spi.type.DecimalType;
import io.trino.spi.type.TimestampWithTimeZoneType;
import io.trino.spi.type.Type;
import org.junit.jupiter.api.Test;

import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

import static io.qfc.plugin.TestingLists.concat;
import static io.qfc.plugin.expression.function.ExtremeValues.ZONES;
import static io.qfc.plugin.expression.function.FunctionChecks.ENGINE;
import static io.qfc.plugin.expression.function.FunctionChecks.check;
import static io.qfc.plugin.expression.function.FunctionChecks.checkCast;
import static io.qfc.plugin.expression.function.FunctionChecks.checkOperator;
import static io.qfc.plugin.expression.function.FunctionChecks.constant;
import static io.qfc.plugin.expression.function.FunctionChecks.field;
import static io.qfc.plugin.expression.function.FunctionChecks.text;
import static io.trino.spi.type.BigintType.BIGINT;
import static io.trino.spi.type.BooleanType.BOOLEAN;
import static io.trino.spi.type.DateTimeEncoding.packDateTimeWithZone;
import static io.trino.spi.type.DateType.DATE;
import static io.trino.spi.type.DecimalType.createDecimalType;
import static io.trino.spi.type.DoubleType.DOUBLE;
import static io.trino.spi.type.IntegerType.INTEGER;
import static io.trino.spi.type.RealType.REAL;
import static io.trino.spi.type.SmallintType.SMALLINT;
import static io.trino.spi.type.TimestampType.createTimestampType;
import static io.trino.spi.type.TimestampWithTimeZoneType.createTimestampWithTimeZoneType;
import static io.trino.spi.type.TinyintType.TINYINT;
import static io.trino.spi.type.VarcharType.VARCHAR;
import static org.assertj.core.api.Assertions.assertThat;

/// Puts each function that a scan computes itself through the [FunctionChecks].
final class TestScanFunctions
{
    private static final List<String> UNITS = List.of("millisecond", "second", "minute", "hour", "day", "week", "month", "quarter", "year");
    private static final List<String> DATE_FIELDS = List.of("year", "quarter", "month", "week", "week_of_year", "day", "day_of_month", "day_of_week", "dow", "day_of_year", "doy", "year_of_week");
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
            for (String name : concat(DATE_FIELDS, type == DATE ? List.of() : List.of("hour", "minute", "second", "millisecond"))) {
                assertThat(check(name, field(1, type)).unproven()).isZero();
            }
        }
        for (Type type : ZONED) {
            assertThat(check("timezone_hour", field(1, type)).unproven()).isZero();
            assertThat(check("timezone_minute", field(1, type)).unproven()).isZero();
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
    void testCastsAmongAllTimes()
    {
        List<Type> targets = IntStream.of(0, 2, 3, 4, 6, 7, 12).boxed().<Type>flatMap(digits -> Stream.of(createTimestampType(digits), createTimestampWithTimeZoneType(digits))).toList();
        for (Type from : concat(TIMESTAMPS, ZONED, List.of(DATE))) {
            for (Type to : targets) {
                if (from.equals(createTimestampType(12)) && to.equals(createTimestampWithTimeZoneType(7))) {
                    assertThat(FunctionLibrary.bind(new ScanExpression.Call(ScanExpression.Call.CAST, to, List.of(field(1, from), text("UTC"))))).isEmpty();
                }
                else if (to instanceof TimestampWithTimeZoneType && !ZONED.contains(from)) {
                    for (String zone : ZONES) {
                        check(new ScanExpression.Call(ScanExpression.Call.CAST, to, List.of(field(1, from), text(zone))), ENGINE.getCoercion(from, to), zone);
                    }
                }
                else if (!from.equals(to)) {
                    checkCast(from, to);
                }
            }
        }
    }

    @Test
    void testAddingAndSubtractingTimes()
    {
        for (Type type : concat(TIMESTAMPS, ZONED, List.of(DATE))) {
            for (String unit : type == DATE ? UNITS.subList(UNITS.indexOf("day"), UNITS.size()) : UNITS) {
                assertThat(check("date_add", text(unit), field(1, BIGINT), field(2, type)).unproven()).isPositive();
                for (Object other : List.of(ExtremeValues.of(field(1, type)).get(1), ExtremeValues.recent(type))) {
                    check("date_diff", text(unit), field(1, type), constant(type, other));
                    check("date_diff", text(unit), constant(type, other), field(1, type));
                }
            }
        }
    }

    @Test
    void testUnixTime()
    {
        for (Type type : ZONED) {
            assertThat(check("to_unixtime", field(1, type)).unproven()).isZero();
        }
        for (String zone : ZONES) {
            assertThat(check("from_unixtime", field(1, DOUBLE), text(zone)).engineFailures()).isPositive();
        }
    }

    @Test
    void testDivisionOfDecimals()
    {
        List<Type> decimals = List.of(createDecimalType(3, 1), createDecimalType(10, 0), createDecimalType(9, 4));
        for (List<Type> types : Lists.cartesianProduct(decimals, decimals)) {
            assertThat(checkOperator("$divide", OperatorType.DIVIDE, types.getFirst(), types.getLast()).engineFailures()).isPositive();
            assertThat(checkOperator("$modulo", OperatorType.MODULO, types.getFirst(), types.getLast()).engineFailures()).isPositive();
        }
    }

    @Test
    void testRoundingOfExactNumbers()
    {
        for (Type type : EXACT.subList(0, EXACT.size() - 1)) {
            for (String name : List.of("floor", "ceiling", "round")) {
                assertThat(check(name, field(1, type)).unproven()).isZero();
            }
            for (long digits : List.of(-3L, -1L, 0L, 1L, 5L)) {
                check("round", field(1, type), constant(INTEGER, digits));
                if (type instanceof DecimalType) {
                    check("truncate", field(1, type), constant(INTEGER, digits));
                }
            }
            if (type instanceof DecimalType) {
                check("truncate", field(1, type));
                List.of(TINYINT, BIGINT, createDecimalType(2, 0)).forEach(to -> checkCast(type, to));
            }
            else {
                assertThat(checkCast(DOUBLE, type).engineFailures()).isPositive();
                assertThat(checkCast(BOOLEAN, type).unproven()).isZero();
            }
        }
    }

    @Test
    void testFunctionsOfDoubles()
    {
        for (Type type : List.of(DOUBLE, REAL)) {
            for (String name : List.of("abs", "sign", "floor", "ceiling", "truncate", "round")) {
                assertThat(check(name, field(1, type)).unproven()).isZero();
            }
            for (long digits : List.of(-18L, -1L, 2L, 18L)) {
                assertThat(check("round", field(1, type), constant(INTEGER, digits)).unproven()).isZero();
            }
        }
        for (String name : List.of("sqrt", "exp", "ln", "log2", "log10")) {
            assertThat(check(name, field(1, DOUBLE)).unproven()).isZero();
        }
        assertThat(check("power", field(1, DOUBLE), field(2, DOUBLE)).unproven()).isZero();
        assertThat(check("log", field(1, DOUBLE), field(2, DOUBLE)).unproven()).isZero();
        assertThat(check("width_bucket", field(1, DOUBLE), constant(DOUBLE, -1.5), constant(DOUBLE, 3.0), constant(BIGINT, 7L)).engineFailures()).isPositive();
        assertThat(check("width_bucket", field(1, DOUBLE), constant(DOUBLE, 1e10), constant(DOUBLE, 0.0), constant(BIGINT, 1L)).engineFailures()).isPositive();
    }

    @Test
    void testWidthBucketOfBins()
    {
        assertThat(check("width_bucket", field(1, DOUBLE), bins(-1e10, -1, 0, 0, 0.5, 3)).engineFailures()).isPositive();
        assertThat(check("width_bucket", field(1, DOUBLE), bins(-0.0)).proven()).isPositive();
        for (ScanExpression refused : List.of(bins(), bins(2, 1), bins(1, Double.NaN), bins(1, Double.POSITIVE_INFINITY))) {
            assertThat(FunctionLibrary.bind(new ScanExpression.Call("width_bucket", BIGINT, List.of(field(1, DOUBLE), refused)))).isEmpty();
        }
    }

    private static ScanExpression bins(double... values)
    {
        BlockBuilder bins = DOUBLE.createFixedSizeBlockBuilder(values.length);
        Arrays.stream(values).forEach(value -> DOUBLE.writeDouble(bins, value));
        return constant(new ArrayType(DOUBLE), bins.build());
    }

    @Test
    void testGreatestAndLeast()
    {
        for (Type type : List.of(DOUBLE, REAL, INTEGER, VARCHAR, createDecimalType(38, 2))) {
            assertThat(check("greatest", field(1, type), field(2, type)).unproven()).isZero();
            assertThat(check("least", field(1, type), field(2, type)).unproven()).isZero();
        }
    }

    @Test
    void testRoutinesOfText()
    {
        for (String name : List.of("upper", "trim", "ltrim", "rtrim", "length")) {
            assertThat(check(name, field(1, VARCHAR)).unproven()).isZero();
        }
        assertThat(check("concat", field(1, VARCHAR), text("-"), field(2, VARCHAR)).unproven()).isZero();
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
                if (!from.equals(to) && !dropsDigits) {
                    checkCast(from, to);
                }
            }
        }
        assertThat(checkCast(REAL, DOUBLE).unproven()).isZero();
        for (int scale : List.of(0, 22, 23, 38)) {
            assertThat(checkCast(createDecimalType(38, scale), DOUBLE).unproven()).isZero();
        }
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
}
