package io.qfc.plugin.planning.statistics;

import com.google.common.collect.ImmutableList;
import io.qfc.format.array.NarrowOrder;
import io.qfc.format.array.Scalar;
import io.qfc.format.array.ValueOrder;
import io.qfc.format.compute.join.LookupColumn;
import io.qfc.format.expression.Expression;
import io.qfc.format.expression.RowPredicate;
import io.qfc.format.schema.DataType;
import io.qfc.format.schema.FieldPath;
import io.qfc.format.statistics.ColumnStatistics;
import io.qfc.format.statistics.DistinctSketch;
import io.qfc.metastore.definition.FileSchema;
import io.qfc.metastore.manifest.DataFile;
import io.qfc.metastore.table.Snapshot;
import io.qfc.plugin.expression.function.ScanFunction;
import io.qfc.plugin.read.OpenFile;
import io.qfc.plugin.read.SnapshotScan;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;

/// The distribution of any expression over all the rows of a snapshot.
public final class SnapshotDistributions
{
    /// The most footers that planning reads for the sake of files without sketches in the metastore.
    private static final int MAX_FOOTERS = 8;

    private final Snapshot snapshot;
    private final SnapshotScan scan;
    private final Map<Expression, ValueDistribution> known = new HashMap<>();

    public SnapshotDistributions(SnapshotScan scan)
    {
        this.snapshot = scan.snapshot();
        this.scan = scan;
    }

    ValueDistribution of(Expression expression)
    {
        if (expression instanceof Expression.Call(LookupColumn column, List<Expression> _)) {
            return new ValueDistribution(column.resultType(), column.distribution(), column.maxDistinct());
        }
        ValueDistribution values = known.get(expression);
        if (values == null) {
            ColumnStatistics statistics = expression.statistics(snapshot::statisticsAt, snapshot.rowCount());
            double distinct = isUnique(expression) ? statistics.rowCount() - statistics.nullCount().boundValue().orElse(0L) : distinct(expression);
            values = new ValueDistribution(expression.type(), statistics, Math.min(distinct, limitOfDistinct(expression, statistics)));
            known.put(expression, values);
        }
        return values;
    }

    /// About the most distinct values that the expression can have, with or without sketches.
    public double maxDistinct(Expression expression)
    {
        ValueDistribution values = of(expression);
        return Double.isNaN(values.distinct()) ? limitOfDistinct(expression, values.statistics()) : values.distinct();
    }

    /// The mean size of a string, if it is known.
    public OptionalDouble averageBytes(Expression expression)
    {
        ValueDistribution values = of(expression);
        return values.statistics().valueBytes().boundValue().stream().mapToDouble(bytes -> bytes / Math.max(1, values.statistics().rowCount() * values.nonNullFraction())).findFirst();
    }

    private boolean isUnique(Expression expression)
    {
        return expression instanceof Expression.Reference reference && snapshot.definition().uniqueKeys().contains(List.of(idAt(reference.path())));
    }

    /// A function has no more results than combinations of arguments.
    private double distinct(Expression expression)
    {
        return expression.fields().stream()
                .mapToDouble(path -> snapshot.distinctCount(idAt(path)).orElseGet(() -> distinctByFooters(idAt(path))))
                .reduce(1, (left, right) -> left * right);
    }

    /// Only an upper bound where there are version 1 files, whose counts cannot be merged and so are added up.
    private double distinctByFooters(int fieldId)
    {
        if (snapshot.totals().unsketchedFileCount() == 0 || snapshot.totals().fileCount() > MAX_FOOTERS) {
            return Double.NaN;
        }
        List<DistinctSketch> sketches = new ArrayList<>();
        double bounds = 0;
        for (DataFile file : ImmutableList.copyOf(snapshot.files(RowPredicate.TRUE))) {
            FieldPath path = file.schema().find(fieldId).map(FileSchema.Located::path).orElse(null);
            if (path == null) {
                bounds += file.statistics(snapshot.definition(), fieldId).isAllNull() ? 0 : 1;
                continue;
            }
            try (OpenFile open = scan.open(file)) {
                Optional<DistinctSketch> sketch = open.footer().distinctSketch(path);
                sketch.ifPresent(sketches::add);
                bounds += sketch.isPresent() ? 0 : open.footer().distinctUpperBound(path).stream().asDoubleStream().findFirst().orElse(Double.NaN);
            }
            catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
        return bounds + (sketches.isEmpty() ? 0 : DistinctSketch.union(sketches).estimate());
    }

    /// There are no more distinct values than rows, than combinations of a call's arguments, or than integers or buckets between the bounds.
    private double limitOfDistinct(Expression expression, ColumnStatistics statistics)
    {
        DataType type = expression.type();
        double limit = Math.min(statistics.rowCount(), expression instanceof Expression.Call call ? argumentCombinations(call) : Double.POSITIVE_INFINITY);
        if (expression instanceof Expression.Call(ScanFunction function, List<Expression> _) && function.resultSpacing().isPresent()) {
            long spacing = function.resultSpacing().orElseThrow();
            return NumberLine.range(type, statistics).map(range -> Math.min(limit, Math.ceil((range.getMax() - range.getMin()) / spacing) + 1)).orElse(limit);
        }
        if (ValueOrder.of(type).equals(Optional.of(NarrowOrder.SIGNED))
                && statistics.min().boundValue().orElse(null) instanceof Scalar.Narrow(long min)
                && statistics.max().boundValue().orElse(null) instanceof Scalar.Narrow(long max)) {
            return Math.min(limit, (double) max - min + 1);
        }
        return limit;
    }

    private double argumentCombinations(Expression.Call call)
    {
        double combinations = 1;
        for (Expression argument : call.arguments()) {
            if (!(argument instanceof Expression.Literal)) {
                combinations *= maxDistinct(argument) + (of(argument).statistics().mayHaveNulls() ? 1 : 0);
            }
        }
        return combinations;
    }

    private int idAt(FieldPath path)
    {
        return snapshot.definition().fileSchema().idAt(path);
    }
}
