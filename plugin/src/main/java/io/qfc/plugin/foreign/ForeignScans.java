package io.qfc.plugin.foreign;

import com.google.inject.Inject;
import io.qfc.plugin.error.Failures;
import io.qfc.plugin.foreign.value.ForeignColumn;
import io.qfc.plugin.storage.ByteSources;
import io.qfc.plugin.storage.MeteredSource;
import io.trino.spi.Page;
import io.trino.spi.connector.ConnectorPageSource;
import io.trino.spi.connector.ConnectorSession;
import io.trino.spi.connector.ConnectorSplitSource;
import io.trino.spi.connector.SourcePage;

import java.io.EOFException;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import java.util.function.LongConsumer;

import static io.trino.spi.type.TypeUtils.readNativeValue;
import static java.util.Objects.requireNonNull;

/// Makes the splits and the page sources of foreign files.
public final class ForeignScans
{
    /// Smaller ranges would cost more in opening the file than they gain in cores.
    private static final long MIN_SPLIT_BYTES = 2 << 20;

    private final ByteSources sources;

    @Inject
    public ForeignScans(ByteSources sources)
    {
        this.sources = requireNonNull(sources, "sources is null");
    }

    /// A failure of storage is named as such at once, before a parser can take it for a fault of the file.
    static MeteredSource open(ByteSources sources, ConnectorSession session, String location, long sizeBytes)
    {
        return sources.open(session.getIdentity(), location, sizeBytes, failure -> {
            if (!(failure instanceof EOFException)) {
                throw Failures.translate("read " + location, failure);
            }
        });
    }

    /// @param wantedSplits as many as would keep the cluster busy
    public ConnectorSplitSource splits(ConnectorSession session, ForeignTableHandle table, long wantedSplits, long maxSplitBytes, Executor executor)
    {
        List<ForeignFile> files = table.files().stream().filter(file -> mayMatch(table, file)).toList();
        long totalBytes = files.stream().mapToLong(ForeignFile::sizeBytes).sum();
        long splitBytes = Math.min(maxSplitBytes, Math.max(MIN_SPLIT_BYTES, Math.ceilDiv(totalBytes, wantedSplits)));
        return new ForeignSplitSource(files, file -> open(sources, session, file.location(), file.sizeBytes()), Math.max(1, splitBytes), executor);
    }

    private static boolean mayMatch(ForeignTableHandle table, ForeignFile file)
    {
        return table.wanted().getDomains().map(domains -> domains.entrySet().stream()
                        .filter(domain -> table.folderColumns().contains(domain.getKey().name()))
                        .allMatch(domain -> domain.getValue().includesNullableValue(readNativeValue(domain.getKey().type(), FolderColumns.value(file, domain.getKey()), 0))))
                .orElse(false);
    }

    public ConnectorPageSource read(ConnectorSession session, ForeignTableHandle table, ForeignSplit split, List<ForeignColumn> columns, LongConsumer memory)
    {
        return new ForeignPageSource(open(sources, session, split.file().location(), split.file().sizeBytes()), table, split, columns, memory);
    }

    /// Reads all rows on this thread, in the order of the files.
    public void readAll(ConnectorSession session, ForeignTableHandle table, Consumer<Page> consumer)
            throws IOException
    {
        for (ForeignFile file : table.files()) {
            try (ConnectorPageSource pages = read(session, table, new ForeignSplit(file, 0, file.sizeBytes(), 1), table.columns(), _ -> {})) {
                for (SourcePage page = pages.getNextSourcePage(); page != null; page = pages.getNextSourcePage()) {
                    consumer.accept(page.getPage());
                }
            }
        }
    }
}
