package io.qfc.plugin.read.aggregate;

import com.google.common.collect.Lists;
import io.qfc.format.array.RecordBatch;
import io.qfc.format.compute.sort.RowOrder;
import io.qfc.format.compute.sort.TopN;
import io.qfc.format.scan.RangeScan;
import io.qfc.plugin.plan.Plan;
import io.qfc.plugin.plan.QfcColumnHandle;
import io.qfc.plugin.type.BlockConverter;
import io.trino.spi.Page;
import io.trino.spi.block.Block;
import io.trino.spi.connector.SourcePage;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/// Turns batches of groups into the pages that the engine asked for. Under ORDER BY and LIMIT it
/// holds the best groups back until all have been seen.
final class AggregationOutput
{
    private final List<Integer> positions;
    private final List<BlockConverter> converters;
    private final Optional<TopN> best;
    private int bestReturned;
    private long rowsAllowed;

    /// @param plan an aggregation, alone or under a top-N or a limit
    AggregationOutput(Plan plan, List<QfcColumnHandle> columns)
    {
        List<QfcColumnHandle> outputs = ((Plan.Aggregate) plan.rowSource()).outputs();
        this.positions = columns.stream().map(outputs::indexOf).toList();
        this.converters = columns.stream().map(column -> new BlockConverter(column.type())).toList();
        this.best = plan instanceof Plan.TopN top
                ? Optional.of(new TopN(RowOrder.of(Lists.transform(top.keys(), key -> key.at(outputs.indexOf(key.column())))), top.count()))
                : Optional.empty();
        this.rowsAllowed = plan instanceof Plan.Limit limit ? limit.count() : Long.MAX_VALUE;
    }

    /// The page of these groups, unless they are held back.
    Optional<SourcePage> add(RecordBatch groups)
    {
        if (best.isPresent()) {
            best.orElseThrow().add(groups);
            return Optional.empty();
        }
        int rowCount = (int) Math.min(groups.rowCount(), rowsAllowed);
        rowsAllowed -= rowCount;
        return Optional.of(toPage(groups.slice(0, rowCount)));
    }

    /// Whether a limit has been met.
    boolean isComplete()
    {
        return rowsAllowed == 0;
    }

    /// After the last batch, the next page of the groups that were held back.
    Optional<SourcePage> nextHeld()
    {
        return best.flatMap(TopN::result).filter(groups -> bestReturned < groups.rowCount()).map(groups -> {
            RecordBatch next = groups.slice(bestReturned, Math.min(RangeScan.BATCH_ROWS, groups.rowCount() - bestReturned));
            bestReturned += next.rowCount();
            return toPage(next);
        });
    }

    long retainedBytes()
    {
        return best.map(TopN::retainedBytes).orElse(0L);
    }

    private SourcePage toPage(RecordBatch groups)
    {
        Block[] blocks = new Block[positions.size()];
        Arrays.setAll(blocks, channel -> converters.get(channel).toBlock(groups.column(positions.get(channel))));
        return SourcePage.create(new Page(groups.rowCount(), blocks));
    }
}
