package io.qfc.plugin.planning.statistics;

import io.qfc.format.compute.join.Lookup;
import io.qfc.plugin.expression.BoundJoin;
import io.qfc.plugin.plan.SplitFile;

import java.util.List;

/// What one join does to the rows of a scan. Like the engine, it takes the side with fewer keys to have a subset of the other's.
///
/// @param matchedShare of the rows that reach the join
record JoinEstimate(BoundJoin bound, double matchedShare)
{
    /// @param keys the distribution of each key on the side of the scan
    static JoinEstimate of(BoundJoin bound, List<ValueDistribution> keys)
    {
        Lookup lookup = bound.lookup();
        double nonNullShare = keys.stream().mapToDouble(ValueDistribution::nonNullFraction).min().orElseThrow();
        ValueDistribution key = keys.getFirst();
        if (keys.size() == 1 && !Double.isNaN(key.distinct())) {
            return new JoinEstimate(bound, nonNullShare * Math.min(1, lookup.countKeysWithin(0, key.statistics()) / Math.max(1, key.distinct())));
        }

        // Statistics do not count combinations of keys. Each is taken to be a row of the dimension's table.
        long tableRows = bound.join().dimension().files().stream().mapToLong(SplitFile::rowCount).sum();
        return new JoinEstimate(bound, nonNullShare * Math.min(1, lookup.keyCount() * lookup.rowsPerKey() / Math.max(1, tableRows)));
    }

    /// The rows that leave the join for each that reaches it.
    double rowFactor()
    {
        return matchedShare * bound.lookup().rowsPerKey() + (bound.join().outer() ? 1 - matchedShare : 0);
    }

    /// The share of the rows that leave the join without a match.
    double unmatchedShare()
    {
        return bound.join().outer() ? (1 - matchedShare) / rowFactor() : 0;
    }
}
