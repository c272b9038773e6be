package io.qfc.plugin.statistics;

import io.qfc.format.array.NarrowOrder;
import io.qfc.format.array.Scalar;
import io.qfc.format.array.ValueOrder;
import io.qfc.format.expression.Expression;
import io.qfc.format.schema.DataType;
import io.qfc.format.schema.FieldPath;
import io.qfc.format.statistics.ColumnStatistics;
import io.qfc.metastore.table.Snapshot;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/// The distribution of any expression over all the rows of a snapshot.
final class SnapshotDistributions
{
    private final Snapshot snapshot;
    private final Map<Expression, ValueDistribution> known = new HashMap<>();

    SnapshotDistributions(Snapshot snapshot)
    {
        this.snapshot = snapshot;
    }

    ValueDistribution of(Expression expression)
    {
        return known.computeIfAbsent(expression, _ -> {
            ColumnStatistics statistics = expression.statistics(path -> snapshot.statistics(idAt(path)), snapshot.rowCount());
            return new ValueDistribution(expression.type(), statistics, Math.min(distinct(expression), limitOfDistinct(expression.type(), statistics)));
        });
    }

    /// A function has no more results than combinations of arguments.
    private double distinct(Expression expression)
    {
        return expression.fields().stream()
                .mapToDouble(path -> snapshot.distinctCount(idAt(path)).orElse(Double.NaN))
                .reduce(1, (left, right) -> left * right);
    }

    /// There are no more distinct values than rows, nor than integers between the bounds.
    private static double limitOfDistinct(DataType type, ColumnStatistics statistics)
    {
        double limit = statistics.rowCount();
        if (ValueOrder.of(type).equals(Optional.of(NarrowOrder.SIGNED))
                && statistics.min().boundValue().orElse(null) instanceof Scalar.Narrow(long min)
                && statistics.max().boundValue().orElse(null) instanceof Scalar.Narrow(long max)) {
            return Math.min(limit, (double) max - min + 1);
        }
        return limit;
    }

    private int idAt(FieldPath path)
    {
        return snapshot.definition().fileSchema().idAt(path);
    }
}
