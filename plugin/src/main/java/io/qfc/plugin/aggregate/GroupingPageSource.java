package io.qfc.plugin.aggregate;

import com.google.common.base.Throwables;
import io.qfc.format.array.RecordBatch;
import io.qfc.format.compute.aggregate.MultiPassAggregation;
import io.qfc.format.compute.aggregate.SumOverflowException;
import io.qfc.plugin.error.Failures;
import io.qfc.plugin.read.ScanMetrics;
import io.trino.spi.TrinoException;
import io.trino.spi.connector.ConnectorPageSource;
import io.trino.spi.connector.MemoryContext;
import io.trino.spi.connector.SourcePage;
import io.trino.spi.metrics.Metrics;
import org.jspecify.annotations.Nullable;

import java.io.IOException;
import java.util.Collections;
import java.util.Iterator;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;

import static io.trino.spi.StandardErrorCode.NUMERIC_VALUE_OUT_OF_RANGE;

/// Computes the groups of one split. Each call does a bounded amount of work: a morsel, the merging
/// of a pass, or a page of output.
final class GroupingPageSource
        implements ConnectorPageSource
{
    private final Pass.Input input;
    private final Executor pool;
    private final MemoryContext memory;
    private final MultiPassAggregation passes;
    private final GroupOutput output;

    private @Nullable Pass pass;
    /// The groups of the last pass that have yet to be returned, and the memory behind them.
    private Iterator<RecordBatch> groups = Collections.emptyIterator();
    private long groupBytes;
    private boolean waiting;
    private boolean enough;
    private boolean finished;

    GroupingPageSource(Pass.Input input, GroupOutput output, Executor pool, MemoryContext memory)
    {
        this.input = input;
        this.output = output;
        this.pool = pool;
        this.memory = memory;
        this.passes = new MultiPassAggregation(input.grouping().aggregation());
    }

    @Override
    public @Nullable SourcePage getNextSourcePage()
    {
        try {
            Optional<SourcePage> page = Failures.call("read table " + input.scan().table().name(), this::advance);
            memory.setBytes(groupBytes + passes.retainedBytes() + output.retainedBytes() + (pass == null ? 0 : pass.retainedBytes()));
            return page.orElse(null);
        }
        catch (SumOverflowException e) {
            throw new TrinoException(NUMERIC_VALUE_OUT_OF_RANGE, e.isDecimal() ? "Decimal overflow" : "bigint addition overflow: " + e.getMessage(), e);
        }
    }

    private Optional<SourcePage> advance()
            throws IOException
    {
        if (groups.hasNext()) {
            return output.add(groups.next());
        }
        groups = Collections.emptyIterator();
        groupBytes = 0;
        if (enough || passes.isFinished()) {
            Optional<SourcePage> page = output.nextHeld();
            finished = page.isEmpty();
            return page;
        }
        if (pass == null) {
            pass = new Pass(input, passes::newTable, pool);
            input.usage().add(ScanMetrics.AGGREGATION_PASSES, 1);
        }
        waiting = !pass.advance();
        if (pass.queue().idle().isDone()) {
            end(pass);
            pass = null;
        }
        return Optional.empty();
    }

    private void end(Pass ended)
            throws IOException
    {
        switch (ended.queue().stopped().orElse(null)) {
            case MorselQueue.Stop.Failure(Throwable cause) -> {
                Throwables.throwIfInstanceOf(cause, IOException.class);
                Throwables.throwIfUnchecked(cause);
                throw new IllegalStateException(cause);
            }
            case MorselQueue.Stop.Overflow(double progress) -> passes.divide(ended.tables(), progress);
            case null, default -> {
                enough = ended.queue().stopped().isPresent();
                groupBytes = ended.retainedBytes();
                groups = passes.complete(ended.tables());
            }
        }
    }

    @Override
    public CompletableFuture<?> isBlocked()
    {
        return pass != null && waiting ? pass.queue().idle().copy() : NOT_BLOCKED;
    }

    @Override
    public boolean isFinished()
    {
        return finished;
    }

    @Override
    public long getCompletedBytes()
    {
        return input.usage().bytes();
    }

    @Override
    public OptionalLong getCompletedPositions()
    {
        return OptionalLong.of(input.usage().rows());
    }

    @Override
    public long getReadTimeNanos()
    {
        return input.usage().readNanos();
    }

    @Override
    public Metrics getMetrics()
    {
        return input.usage().metrics();
    }

    /// The pool's threads stop at their next batch, and close their files.
    @Override
    public void close()
    {
        if (pass != null) {
            pass.queue().stop(new MorselQueue.Stop.Enough());
            pass = null;
        }
        finished = true;
        groups = Collections.emptyIterator();
        memory.setBytes(0);
    }
}
