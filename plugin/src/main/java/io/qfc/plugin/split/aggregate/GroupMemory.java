package io.qfc.plugin.split.aggregate;

import io.qfc.format.compute.aggregate.Aggregate;
import io.qfc.format.compute.aggregate.ColumnEstimate;
import io.qfc.format.compute.aggregate.MemoryEstimates;
import io.qfc.format.expression.Expression;
import io.qfc.plugin.expression.CompiledAggregation;
import io.qfc.plugin.planning.statistics.SnapshotDistributions;

import java.util.List;

/// Estimates the size of an aggregation's table of groups. It takes keys to be independent and
/// filters to drop no value, so it errs on the large side.
final class GroupMemory
{
    /// For strings of unknown size.
    private static final int GUESSED_VALUE_BYTES = 64;

    private final CompiledAggregation compiled;
    private final SnapshotDistributions distributions;

    GroupMemory(CompiledAggregation compiled, SnapshotDistributions distributions)
    {
        this.compiled = compiled;
        this.distributions = distributions;
    }

    /// @param share the fraction of all groups that are among the `rows`
    double bytes(long rows, double share)
    {
        double combinations = compiled.keys().stream().mapToDouble(key -> distributions.maxDistinct(key) + 1).reduce(1, (left, right) -> left * right);
        double groups = Math.min(rows, combinations * share + 1);
        double bytes = groups * (Math.max(0, compiled.keys().size() - 1) * MemoryEstimates.NARROW_ENTRY_BYTES + MemoryEstimates.LONG_STATE_BYTES);
        // A table for each key, and one that pairs it with the keys before
        bytes += Math.max(0, 2.0 * compiled.keys().size() - 1) * MemoryEstimates.ID_MAP_BYTES;
        for (Expression key : compiled.keys()) {
            bytes += Math.min(groups, distributions.maxDistinct(key)) * MemoryEstimates.entryBytes(key.type(), estimate(key));
        }
        for (Aggregate aggregate : compiled.aggregation().aggregates()) {
            List<ColumnEstimate> arguments = aggregate.arguments().stream().map(compiled.inputs()::get).map(this::estimate).toList();
            bytes += aggregate.function().estimatedBytes(rows, groups, arguments);
        }
        return bytes;
    }

    private ColumnEstimate estimate(Expression column)
    {
        return new ColumnEstimate()
        {
            @Override
            public double distinctValues()
            {
                return distributions.maxDistinct(column);
            }

            @Override
            public double averageBytes()
            {
                return distributions.averageBytes(column).orElse(GUESSED_VALUE_BYTES);
            }
        };
    }
}
