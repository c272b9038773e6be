package io.qfc.plugin.read.page;

import com.google.common.base.Suppliers;
import com.google.common.collect.Lists;
import com.google.inject.Inject;
import io.qfc.format.compute.sort.RowOrder;
import io.qfc.format.compute.sort.SortKey;
import io.qfc.format.compute.topn.SharedTopNThreshold;
import io.qfc.plugin.error.Failures;
import io.qfc.plugin.foreign.ForeignScans;
import io.qfc.plugin.foreign.ForeignSplit;
import io.qfc.plugin.foreign.ForeignTableHandle;
import io.qfc.plugin.foreign.value.ForeignColumn;
import io.qfc.plugin.plan.PageGrouping;
import io.qfc.plugin.plan.Plan;
import io.qfc.plugin.plan.QfcColumnHandle;
import io.qfc.plugin.plan.QfcSplit;
import io.qfc.plugin.plan.QfcTableHandle;
import io.qfc.plugin.plan.SplitWork;
import io.qfc.plugin.read.DynamicFilterFeed;
import io.qfc.plugin.read.OpenFile;
import io.qfc.plugin.read.ReadOptions;
import io.qfc.plugin.read.TableScan;
import io.qfc.plugin.read.TableScanFactory;
import io.qfc.plugin.read.aggregate.AggregationPageSource;
import io.qfc.plugin.read.aggregate.AggregationPool;
import io.qfc.plugin.read.aggregate.ResultCache;
import io.qfc.plugin.type.EngineOrders;
import io.trino.spi.connector.ColumnHandle;
import io.trino.spi.connector.ConnectorPageSource;
import io.trino.spi.connector.ConnectorPageSourceProvider;
import io.trino.spi.connector.ConnectorSession;
import io.trino.spi.connector.ConnectorSplit;
import io.trino.spi.connector.ConnectorTableCredentials;
import io.trino.spi.connector.ConnectorTableHandle;
import io.trino.spi.connector.ConnectorTransactionHandle;
import io.trino.spi.connector.DynamicFilter;
import io.trino.spi.connector.MemoryContext;
import org.jspecify.annotations.Nullable;

import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.IntStream;

import static io.trino.plugin.base.util.Closables.closeAllSuppress;
import static java.util.Objects.requireNonNull;

/// Makes the page sources of one scan on one node. The engine makes a provider for each scan of a task.
public final class QfcPageSourceProvider
        implements ConnectorPageSourceProvider
{
    private final TableScanFactory scans;
    private final EngineOrders orders;
    private final AggregationPool pool;
    private final ResultCache results;
    private final ForeignScans foreignScans;
    private @Nullable SharedState shared;

    @Inject
    public QfcPageSourceProvider(TableScanFactory scans, EngineOrders orders, AggregationPool pool, ResultCache results, ForeignScans foreignScans)
    {
        this.foreignScans = requireNonNull(foreignScans, "foreignScans is null");
        this.results = requireNonNull(results, "results is null");
        this.scans = requireNonNull(scans, "scans is null");
        this.orders = requireNonNull(orders, "orders is null");
        this.pool = requireNonNull(pool, "pool is null");
    }

    @Override
    public ConnectorPageSource createPageSource(
            ConnectorTransactionHandle transaction,
            ConnectorSession session,
            ConnectorSplit split,
            ConnectorTableHandle table,
            Optional<ConnectorTableCredentials> credentials,
            List<ColumnHandle> columnHandles,
            DynamicFilter dynamicFilter,
            MemoryContext splitMemory)
    {
        if (table instanceof ForeignTableHandle files) {
            return foreignScans.read(session, files, (ForeignSplit) split, Lists.transform(columnHandles, ForeignColumn.class::cast), splitMemory::setBytes);
        }
        Plan plan = ((QfcTableHandle) table).plan();
        List<QfcColumnHandle> columns = Lists.transform(columnHandles, QfcColumnHandle.class::cast);
        return Failures.call("read table " + plan.scan().table().name(), () -> {
            SharedState state = sharedState(session, plan);
            MemoryContext memory = state.lookupMemory().addTo(splitMemory);
            return switch (((QfcSplit) split).work()) {
                case SplitWork.FileRange range -> scanRange(state.scan(), plan, range, columns, ((QfcSplit) split).grouping(), new DynamicFilterFeed(session, dynamicFilter), memory);
                case SplitWork.TopNRanges ranges -> new TopNPageSource(state.scan(), (Plan.TopN) plan, state.topNThreshold().get(), ranges, columns, memory);
                case SplitWork.Groups groups -> AggregationPageSource.create(session, state.scan(), plan, groups, columns, dynamicFilter, pool, results, memory);
            };
        });
    }

    private static ConnectorPageSource scanRange(
            TableScan scan,
            Plan plan,
            SplitWork.FileRange range,
            List<QfcColumnHandle> columns,
            PageGrouping grouping,
            DynamicFilterFeed dynamicFilters,
            MemoryContext memory)
    {
        long limit = plan instanceof Plan.Limit pushed ? pushed.count() : Long.MAX_VALUE;
        OpenFile file = scan.open(range.file());
        try {
            return new RangePageSource(scan, file, range.rows(), limit, columns, grouping, dynamicFilters, memory);
        }
        catch (RuntimeException e) {
            throw closeAllSuppress(e, file);
        }
    }

    private synchronized SharedState sharedState(ConnectorSession session, Plan plan)
    {
        if (shared == null || !shared.plan().equals(plan) || !shared.queryId().equals(session.getQueryId())) {
            TableScan scan = scans.start(ReadOptions.of(session), plan.scan());
            shared = new SharedState(session.getQueryId(), plan, scan, new SharedReservation(scan.lookupBytes()), Suppliers.memoize(() -> newThreshold((Plan.TopN) plan)));
        }
        return shared;
    }

    private SharedTopNThreshold newThreshold(Plan.TopN plan)
    {
        List<SortKey> keys = IntStream.range(0, plan.keys().size()).mapToObj(position -> plan.keys().get(position).at(position)).toList();
        return new SharedTopNThreshold(new RowOrder(keys, orders), plan.count());
    }

    /// What the splits of a task have in common.
    ///
    /// @param lookupMemory counts the dimensions against the query, which keeps them alive even if their cache drops them
    /// @param topNThreshold lets one split leave a row out in favour of another split's. That row is never missed, since
    ///         the engine takes or drops the output of a task as a whole.
    private record SharedState(String queryId, Plan plan, TableScan scan, SharedReservation lookupMemory, Supplier<SharedTopNThreshold> topNThreshold) {}
}
