package io.qfc.plugin.foreign.text;

import com.google.common.collect.Lists;
import io.qfc.format.segment.ByteSource;
import io.qfc.plugin.foreign.value.BadValueException;
import io.qfc.plugin.foreign.value.ForeignColumn;
import io.qfc.plugin.foreign.value.JsonValues;
import io.qfc.plugin.foreign.value.PageReader;
import io.trino.spi.Page;
import io.trino.spi.PageBuilder;
import io.trino.spi.block.BlockBuilder;
import org.jspecify.annotations.Nullable;

import java.io.IOException;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;

/// Reads some columns of a range of a CSV or JSON file. The values of the others are not looked at.
public final class TextPageReader
        implements PageReader
{
    private static final int MAX_PAGE_ROWS = 8192;

    private final String file;
    private final TextInput input;
    private final TextRows rows;
    private final List<ForeignColumn> columns;
    private final Set<String> knownNames;
    private final List<Consumer<BlockBuilder>> appenders;
    private final PageBuilder page;

    /// @param knownNames of all columns of the table, beyond which a row may have nothing
    public TextPageReader(ByteSource file, TextLayout layout, TextRange range, List<ForeignColumn> columns, Set<String> knownNames)
            throws IOException
    {
        this.file = file.name();
        this.input = TextInput.open(file, range, layout.compression(), layout.encoding());
        try {
            this.rows = TextRows.open(file, layout, range, input);
        }
        catch (IOException | RuntimeException e) {
            input.close();
            throw e;
        }
        this.columns = columns;
        this.knownNames = knownNames;
        this.appenders = columns.stream().map(rows::appender).toList();
        this.page = new PageBuilder(Lists.transform(columns, ForeignColumn::type));
    }

    @Override
    public @Nullable Page next()
            throws IOException
    {
        page.reset();
        while (!page.isFull() && page.getPositionCount() < MAX_PAGE_ROWS && rows.advance()) {
            appendRow();
        }
        return page.isEmpty() ? null : page.build();
    }

    private void appendRow()
    {
        if (rows instanceof JsonRows json) {
            try {
                JsonValues.checkKnown(json.members(), knownNames);
            }
            catch (BadValueException e) {
                throw TextErrors.atLine(file, rows.line(), String.valueOf(e.getMessage()));
            }
        }
        page.declarePosition();
        for (int column = 0; column < columns.size(); column++) {
            try {
                appenders.get(column).accept(page.getBlockBuilder(column));
            }
            catch (BadValueException e) {
                throw TextErrors.atCell(file, rows.line(), columns.get(column).name(), e);
            }
        }
    }

    @Override
    public long retainedBytes()
    {
        return page.getRetainedSizeInBytes();
    }

    @Override
    public void close()
            throws IOException
    {
        input.close();
    }
}
