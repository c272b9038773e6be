package io.qfc.plugin.planning.statistics;

import io.qfc.format.expression.Expression;
import io.qfc.format.expression.ValueSet;
import io.qfc.plugin.expression.BoundJoin;
import io.qfc.plugin.plan.QfcColumnHandle;
import io.qfc.plugin.plan.ScanExpression;
import io.qfc.plugin.read.TableScan;
import org.jspecify.annotations.Nullable;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/// What the joins of a scan do to its rows and to the distributions of its columns. Joins are taken to be independent.
final class JoinEstimates
{
    private final SnapshotDistributions distributions;
    private final List<JoinEstimate> joins = new ArrayList<>();
    /// The most distinct values that inner joins leave of their keys.
    private final Map<Expression, Integer> keyCounts = new HashMap<>();

    /// @param domains what the scan's filter says about single columns
    JoinEstimates(TableScan scan, SnapshotDistributions distributions, Map<Expression, ValueSet> domains)
    {
        this.distributions = distributions;
        for (BoundJoin bound : scan.joins()) {
            List<Expression> keys = scan.compiler().keysOf(bound);
            joins.add(JoinEstimate.of(bound, keys.stream().map(key -> filtered(distributions.of(key), domains.get(key))).toList()));
            if (!bound.join().outer()) {
                for (int key = 0; key < keys.size(); key++) {
                    keyCounts.merge(keys.get(key), bound.lookup().countKeysWithin(key, distributions.of(keys.get(key)).statistics()), Math::min);
                }
            }
        }
    }

    /// The engine puts a filter on a key on both sides of a join, where it must count only once.
    private static ValueDistribution filtered(ValueDistribution key, @Nullable ValueSet domain)
    {
        return domain == null ? key : new ValueDistribution(key.type(), key.statistics(), key.distinct() * key.valueShare(domain));
    }

    /// The rows that the joins make of each of the table's.
    double rowFactor()
    {
        return joins.stream().mapToDouble(JoinEstimate::rowFactor).reduce(1, (left, right) -> left * right);
    }

    /// @param values the column, compiled
    ValueDistribution distribution(QfcColumnHandle.FromFields column, Expression values)
    {
        ValueDistribution whole = distributions.of(values);
        Integer keyCount = keyCounts.get(values);
        if (keyCount != null) {
            return whole.withNullFraction(0).withMaxDistinct(keyCount);
        }
        if (column.expression() instanceof ScanExpression.Joined joined) {
            return whole.withNullFraction(1 - whole.nonNullFraction() * (1 - joins.get(joined.join()).unmatchedShare()));
        }
        return whole;
    }
}
