package io.qfc.plugin.aggregate;

import io.qfc.format.array.NarrowOrder;
import io.qfc.format.array.ValueOrder;
import io.qfc.format.compute.aggregate.Aggregate;
import io.qfc.format.compute.aggregate.AggregateKind;
import io.qfc.format.expression.Expression;
import io.qfc.format.schema.PhysicalType;
import io.qfc.plugin.statistics.SnapshotDistributions;

/// Estimates the size of an aggregation's table of groups. It takes keys to be independent and
/// filters to drop no value, so it errs on the large side.
final class GroupMemory
{
    /// A value in a table of longs: its key, its slots, and the room that both leave to grow.
    private static final int NARROW_ENTRY_BYTES = 32;
    /// A wide value or a string in a dictionary, without the string's bytes.
    private static final int WIDE_ENTRY_BYTES = 64;
    /// What a table of longs may take for few keys that it indexes directly.
    private static final int TABLE_BYTES = 96 << 10;
    private static final int ACCUMULATOR_BYTES = 12;
    /// For strings of unknown size.
    private static final int GUESSED_VALUE_BYTES = 64;

    private final CompiledGrouping grouping;
    private final SnapshotDistributions distributions;

    GroupMemory(CompiledGrouping grouping, SnapshotDistributions distributions)
    {
        this.grouping = grouping;
        this.distributions = distributions;
    }

    /// @param share the fraction of all groups that are among the `rows`
    double bytes(long rows, double share)
    {
        double combinations = grouping.keys().stream().mapToDouble(key -> distributions.maxDistinct(key) + 1).reduce(1, (left, right) -> left * right);
        double groups = Math.min(rows, combinations * share + 1);
        double bytes = groups * (Math.max(0, grouping.keys().size() - 1) * NARROW_ENTRY_BYTES + ACCUMULATOR_BYTES);
        // A table for each key, and one that pairs it with the keys before
        bytes += Math.max(0, 2.0 * grouping.keys().size() - 1) * TABLE_BYTES;
        for (Expression key : grouping.keys()) {
            bytes += Math.min(groups, distributions.maxDistinct(key)) * entryBytes(key);
        }
        for (Aggregate aggregate : grouping.aggregation().aggregates()) {
            if (aggregate.input().isPresent()) {
                bytes += bytes(aggregate.kind(), grouping.inputs().get(aggregate.input().orElseThrow()), rows, groups);
            }
        }
        return bytes;
    }

    private double bytes(AggregateKind kind, Expression input, long rows, double groups)
    {
        return switch (kind) {
            case COUNT, SUM, AVERAGE -> groups * ACCUMULATOR_BYTES;
            case MIN, MAX -> groups * (isNarrow(input) ? ACCUMULATOR_BYTES : ACCUMULATOR_BYTES + entryBytes(input));
            case COUNT_DISTINCT -> {
                double values = Math.min(rows, distributions.maxDistinct(input));
                yield 2 * TABLE_BYTES + values * entryBytes(input) + Math.min(rows, groups * values) * NARROW_ENTRY_BYTES;
            }
        };
    }

    private double entryBytes(Expression column)
    {
        if (column.type().physicalType() == PhysicalType.BINARY) {
            return WIDE_ENTRY_BYTES + 2 * distributions.averageBytes(column).orElse(GUESSED_VALUE_BYTES);
        }
        return isNarrow(column) ? NARROW_ENTRY_BYTES : WIDE_ENTRY_BYTES;
    }

    private static boolean isNarrow(Expression column)
    {
        return ValueOrder.of(column.type()).orElseThrow() instanceof NarrowOrder;
    }
}
