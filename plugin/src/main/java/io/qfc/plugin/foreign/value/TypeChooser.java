package io.qfc.plugin.foreign.value;

import com.google.common.collect.Lists;
import io.trino.spi.TrinoException;
import io.trino.spi.type.TimestampType;
import io.trino.spi.type.TimestampWithTimeZoneType;
import io.trino.spi.type.Type;

import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

import static io.qfc.plugin.error.QfcErrorCode.QFC_BAD_INPUT;
import static io.trino.spi.type.BooleanType.BOOLEAN;
import static io.trino.spi.type.DateType.DATE;
import static io.trino.spi.type.VarcharType.VARCHAR;
import static java.util.stream.Collectors.joining;

/// Gives the sampled columns of one table their types. Where a column's own values can be read in two ways, the other columns
/// may show which is meant. If they do not, the user must say.
public final class TypeChooser
{
    private final String location;
    private final Optional<Boolean> givenDecimalComma;
    private final Optional<String> givenDatePattern;
    private final boolean semicolons;
    /// What the columns that leave no doubt use.
    private final Set<Boolean> provenDecimalCommas = new HashSet<>();
    private final Set<String> provenDatePatterns = new HashSet<>();

    /// @param semicolons whether they separate the cells, as is usual where the comma separates decimals
    public TypeChooser(String location, Collection<ValueProfile> columns, Optional<Boolean> givenDecimalComma, Optional<String> givenDatePattern, boolean semicolons)
    {
        this.location = location;
        this.givenDecimalComma = givenDecimalComma;
        this.givenDatePattern = givenDatePattern;
        this.semicolons = semicolons;
        for (ValueProfile column : columns) {
            boolean point = column.numbers(false).allParse();
            boolean comma = column.numbers(true).allParse();
            if (point != comma && column.punctuatedExample().isPresent() && (point || column.anyComma())) {
                provenDecimalCommas.add(comma);
            }
            if (column.datePatterns().size() == 1) {
                provenDatePatterns.add(column.datePatterns().getFirst().pattern());
            }
        }
    }

    /// The type of values as programs write them, with decimal points and ISO dates, such as those of folders and of nested JSON.
    public static Type standardType(ValueProfile values)
    {
        return values.isBoolean() ? BOOLEAN : values.numbers(false).type().or(values::temporalType).orElse(VARCHAR);
    }

    public ForeignColumn choose(String name, ValueProfile values, Optional<Type> declared)
    {
        if (declared.isPresent()) {
            Type type = declared.orElseThrow();
            boolean temporal = type == DATE || type instanceof TimestampType || type instanceof TimestampWithTimeZoneType;
            if (ValueParsers.isNumber(type)) {
                return new ForeignColumn(name, type, numberSpelling(name, values, true));
            }
            return new ForeignColumn(name, type, Spelling.ofDates(temporal ? givenDatePattern.or(() -> datePattern(name, values)) : Optional.empty(), true));
        }
        if (values.isBoolean()) {
            return new ForeignColumn(name, BOOLEAN, Spelling.STANDARD);
        }
        if (values.temporalType().isPresent()) {
            return new ForeignColumn(name, values.temporalType().orElseThrow(), Spelling.ofDates(datePattern(name, values), false));
        }
        Spelling spelling = numberSpelling(name, values, false);
        return new ForeignColumn(name, values.numbers(spelling.decimalComma()).type().orElse(VARCHAR), spelling);
    }

    /// If the sample has only plain digits, a later value is held to what would have been asked of it in the sample.
    private Spelling numberSpelling(String name, ValueProfile values, boolean declared)
    {
        boolean settled = givenDecimalComma.isPresent() || values.punctuatedExample().isPresent() || provenDecimalCommas.size() == 1;
        String doubtful = semicolons || !provenDecimalCommas.isEmpty() ? ".," : ",";
        return new Spelling(decimalComma(name, values), settled ? "" : doubtful, Optional.empty(), declared);
    }

    private boolean decimalComma(String name, ValueProfile values)
    {
        if (givenDecimalComma.isPresent()) {
            return givenDecimalComma.orElseThrow();
        }
        boolean point = values.numbers(false).allParse();
        boolean comma = values.numbers(true).allParse();
        if (values.punctuatedExample().isEmpty()) {
            return provenDecimalCommas.equals(Set.of(true));
        }
        if (!comma) {
            return !point && provenDecimalCommas.equals(Set.of(true));
        }
        if (!point) {
            // Beside decimal points, "1,2" is more likely a list.
            return provenDecimalCommas.contains(true) && (semicolons || !provenDecimalCommas.contains(false));
        }
        if (provenDecimalCommas.size() == 1) {
            return provenDecimalCommas.contains(true);
        }
        if (provenDecimalCommas.isEmpty() && !semicolons && !values.anyComma()) {
            return false;
        }
        throw ambiguous(name, values.punctuatedExample().orElseThrow(), ValueParsers.AMBIGUOUS_SEPARATOR);
    }

    private Optional<String> datePattern(String name, ValueProfile values)
    {
        List<DatePattern> candidates = values.datePatterns();
        if (candidates.isEmpty()) {
            return Optional.empty();
        }
        List<String> patterns = Lists.transform(candidates, DatePattern::pattern);
        String advice = patterns.stream().collect(joining("' or '", "Set the argument date_format to '", "'"));
        if (DatePattern.SHORT_YEARS.contains(candidates.getFirst())) {
            throw ambiguous(name, values.example(), "has a year of two digits. %s for the years from 2000, or read it as varchar with the argument columns".formatted(advice));
        }
        // Only the user's own pattern can fit together with the standard one, and it comes first.
        if (candidates.size() == 1 || candidates.contains(DatePattern.ISO)) {
            return Optional.of(patterns.getFirst());
        }
        List<String> proven = patterns.stream().filter(provenDatePatterns::contains).toList();
        if (proven.size() != 1) {
            throw ambiguous(name, values.example(), "may have its day or its month first. " + advice);
        }
        return Optional.of(proven.getFirst());
    }

    private TrinoException ambiguous(String column, String example, String problem)
    {
        return new TrinoException(QFC_BAD_INPUT, "%s, column %s: %s %s".formatted(location, BadValueException.show(column), BadValueException.show(example), problem));
    }
}
