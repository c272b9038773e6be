package io.qfc.plugin.foreign;

import com.google.common.util.concurrent.Futures;
import io.airlift.concurrent.MoreFutures;
import io.qfc.format.segment.ByteSource;
import io.qfc.plugin.error.Failures;
import io.qfc.plugin.foreign.text.TextCutter;
import io.qfc.plugin.foreign.text.TextLayout;
import io.qfc.plugin.foreign.text.TextRange;
import io.trino.spi.connector.ConnectorSplit;
import io.trino.spi.connector.ConnectorSplitSource;
import io.trino.spi.connector.DynamicFilterSnapshot;
import org.jspecify.annotations.Nullable;

import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Function;
import java.util.stream.Stream;

import static io.trino.plugin.base.util.Closables.closeAllSuppress;

/// Cuts foreign files into splits. Text has to be read for that, so each of its splits is handed over as soon as it is known.
final class ForeignSplitSource
        implements ConnectorSplitSource
{
    private final Iterator<ForeignFile> files;
    private final Function<ForeignFile, ByteSource> opener;
    private final long splitBytes;
    private final Executor executor;
    private final Queue<ConnectorSplit> ready = new ArrayDeque<>();
    private @Nullable Cutting cutting;
    private volatile boolean finished;

    private record Cutting(ForeignFile file, ByteSource source, TextCutter cutter) {}

    ForeignSplitSource(List<ForeignFile> files, Function<ForeignFile, ByteSource> opener, long splitBytes, Executor executor)
    {
        this.files = files.iterator();
        this.opener = opener;
        this.splitBytes = splitBytes;
        this.executor = executor;
    }

    @Override
    public CompletableFuture<List<ConnectorSplit>> getNextBatch(int maxSize, DynamicFilterSnapshot dynamicFilters)
    {
        return MoreFutures.toCompletableFuture(Futures.submit(() -> Failures.call("read files", () -> take(maxSize)), executor));
    }

    private synchronized List<ConnectorSplit> take(int maxSize)
            throws IOException
    {
        while (!finished && cutting == null && ready.size() < maxSize && files.hasNext()) {
            add(files.next());
        }
        if (cutting != null) {
            ForeignFile file = cutting.file();
            Optional<TextRange> next = cutting.cutter().next();
            next.ifPresentOrElse(range -> ready.add(new ForeignSplit(file, range.start(), range.end(), range.firstLine())), this::endCutting);
        }
        List<ConnectorSplit> batch = Stream.generate(ready::remove).limit(Math.min(maxSize, ready.size())).toList();
        if (cutting == null && ready.isEmpty() && !files.hasNext()) {
            finished = true;
        }
        return batch;
    }

    private void add(ForeignFile file)
            throws IOException
    {
        TextLayout layout = file.text().orElse(null);
        if (layout == null) {
            for (long start = 0; start < file.sizeBytes(); start += splitBytes) {
                ready.add(new ForeignSplit(file, start, Math.min(file.sizeBytes(), start + splitBytes), 1));
            }
        }
        else if (file.sizeBytes() > splitBytes && layout.canBeCut()) {
            ByteSource source = opener.apply(file);
            try {
                cutting = new Cutting(file, source, new TextCutter(source, layout, splitBytes));
            }
            catch (IOException | RuntimeException e) {
                closeAllSuppress(e, source);
                throw e;
            }
        }
        else {
            ready.add(new ForeignSplit(file, 0, file.sizeBytes(), 1));
        }
    }

    private synchronized void endCutting()
    {
        Cutting ended = cutting;
        cutting = null;
        if (ended != null) {
            Failures.run("read files", ended.source()::close);
        }
    }

    @Override
    public boolean isFinished()
    {
        return finished;
    }

    @Override
    public void close()
    {
        finished = true;
        endCutting();
    }
}
