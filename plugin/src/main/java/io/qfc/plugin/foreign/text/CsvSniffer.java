package io.qfc.plugin.foreign.text;

import com.google.common.base.CharMatcher;
import com.google.common.collect.ImmutableMultiset;
import com.google.common.collect.Lists;
import com.google.common.collect.Multisets;
import io.qfc.plugin.foreign.value.BadValueException;
import io.qfc.plugin.foreign.value.ForeignColumn;
import io.qfc.plugin.foreign.value.ValueParsers;
import io.qfc.plugin.foreign.value.ValueProfile;
import io.trino.spi.TrinoException;

import java.io.IOException;
import java.io.Reader;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

import static com.google.common.collect.ImmutableSet.toImmutableSet;
import static java.lang.Math.toIntExact;

/// Finds the dialect of a CSV file from its first records.
final class CsvSniffer
{
    /// Of two that fit equally well the earlier is taken, since it is less likely to occur within values.
    private static final List<String> SEPARATORS = List.of("\t", ";", "|", ",");
    private static final int MAX_RECORDS = 200;
    private static final int MAX_TITLE_RECORDS = 20;
    private static final Pattern YEAR = Pattern.compile("(19|20)\\d\\d");

    private final String file;
    private final String head;
    private final boolean whole;
    private final TextOptions options;

    /// The head of the file as one separator cuts it, without blank records.
    private record Reading(String separator, boolean padded, List<CsvRecord> records)
    {
        int usualWidth()
        {
            return Multisets.copyHighestCountFirst(ImmutableMultiset.copyOf(Lists.transform(records.reversed(), record -> record.cells().size()))).stream().findFirst().orElse(1);
        }

        /// How many records it cuts into the same number of cells.
        long agreement()
        {
            int width = usualWidth();
            return width == 1 ? 0 : records.stream().filter(record -> record.cells().size() == width).count();
        }
    }

    /// @param whole whether `head` is all of the file
    CsvSniffer(String file, String head, boolean whole, TextOptions options)
    {
        this.file = file;
        this.head = head;
        this.whole = whole;
        this.options = options;
    }

    CsvDialect sniff()
            throws IOException
    {
        Reading reading = read(options.separator().orElse(","));
        if (options.separator().isEmpty()) {
            long best = 0;
            for (String separator : SEPARATORS) {
                Reading candidate = read(separator);
                if (candidate.agreement() > best) {
                    best = candidate.agreement();
                    reading = candidate;
                }
            }
        }
        List<CsvRecord> records = reading.records();
        List<CsvRecord> table = records.subList(options.skipLines().isPresent() ? 0 : titleCount(reading), records.size());
        if (table.isEmpty()) {
            return new CsvDialect(reading.separator(), options.quote(), false, false, options.nullText(), options.skipLines().orElse(0), false, List.of());
        }
        CsvRecord first = table.getFirst();
        checkIsText(first);
        boolean header = options.header().orElseGet(() -> isHeader(table));
        boolean quotesAll = table.stream().allMatch(record -> record.quoted().cardinality() == record.cells().size());
        return new CsvDialect(reading.separator(), options.quote(), reading.padded(), quotesAll, options.nullText(), toIntExact(first.line() - 1), header, names(table, header));
    }

    private Reading read(String separator)
            throws IOException
    {
        Reading plain = new Reading(separator, false, records(separator, false));
        List<CsvRecord> wide = plain.records().stream().filter(record -> record.cells().size() > 1).toList();
        // This is judged by the second cell, since a separator within quotes misleads the plain parser about the later ones.
        boolean padded = wide.size() > 1 && wide.stream().allMatch(record -> !record.quoted().get(1) && record.cells().get(1).startsWith(" "));
        return padded ? new Reading(separator, true, records(separator, true)) : plain;
    }

    /// As many as can be parsed. A wrong separator may well make the quotes look wrong.
    private List<CsvRecord> records(String separator, boolean padded)
            throws IOException
    {
        List<CsvRecord> records = new ArrayList<>();
        CsvRecords parser = new CsvRecords(file, Reader.of(head), 1, separator, options.quote(), padded);
        parser.skipLines(options.skipLines().orElse(0));
        try {
            while (records.size() < MAX_RECORDS) {
                CsvRecord record = parser.next();
                if (record == null) {
                    // The last one may have been cut off.
                    return whole || records.size() < 2 ? records : records.subList(0, records.size() - 1);
                }
                if (!record.isWithoutText()) {
                    records.add(record);
                }
            }
        }
        catch (TrinoException _) {
            // If the fault is the file's, the reading of the sample reports it.
        }
        return records;
    }

    /// Records are passed over only if they are much narrower than the table, and the next one names all of its columns.
    private int titleCount(Reading reading)
    {
        List<CsvRecord> records = reading.records();
        int width = reading.usualWidth();
        int mostFilled = records.stream().mapToInt(CsvRecord::filledCount).max().orElse(0);
        int count = 0;
        while (count < Math.min(MAX_TITLE_RECORDS, records.size() - 1) && isTitle(records.get(count), width, mostFilled)) {
            count++;
        }
        if (count == 0 || options.header().equals(Optional.of(false))) {
            return 0;
        }
        CsvRecord next = records.get(count);
        boolean namesAll = next.cells().size() == width && next.filledCount() >= mostFilled - 1 && next.cells().stream().noneMatch(this::isTyped);
        // Without any of these signs, a title may as well be the header of one column whose values have a separator in them.
        CsvRecord last = records.get(count - 1);
        List<CsvRecord> table = records.subList(count, records.size());
        boolean setApart = last.cells().size() == width || next.line() > last.line() + 1 || IntStream.range(0, width).anyMatch(column -> profile(table, column).isTyped());
        return namesAll && setApart ? count : 0;
    }

    private static boolean isTitle(CsvRecord record, int width, int mostFilled)
    {
        boolean narrow = 2 * record.filledCount() <= mostFilled || (record.filledCount() == 2 && record.cells().size() < width - 1);
        return narrow && (record.filledWidth() < mostFilled || record.cells().size() != width);
    }

    /// The first record is a header if it has no numbers or dates, or if one of its cells cannot belong to the column beneath it.
    private boolean isHeader(List<CsvRecord> table)
    {
        List<String> first = table.getFirst().cells();
        List<String> typed = first.stream().filter(this::isTyped).map(String::strip).toList();
        if (typed.isEmpty() || IntStream.range(0, first.size()).anyMatch(column -> standsOut(first.get(column), profile(table, column)))) {
            return true;
        }
        boolean distinctYears = typed.stream().allMatch(YEAR.asMatchPredicate()) && Set.copyOf(typed).size() == typed.size();
        if (distinctYears && (typed.size() > 1 || hasLoneYear(table))) {
            throw TextErrors.atLine(file, table.getFirst().line(), "this may be a header of years, or data. Set the argument header to true or false");
        }
        return false;
    }

    /// Whether a cell is a name above numbers or dates, or a date above numbers.
    private boolean standsOut(String cell, ValueProfile below)
    {
        ValueProfile own = profile(Stream.of(cell));
        return !own.isEmpty() && below.isTyped() && (!own.isTyped() || (own.isTemporal() && !below.isTemporal()));
    }

    /// Whether the first record has a year above values of which none is one.
    private static boolean hasLoneYear(List<CsvRecord> table)
    {
        List<String> first = table.getFirst().cells();
        return table.size() > 1 && IntStream.range(0, first.size())
                .filter(column -> YEAR.matcher(first.get(column).strip()).matches())
                .anyMatch(column -> cellsBelowFirst(table, column).map(String::strip).noneMatch(YEAR.asMatchPredicate()));
    }

    private List<String> names(List<CsvRecord> table, boolean header)
    {
        List<String> first = table.getFirst().cells();
        Set<String> given = first.stream().map(CsvSniffer::toName).collect(toImmutableSet());
        Set<String> taken = new HashSet<>();
        List<String> names = new ArrayList<>();
        for (int column = 0; column < first.size(); column++) {
            String name = header ? toName(first.get(column)) : "";
            if (name.isEmpty() && header && cellsBelowFirst(table, column).allMatch(String::isBlank)) {
                names.add("");
                continue;
            }
            String base = name.isEmpty() ? "column" + (column + 1) : name;
            String unique = base;
            for (int copy = 2; taken.contains(unique) || (header && !unique.equals(name) && given.contains(unique)); copy++) {
                unique = base + "_" + copy;
            }
            taken.add(unique);
            names.add(unique);
        }
        return names;
    }

    /// A name in a spreadsheet may have been wrapped, or pasted with spaces of any kind.
    private static String toName(String cell)
    {
        return ForeignColumn.sqlName(CharMatcher.whitespace().trimAndCollapseFrom(cell, ' '));
    }

    private void checkIsText(CsvRecord record)
    {
        try {
            record.cells().forEach(cell -> ValueParsers.checkDecoded(cell.replace('\0', ValueParsers.UNDECODABLE)));
        }
        catch (BadValueException e) {
            throw TextErrors.atLine(file, record.line(), String.valueOf(e.getMessage()));
        }
    }

    private boolean isTyped(String cell)
    {
        return profile(Stream.of(cell)).isTyped();
    }

    /// Of the values below the first record.
    private ValueProfile profile(List<CsvRecord> table, int column)
    {
        return profile(cellsBelowFirst(table, column));
    }

    private ValueProfile profile(Stream<String> cells)
    {
        ValueProfile profile = ValueProfile.of(options.dateFormat());
        cells.filter(cell -> !CsvDialect.isNull(cell.strip(), options.nullText())).forEach(profile::add);
        return profile;
    }

    private static Stream<String> cellsBelowFirst(List<CsvRecord> table, int column)
    {
        return table.stream().skip(1).filter(record -> column < record.cells().size()).map(record -> record.cells().get(column));
    }
}
