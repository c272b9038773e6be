package io.qfc.plugin.foreign;

import io.qfc.plugin.error.Failures;
import io.qfc.plugin.foreign.parquet.ParquetPageReader;
import io.qfc.plugin.foreign.text.TextLayout;
import io.qfc.plugin.foreign.text.TextPageReader;
import io.qfc.plugin.foreign.text.TextRange;
import io.qfc.plugin.foreign.value.ForeignColumn;
import io.qfc.plugin.foreign.value.PageReader;
import io.qfc.plugin.storage.MeteredSource;
import io.trino.spi.Page;
import io.trino.spi.block.Block;
import io.trino.spi.block.RunLengthEncodedBlock;
import io.trino.spi.connector.ConnectorPageSource;
import io.trino.spi.connector.SourcePage;
import org.jspecify.annotations.Nullable;

import java.io.IOException;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.LongConsumer;
import java.util.stream.IntStream;

import static com.google.common.collect.ImmutableSet.toImmutableSet;

/// Reads one [ForeignSplit], and adds the columns that come from its folders.
final class ForeignPageSource
        implements ConnectorPageSource
{
    private final MeteredSource source;
    private final ForeignTableHandle table;
    private final ForeignSplit split;
    private final List<ForeignColumn> columns;
    private final LongConsumer memory;
    private @Nullable PageReader reader;
    private long rowCount;
    private boolean finished;

    ForeignPageSource(MeteredSource source, ForeignTableHandle table, ForeignSplit split, List<ForeignColumn> columns, LongConsumer memory)
    {
        this.source = source;
        this.table = table;
        this.split = split;
        this.columns = columns;
        this.memory = memory;
    }

    @Override
    public @Nullable SourcePage getNextSourcePage()
    {
        return Failures.call("read files", this::read).map(SourcePage::create).orElse(null);
    }

    private Optional<Page> read()
            throws IOException
    {
        if (reader == null) {
            reader = open(columns.stream().filter(column -> !isFromFolder(column)).toList());
        }
        Page page = reader.next();
        memory.accept(reader.retainedBytes());
        if (page == null) {
            finished = true;
            return Optional.empty();
        }
        rowCount += page.getPositionCount();
        Iterator<Block> stored = IntStream.range(0, page.getChannelCount()).mapToObj(page::getBlock).iterator();
        Block[] blocks = columns.stream()
                .map(column -> isFromFolder(column) ? RunLengthEncodedBlock.create(FolderColumns.value(split.file(), column), page.getPositionCount()) : stored.next())
                .toArray(Block[]::new);
        return Optional.of(new Page(page.getPositionCount(), blocks));
    }

    private PageReader open(List<ForeignColumn> stored)
            throws IOException
    {
        TextLayout layout = split.file().text().orElse(null);
        if (layout == null) {
            return ParquetPageReader.open(source, split.start(), split.end(), stored, table.wanted());
        }
        Set<String> names = table.columns().stream().filter(column -> !isFromFolder(column)).map(ForeignColumn::name).collect(toImmutableSet());
        return new TextPageReader(source, layout, new TextRange(split.start(), split.end(), split.firstLine()), stored, names);
    }

    private boolean isFromFolder(ForeignColumn column)
    {
        return table.folderColumns().contains(column.name()) || split.file().folderValues().containsKey(column.name());
    }

    @Override
    public boolean isFinished()
    {
        return finished;
    }

    @Override
    public long getCompletedBytes()
    {
        return source.bytesRead();
    }

    @Override
    public OptionalLong getCompletedPositions()
    {
        return OptionalLong.of(rowCount);
    }

    @Override
    public long getReadTimeNanos()
    {
        return source.readNanos();
    }

    @Override
    public void close()
            throws IOException
    {
        finished = true;
        try (source) {
            if (reader != null) {
                reader.close();
            }
        }
        finally {
            memory.accept(0);
        }
    }
}
