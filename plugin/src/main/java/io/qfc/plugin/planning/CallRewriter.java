package io.qfc.plugin.planning;

import io.qfc.format.schema.DataType;
import io.qfc.plugin.plan.ScanExpression;
import io.qfc.plugin.plan.ScanExpression.Call;
import io.qfc.plugin.plan.ScanExpression.Constant;
import io.trino.spi.connector.ConnectorSession;
import io.trino.spi.type.TimestampType;
import io.trino.spi.type.TimestampWithTimeZoneType;
import io.trino.spi.type.Type;
import org.jspecify.annotations.Nullable;

import java.util.List;
import java.util.Optional;

import static io.trino.spi.type.BigintType.BIGINT;
import static io.trino.spi.type.BooleanType.BOOLEAN;
import static io.trino.spi.type.DateType.DATE;
import static io.trino.spi.type.DoubleType.DOUBLE;
import static io.trino.spi.type.RealType.REAL;
import static io.trino.spi.type.TimestampType.createTimestampType;
import static io.trino.spi.type.TimestampWithTimeZoneType.createTimestampWithTimeZoneType;
import static io.trino.spi.type.Timestamps.MILLISECONDS_PER_DAY;

/// Spells out calls in terms of others that a scan has, and writes into a call what it takes from the session, so that an
/// expression holds all that its value depends on. No call that it makes is rewritten in the same way again.
final class CallRewriter
{
    private static final int MILLISECOND_DIGITS = 3;

    private final ConnectorSession session;

    CallRewriter(ConnectorSession session)
    {
        this.session = session;
    }

    /// An expression with the value of `call`, or nothing if the call stays as it is.
    Optional<ScanExpression> rewrite(Call call)
    {
        List<ScanExpression> arguments = call.arguments();
        return Optional.ofNullable(switch (call.function()) {
            case "$between" -> call("$and", BOOLEAN, isAtMost(arguments.get(1), arguments.get(0)), isAtMost(arguments.get(0), arguments.get(2)));
            case "mod" -> new Call("$modulo", call.type(), arguments);
            case "abs" -> isFloatingPoint(call.type()) ? null : call("greatest", call.type(), arguments.getFirst(), new Call("$negate", call.type(), arguments));
            case "$add", "$subtract" -> intervalAsDateAdd(call);
            case Call.CAST -> addsZone(call) ? withSessionZone(call) : null;
            case "from_unixtime" -> arguments.size() == 1 ? withSessionZone(call) : null;
            case "date_format", "format_datetime" -> arguments.size() == 2 ? formatCoarsely(call) : null;
            default -> null;
        });
    }

    private static Call isAtMost(ScanExpression left, ScanExpression right)
    {
        return call("$less_than_or_equal", BOOLEAN, left, right);
    }

    private static boolean isFloatingPoint(Type type)
    {
        return type.equals(DOUBLE) || type.equals(REAL);
    }

    private static boolean addsZone(Call cast)
    {
        Type from = cast.arguments().getFirst().type();
        return cast.arguments().size() == 1 && cast.type() instanceof TimestampWithTimeZoneType && (from instanceof TimestampType || from.equals(DATE));
    }

    private Call withSessionZone(Call call)
    {
        return call(call.function(), call.type(), call.arguments().getFirst(), Constant.text(session.getTimeZoneKey().getId()));
    }

    /// A time plus or minus a constant interval.
    private static @Nullable Call intervalAsDateAdd(Call call)
    {
        boolean isMonths = call.storageType(1) == DataType.Primitive.INTERVAL_MONTHS;
        boolean isTime = call.type().equals(DATE) || call.storageType() instanceof DataType.Timestamp;
        Long length = call.constantLong(1).orElse(null);
        if (!isTime || length == null || length == Long.MIN_VALUE || !(isMonths || call.storageType(1) == DataType.Primitive.INTERVAL)) {
            return null;
        }

        long amount = call.function().equals("$add") ? length : -length;
        ScanExpression time = cast(call.arguments().getFirst(), call.type());
        if (isMonths || !call.type().equals(DATE)) {
            return dateAdd(isMonths ? "month" : "millisecond", amount, time);
        }
        // The engine refuses to add part of a day to a date.
        return amount % MILLISECONDS_PER_DAY == 0 ? dateAdd("day", amount / MILLISECONDS_PER_DAY, time) : null;
    }

    private static Call dateAdd(String unit, long amount, ScanExpression time)
    {
        return call("date_add", time.type(), Constant.text(unit), Constant.of(BIGINT, amount), time);
    }

    /// Times hardly repeat, but the months or days that a pattern shows of them do. So the time is first truncated to
    /// the finest unit in the pattern, and the engine's interpreter formats each of those once.
    private Call formatCoarsely(Call call)
    {
        ScanExpression time = call.arguments().getFirst();
        Optional<String> unit = call.constantText(1).flatMap(pattern -> TimePatterns.finestUnit(call.function(), pattern));
        if (unit.isPresent() && call.storageType(0) instanceof DataType.Timestamp type) {
            // Formatting rounds to milliseconds, and then looks at the wall clock.
            int precision = Math.min(type.precision(), MILLISECOND_DIGITS);
            ScanExpression rounded = type.zoned() ? cast(time, createTimestampWithTimeZoneType(precision)) : time;
            ScanExpression wallClock = cast(rounded, createTimestampType(precision));
            time = call("date_trunc", wallClock.type(), Constant.text(unit.orElseThrow()), wallClock);
        }
        return call(call.function(), call.type(), time, call.arguments().getLast(), Constant.text(session.getLocale().toLanguageTag()));
    }

    private static ScanExpression cast(ScanExpression value, Type type)
    {
        return value.type().equals(type) ? value : call(Call.CAST, type, value);
    }

    private static Call call(String function, Type type, ScanExpression... arguments)
    {
        return new Call(function, type, List.of(arguments));
    }
}
