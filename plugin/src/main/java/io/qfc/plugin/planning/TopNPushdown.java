package io.qfc.plugin.planning;

import io.qfc.plugin.config.ScanSessionProperties;
import io.qfc.plugin.diagnostics.DeclinedException;
import io.qfc.plugin.plan.Plan;
import io.qfc.plugin.plan.QfcColumnHandle;
import io.qfc.plugin.plan.QfcTableHandle;
import io.qfc.plugin.plan.SortColumn;
import io.qfc.plugin.plan.Stacking;
import io.qfc.plugin.read.SnapshotScan;
import io.trino.spi.connector.ColumnHandle;
import io.trino.spi.connector.ConnectorTableHandle;
import io.trino.spi.connector.SortItem;
import io.trino.spi.connector.TopNApplicationResult;
import io.trino.spi.type.FixedWidthType;
import io.trino.spi.type.VarcharType;

import java.util.List;
import java.util.Map;
import java.util.Optional;

import static java.lang.Math.toIntExact;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

/// Lets a scan leave out rows, or groups, that cannot be among the first. The engine keeps its own step to merge what the
/// splits return, which costs a stage, unless an aggregation has one split and its first groups are certain to make one page.
/// Without that step, the engine does not keep several pages in order on their way to an OFFSET.
final class TopNPushdown
{
    /// For more rows than this, most chunks are decoded anyway, and the scan would sort what the engine sorts again.
    private static final int MAX_COUNT = 100_000;

    /// The engine joins the pieces of a page again after a projection if they are smaller than this, and never cuts them.
    private static final int MAX_PAGE_ROWS = 255;
    private static final long MAX_PAGE_BYTES = 256 << 10;
    /// A value of a fixed width, or the offset of another, with its null flag and its code in a dictionary.
    private static final int MAX_SLOT_BYTES = 24;
    private static final int MAX_BYTES_PER_CHARACTER = 4;

    private TopNPushdown() {}

    static Optional<TopNApplicationResult<ConnectorTableHandle>> apply(OfferContext context, long count, List<SortItem> items, Map<String, ColumnHandle> assignments)
    {
        Plan plan = context.plan();
        List<SortColumn> keys = items.stream()
                .map(item -> new SortColumn((QfcColumnHandle) requireNonNull(assignments.get(item.getName())), item.getSortOrder()))
                .toList();
        if (!Stacking.TOP_N.isAllowedOn(plan) || count < 1 || (plan instanceof Plan.TopN earlier && (!earlier.keys().equals(keys) || earlier.count() <= count))) {
            return Optional.empty();
        }

        String offer = keys.stream().map(SortColumn::toString).collect(joining(", ", "top-N ORDER BY ", " LIMIT " + count));
        return context.log().attempt(offer, () -> {
            if (!ScanSessionProperties.isTopNPushdownEnabled(context.session())) {
                throw DeclinedException.turnedOff(ScanSessionProperties.TOPN_PUSHDOWN_ENABLED);
            }
            if (count > MAX_COUNT || keys.stream().anyMatch(key -> key.column() instanceof QfcColumnHandle.Hidden)) {
                throw new DeclinedException("It asks for more than %s rows, or orders by a hidden column.".formatted(MAX_COUNT), "Ask for fewer rows, in the order of the table's own columns.");
            }
            boolean guaranteed = plan.rowSource() instanceof Plan.Aggregate aggregate && aggregate.hasOneSplit() && fitsOnePage(context, aggregate, count);
            return new TopNApplicationResult<>(new QfcTableHandle(new Plan.TopN(plan.rowSource(), keys, toIntExact(count), guaranteed)), guaranteed, false);
        });
    }

    private static boolean fitsOnePage(OfferContext context, Plan.Aggregate aggregate, long rowCount)
    {
        return rowCount <= MAX_PAGE_ROWS && aggregate.outputs().stream().mapToDouble(column -> maxBytes(context, column, rowCount)).sum() <= MAX_PAGE_BYTES;
    }

    private static double maxBytes(OfferContext context, QfcColumnHandle column, long rowCount)
    {
        if (column.type() instanceof FixedWidthType) {
            return rowCount * MAX_SLOT_BYTES;
        }
        double longest = column.type() instanceof VarcharType text && !text.isUnbounded() ? (double) MAX_BYTES_PER_CHARACTER * text.getBoundedLength() : Double.POSITIVE_INFINITY;
        if (column instanceof QfcColumnHandle.FromFields key && column.type() instanceof VarcharType) {
            SnapshotScan scan = context.start(context.plan().scan());
            longest = Math.min(longest, new TextSizes(scan.snapshot(), scan.tableScan().compiler()).maxBytes(key.expression()));
        }
        else if (column instanceof QfcColumnHandle.Stored stored) {
            longest = Math.min(longest, context.files().snapshot().statistics(stored.fieldId()).valueBytes().boundValue().orElse(Long.MAX_VALUE));
        }
        return rowCount * (MAX_SLOT_BYTES + longest);
    }
}
