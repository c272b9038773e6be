package io.qfc.plugin.foreign.text;

import io.qfc.plugin.foreign.value.ForeignColumn;
import io.qfc.plugin.foreign.value.ValueParser;
import io.qfc.plugin.foreign.value.ValueParsers;
import io.trino.spi.block.BlockBuilder;
import org.jspecify.annotations.Nullable;

import java.io.IOException;
import java.util.BitSet;
import java.util.List;
import java.util.function.Consumer;

/// The rows of CSV text: its records without the title, the header and blank ones.
final class CsvRows
        implements TextRows
{
    private final String file;
    private final TextInput input;
    private final CsvDialect dialect;
    private final CsvRecords records;
    private final int namedWidth;
    private CsvRecord record = new CsvRecord(0, List.of(), new BitSet());

    CsvRows(String file, TextInput input, CsvDialect dialect, TextRange range)
            throws IOException
    {
        this.file = file;
        this.input = input;
        this.dialect = dialect;
        this.records = new CsvRecords(file, input, range.firstLine(), dialect.separator(), dialect.quote(), dialect.padded());
        this.namedWidth = new CsvRecord(0, dialect.names(), new BitSet()).filledWidth();
        if (range.start() == 0) {
            records.skipLines(dialect.skipLines());
            if (dialect.header()) {
                records.next();
            }
        }
    }

    @Override
    public boolean advance()
            throws IOException
    {
        while (true) {
            input.endRecord();
            CsvRecord next = records.next();
            if (next == null) {
                return false;
            }
            if (!(dialect.quotesAll() ? next.isWithoutText() : next.isBlank())) {
                record = next;
                checkWidth();
                return true;
            }
        }
    }

    /// Further cells may follow as long as they are empty.
    private void checkWidth()
    {
        List<String> names = dialect.names();
        if (record.cells().size() < namedWidth || record.filledWidth() > names.size()) {
            throw TextErrors.atLine(file, record.line(), "the row has %s cells, but the table has %s columns. If they were found wrongly, set the argument separator or the argument skip_lines".formatted(record.cells().size(), names.size()));
        }
        for (int column = 0; column < Math.min(names.size(), record.cells().size()); column++) {
            if (names.get(column).isEmpty() && !record.cells().get(column).isBlank()) {
                throw TextErrors.atLine(file, record.line(), "cell %s has a value, but its column has no name in the header".formatted(column + 1));
            }
        }
    }

    @Override
    public long line()
    {
        return record.line();
    }

    /// The current row's text in the file's column of this position, or null.
    @Nullable
    String cell(int column)
    {
        String cell = record.cells().get(column);
        boolean quoted = record.quoted().get(column);
        String text = dialect.padded() && !quoted ? cell.strip() : cell;
        boolean literal = quoted && !dialect.quotesAll();
        return !literal && CsvDialect.isNull(text, dialect.nullText()) ? null : text;
    }

    @Override
    public Consumer<BlockBuilder> appender(ForeignColumn column)
    {
        int position = dialect.names().indexOf(column.name());
        ValueParser parser = ValueParsers.of(column.type(), column.spelling());
        return out -> {
            String text = position < 0 ? null : cell(position);
            if (text == null) {
                out.appendNull();
            }
            else {
                parser.append(text, out);
            }
        };
    }
}
