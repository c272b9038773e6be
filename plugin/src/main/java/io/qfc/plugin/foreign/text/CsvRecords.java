package io.qfc.plugin.foreign.text;

import de.siegmar.fastcsv.reader.CsvCallbackHandler;
import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import de.siegmar.fastcsv.reader.RecordType;
import io.trino.spi.TrinoException;
import org.jspecify.annotations.Nullable;

import java.io.IOException;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Iterator;
import java.util.List;
import java.util.function.BooleanSupplier;

import static java.util.Objects.requireNonNull;

/// The records of CSV text, as FastCSV parses them.
final class CsvRecords
{
    /// The parser needs some character for a quote, and Unicode promises never to assign this one.
    private static final char NO_QUOTE = '\uFFFF';

    private final String file;
    private final long linesBefore;
    private final Collector collector = new Collector();
    private final CsvReader<CsvRecord> parser;
    private final Iterator<CsvRecord> records;

    /// @param firstLine the number of the text's first line in its file
    CsvRecords(String file, Reader text, long firstLine, String separator, String quote, boolean padded)
    {
        this.file = file;
        this.linesBefore = firstLine - 1;
        this.parser = CsvReader.builder()
                .fieldSeparator(separator)
                .quoteCharacter(quote.isEmpty() ? NO_QUOTE : quote.charAt(0))
                .trimWhitespacesAroundQuotes(padded)
                .allowUnclosedQuote(false)
                .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
                .missingFieldStrategy(FieldMismatchStrategy.IGNORE)
                .build(collector, text);
        this.records = parser.iterator();
    }

    void skipLines(int count)
            throws IOException
    {
        parse(() -> {
            parser.skipLines(count);
            return true;
        });
    }

    /// Null at the end.
    @Nullable
    CsvRecord next()
            throws IOException
    {
        return parse(records::hasNext) ? records.next() : null;
    }

    private boolean parse(BooleanSupplier step)
            throws IOException
    {
        try {
            return step.getAsBoolean();
        }
        catch (UncheckedIOException e) {
            if (e.getCause() instanceof TextInput.RecordTooLongException limit) {
                throw TextErrors.pastLimit(file, collector.line, String.valueOf(limit.getMessage()));
            }
            throw requireNonNull(e.getCause());
        }
        catch (CsvParseException e) {
            if (e.getCause() instanceof TrinoException explained) {
                throw explained;
            }
            // The parser counts lines from where it began, which may be the middle of the file.
            String problem = String.valueOf(e.getMessage()).replaceFirst(" \\(record starting at line \\d+\\)", "");
            String advice = problem.contains("quote") ? ". A quote within quotes must be doubled. If quotes are plain text here, set the argument quote to ''" : "";
            throw TextErrors.atLine(file, collector.line, "in cell %s: %s%s".formatted(collector.cells.size() + 1, problem, advice));
        }
    }

    private final class Collector
            extends CsvCallbackHandler<CsvRecord>
    {
        private long line = 1;
        private List<String> cells = new ArrayList<>();
        private BitSet quoted = new BitSet();

        @Override
        protected void beginRecord(long startingLineNumber)
        {
            line = linesBefore + startingLineNumber;
            cells = new ArrayList<>(cells.size());
            quoted = new BitSet();
        }

        @Override
        protected void addField(char[] buffer, int offset, int length, boolean isQuoted)
        {
            if (cells.size() == TextErrors.MAX_COLUMNS) {
                throw TextErrors.tooManyColumns(file, line);
            }
            quoted.set(cells.size(), isQuoted);
            cells.add(new String(buffer, offset, length));
        }

        @Override
        protected void setComment(char[] buffer, int offset, int length)
        {
            throw new IllegalStateException("The parser was told that there are no comments");
        }

        @Override
        protected void setEmpty() {}

        /// An empty line is a record without cells.
        @Override
        protected RecordType getRecordType()
        {
            return RecordType.DATA;
        }

        @Override
        protected int getFieldCount()
        {
            return cells.size();
        }

        @Override
        protected CsvRecord buildRecord()
        {
            return new CsvRecord(line, cells, quoted);
        }
    }
}
