package io.qfc.plugin.foreign.text;

import io.qfc.format.segment.ByteSource;
import io.qfc.plugin.foreign.value.ForeignColumn;
import io.trino.spi.block.BlockBuilder;

import java.io.IOException;
import java.util.function.Consumer;

/// A cursor over the rows of a range of a text file.
sealed interface TextRows
        permits CsvRows, JsonRows
{
    static TextRows open(ByteSource file, TextLayout layout, TextRange range, TextInput input)
            throws IOException
    {
        return layout.dialect().isPresent() ? new CsvRows(file.name(), input, layout.dialect().orElseThrow(), range) : new JsonRows(file.name(), input, range);
    }

    /// @return false at the end
    boolean advance()
            throws IOException;

    /// On which the current row starts.
    long line();

    /// Gives what appends the current row's value of a column, which is null if the file lacks the column.
    Consumer<BlockBuilder> appender(ForeignColumn column);
}
