package io.qfc.plugin.read.aggregate;

import com.google.common.base.Throwables;
import io.qfc.format.array.RecordBatch;
import io.qfc.format.compute.aggregate.GroupTable;
import io.qfc.format.compute.aggregate.MultiPassAggregation;
import io.qfc.format.compute.aggregate.SumOverflowException;
import io.qfc.format.summary.SummaryMerge;
import io.qfc.plugin.config.AggregationSessionProperties;
import io.qfc.plugin.error.Failures;
import io.qfc.plugin.expression.CompiledAggregation;
import io.qfc.plugin.plan.KeyRange;
import io.qfc.plugin.plan.Plan;
import io.qfc.plugin.plan.QfcColumnHandle;
import io.qfc.plugin.plan.SplitWork;
import io.qfc.plugin.read.DynamicFilterFeed;
import io.qfc.plugin.read.ScanMetrics;
import io.qfc.plugin.read.TableScan;
import io.qfc.plugin.summary.SummaryErrors;
import io.qfc.plugin.type.StateKind;
import io.trino.spi.TrinoException;
import io.trino.spi.connector.ConnectorPageSource;
import io.trino.spi.connector.ConnectorSession;
import io.trino.spi.connector.DynamicFilter;
import io.trino.spi.connector.MemoryContext;
import io.trino.spi.connector.SourcePage;
import io.trino.spi.metrics.Metrics;
import org.jspecify.annotations.Nullable;

import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Supplier;

import static io.trino.spi.StandardErrorCode.NUMERIC_VALUE_OUT_OF_RANGE;

/// Computes the groups of one split. Each call does a bounded amount of work: a morsel, the merging
/// of a pass, or a page of output.
public final class AggregationPageSource
        implements ConnectorPageSource
{
    private final AggregationPass.Input input;
    private final Optional<SplitResults> results;
    private final Executor pool;
    private final MemoryContext memory;
    private final AggregationOutput output;
    /// Those that remain, with the current one first.
    private final Queue<KeyRange> keyRanges;

    private MultiPassAggregation passes;
    private @Nullable CompletableFuture<?> turn;
    private @Nullable List<Morsel> morsels;
    private @Nullable AggregationPass pass;
    /// The groups of the last pass that have yet to be returned, and the memory behind them.
    private Iterator<RecordBatch> groups = Collections.emptyIterator();
    private long groupBytes;
    private boolean waiting;
    private boolean limitReached;
    private boolean finished;

    /// @param plan an aggregation, alone or under a top-N or a limit
    public static AggregationPageSource create(
            ConnectorSession session,
            TableScan scan,
            Plan plan,
            SplitWork.Groups split,
            List<QfcColumnHandle> columns,
            DynamicFilter dynamicFilter,
            AggregationPool pool,
            ResultCache cache,
            MemoryContext memory)
    {
        Plan.Aggregate aggregate = (Plan.Aggregate) plan.rowSource();
        // Keys are final as soon as they are seen, but aggregates only at the end of the input.
        long groupLimit = plan instanceof Plan.Limit limit && aggregate.calls().isEmpty() ? limit.count() : Long.MAX_VALUE;
        int threads = Math.min(split.maxThreads(), pool.threadsPerSplit());
        CompiledAggregation compiled = CompiledAggregation.of(aggregate, scan.compiler());
        DynamicFilter applied = plan.guaranteed() ? DynamicFilter.EMPTY : dynamicFilter;
        Supplier<DynamicFilterFeed> dynamicFilters = () -> new DynamicFilterFeed(session, applied);
        long minMorselRows = AggregationSessionProperties.minMorselRows(session);
        AggregationPass.Input input = new AggregationPass.Input(scan, compiled, split, threads, minMorselRows, dynamicFilters, groupLimit, new ScanUsage());

        // An external file may change, and a cached result stands for the groups of all ranges.
        boolean cacheable = !aggregate.source().table().external() && split.keyRanges().isEmpty();
        boolean usesCache = cacheable && AggregationSessionProperties.isResultCacheEnabled(session) && cache.getMaxSizeInBytes() > 0;
        boolean computesWholeResults = groupLimit == Long.MAX_VALUE && applied.getColumnsCovered().isEmpty();
        Optional<SplitResults> results = usesCache ? Optional.of(new SplitResults(cache, aggregate, split.memoryBytes() / threads, computesWholeResults)) : Optional.empty();
        return new AggregationPageSource(input, results, new AggregationOutput(plan, columns), pool, memory);
    }

    AggregationPageSource(AggregationPass.Input input, Optional<SplitResults> results, AggregationOutput output, Executor pool, MemoryContext memory)
    {
        this.input = input;
        this.results = results;
        this.output = output;
        this.pool = pool;
        this.memory = memory;
        this.keyRanges = new ArrayDeque<>(input.split().keyRanges());
        this.passes = new MultiPassAggregation(input.compiled().aggregation());
    }

    @Override
    public @Nullable SourcePage getNextSourcePage()
    {
        try {
            Optional<SourcePage> page = Failures.call(input.scan().activity(), this::advance);
            memory.setBytes(groupBytes + passes.retainedBytes() + output.retainedBytes() + (pass == null ? 0 : pass.retainedBytes()));
            return page.orElse(null);
        }
        catch (SumOverflowException e) {
            throw new TrinoException(NUMERIC_VALUE_OUT_OF_RANGE, e.isDecimal() ? "Decimal overflow" : "bigint addition overflow: " + e.getMessage(), e);
        }
        catch (SummaryMerge.MergeException e) {
            throw SummaryErrors.translate("merge", StateKind.typeOf(e.type()).orElseThrow(), e.failure());
        }
    }

    private Optional<SourcePage> advance()
            throws IOException
    {
        if (output.isComplete()) {
            finished = true;
            return Optional.empty();
        }
        if (groups.hasNext()) {
            return output.add(groups.next());
        }
        groups = Collections.emptyIterator();
        groupBytes = 0;
        if (passes.isFinished() && keyRanges.size() > 1) {
            keyRanges.remove();
            passes = new MultiPassAggregation(input.compiled().aggregation());
        }
        if (limitReached || passes.isFinished()) {
            Optional<SourcePage> page = output.nextHeld();
            finished = page.isEmpty();
            return page;
        }
        if (turn == null) {
            turn = results.<CompletableFuture<?>>map(cached -> cached.awaitTurn(input.split())).orElse(NOT_BLOCKED);
        }
        if (!turn.isDone()) {
            return Optional.empty();
        }
        if (pass == null) {
            pass = new AggregationPass(input, Optional.ofNullable(keyRanges.peek()), morsels(), passes::newTable, pool);
            input.usage().add(ScanMetrics.AGGREGATION_PASSES, 1);
        }
        waiting = !pass.advance();
        if (pass.ended().isDone()) {
            end(pass);
            pass = null;
        }
        return Optional.empty();
    }

    private List<Morsel> morsels()
            throws IOException
    {
        if (morsels == null) {
            MorselPlanner planner = new MorselPlanner(input.scan(), input.threads(), input.minMorselRows(), input.usage());
            morsels = results.isPresent() ? planner.plan(input.split().files(), results.orElseThrow()) : planner.plan(input.split().files());
        }
        return morsels;
    }

    private void end(AggregationPass ended)
            throws IOException
    {
        List<GroupTable> tables = ended.takeTables();
        // Further passes mean that the results are large.
        results.ifPresent(SplitResults::stopStoring);
        switch (ended.queue().stopped().orElse(null)) {
            case MorselQueue.Stop.Failure(Throwable cause) -> {
                Throwables.throwIfInstanceOf(cause, IOException.class);
                Throwables.throwIfUnchecked(cause);
                throw new IllegalStateException(cause);
            }
            case MorselQueue.Stop.Overflow(double progress) -> passes.divide(tables, progress);
            case null, default -> {
                limitReached = ended.queue().stopped().isPresent();
                groupBytes = ended.retainedBytes();
                groups = passes.complete(tables);
            }
        }
    }

    @Override
    public CompletableFuture<?> isBlocked()
    {
        if (turn != null && !turn.isDone()) {
            return turn.copy();
        }
        return pass != null && waiting ? pass.ended().copy() : NOT_BLOCKED;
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
            pass.queue().stop(new MorselQueue.Stop.NoMoreWanted());
            pass = null;
        }
        results.ifPresent(SplitResults::stopStoring);
        finished = true;
        groups = Collections.emptyIterator();
        memory.setBytes(0);
    }
}
