package io.qfc.plugin.plan;

import com.google.common.base.CharMatcher;
import io.airlift.slice.Slice;
import io.trino.spi.predicate.Domain;
import io.trino.spi.predicate.Range;
import io.trino.spi.predicate.ValueSet;
import io.trino.spi.type.CharType;
import io.trino.spi.type.Type;
import io.trino.spi.type.VarcharType;
import org.jspecify.annotations.Nullable;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

import static io.trino.spi.type.TypeUtils.writeNativeValue;
import static java.util.stream.Collectors.joining;

/// Prints values and domains for EXPLAIN. The text is for reading, so long parts are cut short.
public final class SqlText
{
    private static final int MAX_RANGES = 8;
    private static final int MAX_TEXT_LENGTH = 80;

    private SqlText() {}

    static String value(Type type, @Nullable Object value)
    {
        if (value == null) {
            return "NULL";
        }
        // The engine makes a range from the prefix of a LIKE pattern even where that is too long for the type, which would refuse to print it.
        if (type instanceof VarcharType || type instanceof CharType) {
            return quote(((Slice) value).toStringUtf8());
        }
        return String.valueOf(type.getObjectValue(writeNativeValue(type, value), 0));
    }

    static String quote(String text)
    {
        String shown = text.length() > MAX_TEXT_LENGTH ? text.substring(0, text.offsetByCodePoints(0, MAX_TEXT_LENGTH / 2)) + "..." : text;
        return "'" + CharMatcher.javaIsoControl().replaceFrom(shown, '?').replace("'", "''") + "'";
    }

    /// The condition that the column's value is in `domain`.
    public static String membership(String column, Domain domain)
    {
        List<String> alternatives = new ArrayList<>(domain.getValues().isAll() ? List.of(column + " IS NOT NULL") : ranges(column, domain));
        if (domain.isNullAllowed()) {
            alternatives.add(column + " IS NULL");
        }
        return switch (alternatives.size()) {
            case 0 -> "false";
            case 1 -> alternatives.getFirst();
            default -> "(" + String.join(" OR ", alternatives) + ")";
        };
    }

    private static List<String> ranges(String column, Domain domain)
    {
        ValueSet values = domain.getValues();
        Function<Object, String> print = value -> value(domain.getType(), value);
        if (values.isDiscreteSet() && !values.isSingleValue()) {
            return List.of(column + " IN " + list(values.getDiscreteSet(), print));
        }
        if (values.complement().isDiscreteSet()) {
            return List.of(column + " NOT IN " + list(values.complement().getDiscreteSet(), print));
        }
        return abridge(values.getRanges().getOrderedRanges(), range -> range(column, range));
    }

    static <T> String list(List<T> items, Function<T, String> print)
    {
        return "(" + String.join(", ", abridge(items, print)) + ")";
    }

    private static <T> List<String> abridge(List<T> items, Function<T, String> print)
    {
        Stream<String> rest = items.size() > MAX_RANGES ? Stream.of("... %s more".formatted(items.size() - MAX_RANGES)) : Stream.empty();
        return Stream.concat(items.stream().limit(MAX_RANGES).map(print), rest).toList();
    }

    private static String range(String column, Range range)
    {
        if (range.isSingleValue()) {
            return column + " = " + value(range.getType(), range.getSingleValue());
        }
        return Stream.of(
                        range.getLowValue().map(low -> column + (range.isLowInclusive() ? " >= " : " > ") + value(range.getType(), low)),
                        range.getHighValue().map(high -> column + (range.isHighInclusive() ? " <= " : " < ") + value(range.getType(), high)))
                .flatMap(Optional::stream)
                .collect(joining(" AND "));
    }
}
