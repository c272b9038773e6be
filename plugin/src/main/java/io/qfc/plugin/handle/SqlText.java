package io.qfc.plugin.handle;

import com.google.common.base.CharMatcher;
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

import static io.trino.spi.type.DoubleType.DOUBLE;
import static io.trino.spi.type.RealType.REAL;
import static io.trino.spi.type.TypeUtils.writeNativeValue;
import static java.util.stream.Collectors.joining;

/// Prints values and domains for EXPLAIN. The text is for reading, so long parts are cut short.
final class SqlText
{
    private static final int MAX_RANGES = 8;
    private static final int MAX_TEXT_LENGTH = 80;

    private SqlText() {}

    static String value(Type type, @Nullable Object value)
    {
        if (value == null) {
            return "NULL";
        }
        String text = String.valueOf(type.getObjectValue(writeNativeValue(type, value), 0));
        return type instanceof VarcharType || type instanceof CharType ? quote(text) : text;
    }

    static String quote(String text)
    {
        String shown = text.length() > MAX_TEXT_LENGTH ? text.substring(0, text.offsetByCodePoints(0, MAX_TEXT_LENGTH / 2)) + "..." : text;
        return "'" + CharMatcher.javaIsoControl().replaceFrom(shown, '?').replace("'", "''") + "'";
    }

    static String membership(Term term, Domain domain, boolean nanAllowed)
    {
        boolean nanStandsOut = (term.type().equals(DOUBLE) || term.type().equals(REAL)) && nanAllowed != domain.getValues().isAll();
        List<String> alternatives = new ArrayList<>();
        if (domain.getValues().isAll()) {
            alternatives.add(nanStandsOut ? "NOT is_nan(%s)".formatted(term) : term + " IS NOT NULL");
        }
        else {
            alternatives.addAll(ranges(term, domain));
        }
        if (nanStandsOut && nanAllowed) {
            alternatives.add("is_nan(%s)".formatted(term));
        }
        if (domain.isNullAllowed()) {
            alternatives.add(term + " IS NULL");
        }
        return switch (alternatives.size()) {
            case 0 -> "false";
            case 1 -> alternatives.getFirst();
            default -> "(" + String.join(" OR ", alternatives) + ")";
        };
    }

    private static List<String> ranges(Term term, Domain domain)
    {
        ValueSet values = domain.getValues();
        if (values.isDiscreteSet() && !values.isSingleValue()) {
            return List.of(term + " IN " + list(term.type(), values.getDiscreteSet()));
        }
        if (values.complement().isDiscreteSet()) {
            return List.of(term + " NOT IN " + list(term.type(), values.complement().getDiscreteSet()));
        }
        return abridge(values.getRanges().getOrderedRanges(), range -> range(term, range));
    }

    private static String list(Type type, List<Object> values)
    {
        return "(" + String.join(", ", abridge(values, value -> value(type, value))) + ")";
    }

    private static <T> List<String> abridge(List<T> items, Function<T, String> print)
    {
        Stream<String> rest = items.size() > MAX_RANGES ? Stream.of("... %s more".formatted(items.size() - MAX_RANGES)) : Stream.empty();
        return Stream.concat(items.stream().limit(MAX_RANGES).map(print), rest).toList();
    }

    private static String range(Term term, Range range)
    {
        if (range.isSingleValue()) {
            return term + " = " + value(term.type(), range.getSingleValue());
        }
        return Stream.of(
                        range.getLowValue().map(low -> term + (range.isLowInclusive() ? " >= " : " > ") + value(term.type(), low)),
                        range.getHighValue().map(high -> term + (range.isHighInclusive() ? " <= " : " < ") + value(term.type(), high)))
                .flatMap(Optional::stream)
                .collect(joining(" AND "));
    }
}
