package io.qfc.plugin.foreign.value;

import com.google.common.base.CharMatcher;
import com.google.common.math.IntMath;
import io.airlift.slice.Slices;
import io.trino.plugin.base.util.JsonTypeUtil;
import io.trino.spi.TrinoException;
import io.trino.spi.block.BlockBuilder;
import io.trino.spi.type.ArrayType;
import io.trino.spi.type.CharType;
import io.trino.spi.type.Chars;
import io.trino.spi.type.DecimalType;
import io.trino.spi.type.Decimals;
import io.trino.spi.type.LongTimestamp;
import io.trino.spi.type.LongTimestampWithTimeZone;
import io.trino.spi.type.MapType;
import io.trino.spi.type.RowType;
import io.trino.spi.type.StandardTypes;
import io.trino.spi.type.TimeType;
import io.trino.spi.type.TimeZoneKey;
import io.trino.spi.type.TimestampType;
import io.trino.spi.type.TimestampWithTimeZoneType;
import io.trino.spi.type.Timestamps;
import io.trino.spi.type.Type;
import io.trino.spi.type.UuidType;
import io.trino.spi.type.VarcharType;
import org.jspecify.annotations.Nullable;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.DateTimeException;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.HexFormat;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Function;

import static io.airlift.slice.Slices.utf8Slice;
import static io.trino.spi.StandardErrorCode.NOT_SUPPORTED;
import static io.trino.spi.type.BigintType.BIGINT;
import static io.trino.spi.type.DateTimeEncoding.packDateTimeWithZone;
import static io.trino.spi.type.DateType.DATE;
import static io.trino.spi.type.DoubleType.DOUBLE;
import static io.trino.spi.type.IntegerType.INTEGER;
import static io.trino.spi.type.RealType.REAL;
import static io.trino.spi.type.SmallintType.SMALLINT;
import static io.trino.spi.type.TinyintType.TINYINT;
import static io.trino.spi.type.TypeUtils.writeNativeValue;
import static io.trino.spi.type.VarbinaryType.VARBINARY;
import static java.util.Objects.requireNonNullElse;

/// Reads text as a value of a type, exactly or not at all. Only a declared `real` or `double` rounds.
public final class ValueParsers
{
    /// The decoders of files put this half of a surrogate pair in the place of bytes that are no text. No real text has it alone.
    public static final char UNDECODABLE = '\uD800';

    static final String AMBIGUOUS_SEPARATOR = "may have a decimal separator or one of thousands. Set the argument decimal_separator to '.' or ','";

    private ValueParsers() {}

    /// Appends a value to its builder, and says whether it did.
    private interface Attempt
    {
        boolean append(String text, BlockBuilder out);
    }

    /// Blank text is null, except in a column of text.
    public static ValueParser of(Type type, Spelling spelling)
    {
        boolean textual = type instanceof VarcharType || type instanceof CharType;
        Attempt attempt = textual ? text(type) : attempt(type, spelling);
        CharMatcher doubtful = isNumber(type) ? CharMatcher.anyOf(spelling.doubtfulSeparators()) : CharMatcher.none();
        return (cell, out) -> {
            checkDecoded(cell);
            String text = textual ? cell : cell.strip();
            if (text.isEmpty() && !textual && type != VARBINARY) {
                out.appendNull();
                return;
            }
            if (doubtful.matchesAnyOf(text) && Numeral.parse(text, false) != null && Numeral.parse(text, true) != null) {
                throw new BadValueException(BadValueException.show(text) + " " + AMBIGUOUS_SEPARATOR);
            }
            try {
                if (attempt.append(text, out)) {
                    return;
                }
            }
            catch (ArithmeticException | IllegalArgumentException | DateTimeException | TrinoException _) {
                // These are how the libraries and the types refuse a value.
            }
            throw BadValueException.doesNotFit(cell, type);
        };
    }

    public static void checkDecoded(String text)
    {
        for (int at = text.indexOf(UNDECODABLE); at >= 0; at = text.indexOf(UNDECODABLE, at + 1)) {
            if (text.codePointAt(at) == UNDECODABLE) {
                throw new BadValueException("the bytes are not valid text. Name the file's character set in the argument encoding, such as 'windows-1252' or 'UTF-16'");
            }
        }
    }

    static boolean isNumber(Type type)
    {
        return isInteger(type) || type == REAL || type == DOUBLE || type instanceof DecimalType;
    }

    static boolean isInteger(Type type)
    {
        return type == TINYINT || type == SMALLINT || type == INTEGER || type == BIGINT;
    }

    private static Attempt attempt(Type type, Spelling spelling)
    {
        if (isNumber(type)) {
            return (text, out) -> appendNumber(type, spelling, text, out);
        }
        if (type == DATE || type instanceof TimestampType || type instanceof TimestampWithTimeZoneType) {
            DatePattern pattern = spelling.datePattern().map(DatePattern::new).orElse(DatePattern.ISO);
            return (text, out) -> {
                DatePattern.Moment moment = Optional.ofNullable(pattern.parse(text)).orElseGet(() -> DatePattern.ISO.parse(text));
                return moment != null && appendMoment(type, moment, out);
            };
        }
        if (type instanceof ArrayType || type instanceof MapType || type instanceof RowType) {
            JsonValues.Appender appender = JsonValues.appender(type, spelling);
            return (text, out) -> {
                appender.append(JsonValues.parse(text), out);
                return true;
            };
        }
        Function<String, @Nullable Object> toNative = switch (type.getBaseName()) {
            case StandardTypes.BOOLEAN -> text -> text.equalsIgnoreCase("true") || text.equalsIgnoreCase("false") ? Boolean.valueOf(text) : null;
            case StandardTypes.TIME -> text -> picosOfDay(LocalTime.parse(text), ((TimeType) type).getPrecision());
            case StandardTypes.UUID -> text -> UuidType.javaUuidToTrinoUuid(UUID.fromString(text));
            case StandardTypes.VARBINARY -> text -> Slices.wrappedBuffer(HexFormat.of().parseHex(text.replace(" ", "")));
            case StandardTypes.JSON -> text -> JsonTypeUtil.jsonParse(utf8Slice(text));
            default -> throw new TrinoException(NOT_SUPPORTED, "Text cannot be read as %s. Read it as varchar, and cast that".formatted(type.getDisplayName()));
        };
        return (text, out) -> appendUnlessNull(type, toNative.apply(text), out);
    }

    private static Attempt text(Type type)
    {
        if (type instanceof CharType chars) {
            return (text, out) -> text.codePointCount(0, text.length()) <= chars.getLength() && appendUnlessNull(type, Chars.trimTrailingSpaces(utf8Slice(text)), out);
        }
        int maxLength = ((VarcharType) type).getLength().orElse(Integer.MAX_VALUE);
        return (text, out) -> (text.length() <= maxLength || text.codePointCount(0, text.length()) <= maxLength) && appendUnlessNull(type, utf8Slice(text), out);
    }

    private static boolean appendNumber(Type type, Spelling spelling, String text, BlockBuilder out)
    {
        Numeral number = Numeral.parse(text, spelling.decimalComma());
        boolean floating = type == DOUBLE || type == REAL;
        if (number == null) {
            Double nonFinite = Numeral.parseNonFinite(text);
            return floating && nonFinite != null && appendFloating(type, nonFinite, out);
        }
        if (!spelling.declared() && (number.code() || (floating && !number.fitsDouble()))) {
            return false;
        }
        if (floating) {
            double value = type == REAL ? Float.parseFloat(number.plain()) : Double.parseDouble(number.plain());
            return Double.isFinite(value) && appendFloating(type, value, out);
        }
        if (type instanceof DecimalType decimal) {
            BigDecimal value = new BigDecimal(number.plain()).setScale(decimal.getScale(), RoundingMode.UNNECESSARY);
            return !Decimals.overflows(value, decimal.getPrecision()) && appendUnlessNull(type, decimal.isShort() ? (Object) Decimals.valueOfShort(value) : Decimals.valueOf(value), out);
        }
        type.writeLong(out, number.isInteger() ? Long.parseLong(number.plain()) : new BigDecimal(number.plain()).longValueExact());
        return true;
    }

    private static boolean appendFloating(Type type, double value, BlockBuilder out)
    {
        if (type == REAL) {
            REAL.writeFloat(out, (float) value);
        }
        else {
            DOUBLE.writeDouble(out, value);
        }
        return true;
    }

    private static boolean appendMoment(Type type, DatePattern.Moment moment, BlockBuilder out)
    {
        LocalDateTime local = moment.date().atTime(requireNonNullElse(moment.time(), LocalTime.MIDNIGHT));
        if (type instanceof TimestampWithTimeZoneType zoned) {
            // A time that the zone's clocks have skipped has no offset.
            return moment.zone() != null
                    && !moment.zone().getRules().getValidOffsets(local).isEmpty()
                    && hasPrecision(local.getNano(), zoned.getPrecision())
                    && appendUnlessNull(type, toZoned(zoned, local.atZone(moment.zone())), out);
        }
        if (moment.zone() != null) {
            return false;
        }
        if (type instanceof TimestampType timestamp) {
            long micros = Math.addExact(Math.multiplyExact(local.toEpochSecond(ZoneOffset.UTC), Timestamps.MICROSECONDS_PER_SECOND), local.getNano() / Timestamps.NANOSECONDS_PER_MICROSECOND);
            int picos = local.getNano() % Timestamps.NANOSECONDS_PER_MICROSECOND * Timestamps.PICOSECONDS_PER_NANOSECOND;
            return hasPrecision(local.getNano(), timestamp.getPrecision()) && appendUnlessNull(type, timestamp.isShort() ? (Object) micros : new LongTimestamp(micros, picos), out);
        }
        return local.toLocalTime().equals(LocalTime.MIDNIGHT) && appendUnlessNull(type, moment.date().toEpochDay(), out);
    }

    private static Object toZoned(TimestampWithTimeZoneType type, ZonedDateTime time)
    {
        TimeZoneKey zone = TimeZoneKey.getTimeZoneKey(time.getZone().getId());
        long millis = time.toInstant().toEpochMilli();
        // Packing also checks the range.
        long packed = packDateTimeWithZone(millis, zone);
        int picos = time.getNano() % Timestamps.NANOSECONDS_PER_MILLISECOND * Timestamps.PICOSECONDS_PER_NANOSECOND;
        return type.isShort() ? (Object) packed : LongTimestampWithTimeZone.fromEpochMillisAndFraction(millis, picos, zone);
    }

    private static @Nullable Long picosOfDay(LocalTime time, int precision)
    {
        return hasPrecision(time.getNano(), precision) ? time.toNanoOfDay() * Timestamps.PICOSECONDS_PER_NANOSECOND : null;
    }

    private static boolean hasPrecision(int nanos, int precision)
    {
        return nanos % IntMath.pow(10, Math.max(0, 9 - precision)) == 0;
    }

    private static boolean appendUnlessNull(Type type, @Nullable Object value, BlockBuilder out)
    {
        if (value != null) {
            writeNativeValue(type, out, value);
        }
        return value != null;
    }
}
