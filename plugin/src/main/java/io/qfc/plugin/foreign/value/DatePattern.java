package io.qfc.plugin.foreign.value;

import com.google.common.math.IntMath;
import org.jspecify.annotations.Nullable;

import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.DateTimeParseException;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/// One way to write a date. A time of day may follow the date, and a zone the time.
public final class DatePattern
{
    private static final String ISO_PATTERN = "uuuu-M-d";
    static final DatePattern ISO = new DatePattern(ISO_PATTERN);
    private static final String MONTH_NAME = "[MMMM][MMM]";
    /// Each of these has a century to be guessed, so a column that follows one is never read unasked.
    static final List<DatePattern> SHORT_YEARS = Stream.of("d/M/yy", "M/d/yy", "dd.MM.yy", "d-MMM-yy").map(DatePattern::new).toList();
    static final List<DatePattern> COMMON = Stream.concat(
                    Stream.of(ISO),
                    Stream.of("uuuu/M/d", "uuuu.M.d", "d.M.yyyy", "d/M/yyyy", "M/d/yyyy", "d-M-yyyy", "M-d-yyyy", MONTH_NAME + " d[,] yyyy", "d " + MONTH_NAME + " yyyy", "d-MMM-yyyy").map(DatePattern::new))
            .toList();

    private static final Pattern FIXED_WIDTH_ISO = Pattern.compile("\\d{4}-\\d\\d-\\d\\d(?:[T ]\\d\\d:\\d\\d:\\d\\d(?:\\.\\d{1,9})?Z?)?");
    private static final int DATE_LENGTH = "2000-01-01".length();
    private static final int FRACTION_START = "2000-01-01 00:00:00.".length();

    private final String pattern;
    private final DateTimeFormatter formatter;

    record Moment(LocalDate date, @Nullable LocalTime time, @Nullable ZoneId zone) {}

    /// @throws IllegalArgumentException if it is no pattern of [DateTimeFormatter]
    DatePattern(String pattern)
    {
        this.pattern = pattern;
        this.formatter = new DateTimeFormatterBuilder()
                .parseCaseInsensitive()
                .appendPattern(pattern)
                .appendOptional(timeOfDay())
                .parseDefaulting(ChronoField.ERA, 1)
                .toFormatter(Locale.ENGLISH)
                .withResolverStyle(ResolverStyle.STRICT);
    }

    private static DateTimeFormatter timeOfDay()
    {
        DateTimeFormatter seconds = new DateTimeFormatterBuilder().appendPattern(":ss").appendFraction(ChronoField.NANO_OF_SECOND, 0, 9, true).toFormatter(Locale.ENGLISH);
        return new DateTimeFormatterBuilder()
                .appendPattern("['T'][,][ ]")
                .optionalStart().appendPattern("h:mm").appendOptional(seconds).appendPattern("[ ][\u202F]a").optionalEnd()
                .optionalStart().appendPattern("H:mm").appendOptional(seconds).optionalEnd()
                .optionalStart().appendPattern("[ ]").parseLenient().appendOffset("+HH", "Z").parseStrict().optionalEnd()
                .optionalStart().appendLiteral(' ').parseCaseSensitive().appendZoneRegionId().optionalEnd()
                .toFormatter(Locale.ENGLISH);
    }

    /// Whether a date that is written by the pattern can be read back.
    public static boolean isValid(String pattern)
    {
        try {
            ZonedDateTime probe = ZonedDateTime.of(2024, 11, 23, 14, 15, 16, 0, ZoneOffset.UTC);
            Moment parsed = new DatePattern(pattern).parse(DateTimeFormatter.ofPattern(pattern, Locale.ENGLISH).format(probe));
            return parsed != null && parsed.date().equals(probe.toLocalDate());
        }
        catch (IllegalArgumentException | DateTimeException _) {
            return false;
        }
    }

    String pattern()
    {
        return pattern;
    }

    @Nullable
    Moment parse(String text)
    {
        Moment common = pattern.equals(ISO_PATTERN) ? parseFixedWidth(text) : null;
        return common != null ? common : parseWithFormatter(text);
    }

    /// The form that programs write. The formatter takes many times as long, since it tries each of its optional parts.
    static @Nullable Moment parseFixedWidth(String text)
    {
        if (!FIXED_WIDTH_ISO.matcher(text).matches()) {
            return null;
        }
        try {
            LocalDate date = LocalDate.of(digits(text, 0, 4), digits(text, 5, 7), digits(text, 8, 10));
            if (text.length() == DATE_LENGTH) {
                return new Moment(date, null, null);
            }
            boolean utc = text.endsWith("Z");
            int fractionDigits = text.length() - (utc ? 1 : 0) - FRACTION_START;
            int nanos = fractionDigits <= 0 ? 0 : digits(text, FRACTION_START, FRACTION_START + fractionDigits) * IntMath.pow(10, 9 - fractionDigits);
            return new Moment(date, LocalTime.of(digits(text, 11, 13), digits(text, 14, 16), digits(text, 17, 19), nanos), utc ? ZoneOffset.UTC : null);
        }
        catch (DateTimeException _) {
            return null;
        }
    }

    private static int digits(String text, int start, int end)
    {
        return Integer.parseInt(text, start, end, 10);
    }

    @Nullable
    Moment parseWithFormatter(String text)
    {
        try {
            TemporalAccessor parsed = formatter.parse(text);
            LocalDate date = parsed.query(TemporalQueries.localDate());
            LocalTime time = parsed.query(TemporalQueries.localTime());
            ZoneId zone = parsed.query(TemporalQueries.zone());
            boolean partialTime = time == null && (zone != null || parsed.isSupported(ChronoField.MINUTE_OF_HOUR));
            return date == null || partialTime ? null : new Moment(date, time, zone);
        }
        catch (DateTimeParseException _) {
            return null;
        }
    }
}
