package io.qfc.plugin.foreign.value;

import io.trino.spi.type.Type;
import org.jspecify.annotations.Nullable;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

import static io.trino.spi.type.DateType.DATE;
import static io.trino.spi.type.TimestampType.createTimestampType;
import static io.trino.spi.type.TimestampWithTimeZoneType.createTimestampWithTimeZoneType;
import static java.util.Objects.requireNonNull;

/// What all the values of a column's sample could be.
public final class ValueProfile
{
    private static final int MICROSECOND_PRECISION = 6;
    private static final int NANOSECOND_PRECISION = 9;

    private final NumberProfile withPoint = new NumberProfile(false);
    private final NumberProfile withComma = new NumberProfile(true);
    private final List<DatePattern> datePatterns;
    private @Nullable String example;
    private @Nullable String punctuatedExample;
    private boolean anyComma;
    private boolean allBoolean = true;
    private boolean anyTime;
    private boolean anyNanos;
    private boolean anyZoned;
    private boolean anyUnzoned;

    private ValueProfile(List<DatePattern> datePatterns)
    {
        this.datePatterns = new ArrayList<>(datePatterns);
    }

    /// @param datePattern the user's, in place of the common ones
    public static ValueProfile of(Optional<String> datePattern)
    {
        return new ValueProfile(datePattern.map(pattern -> List.of(new DatePattern(pattern), DatePattern.ISO))
                .orElseGet(() -> Stream.concat(DatePattern.COMMON.stream(), DatePattern.SHORT_YEARS.stream()).toList()));
    }

    /// For values that programs write, whose dates follow ISO 8601.
    public static ValueProfile standard()
    {
        return new ValueProfile(List.of(DatePattern.ISO));
    }

    /// Adds text that may stand for a value of any type.
    public void add(String cell)
    {
        String text = cell.strip();
        if (text.isEmpty()) {
            return;
        }
        if (example == null) {
            example = text;
        }
        allBoolean = allBoolean && (text.equalsIgnoreCase("true") || text.equalsIgnoreCase("false"));
        if (punctuatedExample == null && (text.contains(".") || text.contains(","))) {
            punctuatedExample = text;
        }
        anyComma = anyComma || text.contains(",");
        withPoint.add(text);
        withComma.add(text);
        datePatterns.removeIf(pattern -> !addMoment(pattern.parse(text)));
    }

    /// Adds what its format marks as a string, which is therefore no number and no boolean. JSON has no other way to write NaN.
    public void addString(String text)
    {
        add(text);
        allBoolean = false;
        if (Numeral.parseNonFinite(text) == null) {
            withPoint.reject();
        }
        withComma.reject();
    }

    /// Adds a number or a boolean of JSON.
    public void addLiteral(String text)
    {
        add(text);
        withComma.reject();
    }

    private boolean addMoment(DatePattern.@Nullable Moment moment)
    {
        if (moment == null) {
            return false;
        }
        anyTime |= moment.time() != null;
        anyNanos |= moment.time() != null && moment.time().getNano() % 1000 != 0;
        anyZoned |= moment.zone() != null;
        anyUnzoned |= moment.zone() == null;
        return true;
    }

    public boolean isEmpty()
    {
        return example == null;
    }

    /// Whether the values are anything but plain text.
    public boolean isTyped()
    {
        return !isEmpty() && (allBoolean || withPoint.allParse() || withComma.allParse() || !datePatterns.isEmpty());
    }

    /// Whether the values are dates, with or without times.
    public boolean isTemporal()
    {
        return !datePatterns().isEmpty();
    }

    boolean isBoolean()
    {
        return !isEmpty() && allBoolean;
    }

    NumberProfile numbers(boolean decimalComma)
    {
        return decimalComma ? withComma : withPoint;
    }

    /// A value whose meaning may depend on the decimal separator.
    Optional<String> punctuatedExample()
    {
        return Optional.ofNullable(punctuatedExample);
    }

    boolean anyComma()
    {
        return anyComma;
    }

    String example()
    {
        return requireNonNull(example, "no value has been added");
    }

    /// Those that every value follows.
    List<DatePattern> datePatterns()
    {
        return isEmpty() ? List.of() : List.copyOf(datePatterns);
    }

    /// Empty also if only some of the values have a zone.
    Optional<Type> temporalType()
    {
        if (datePatterns().isEmpty() || (anyZoned && anyUnzoned)) {
            return Optional.empty();
        }
        int precision = anyNanos ? NANOSECOND_PRECISION : MICROSECOND_PRECISION;
        return Optional.of(anyZoned ? createTimestampWithTimeZoneType(precision) : anyTime ? createTimestampType(precision) : DATE);
    }
}
