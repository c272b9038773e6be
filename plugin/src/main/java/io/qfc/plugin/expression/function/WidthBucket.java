package io.qfc.plugin.expression.function;

import io.qfc.format.array.Scalar;
import io.qfc.format.schema.DataType;
import io.qfc.format.statistics.Statistic;
import io.qfc.plugin.plan.ScanExpression;

import java.util.Optional;

/// `width_bucket` of equal buckets between constant bounds. Values outside go to bucket zero, or to one past the last.
record WidthBucket(double from, double to, long bucketCount)
        implements Histogram
{
    static Optional<BoundFunction> bind(ScanExpression.Call call)
    {
        if (!call.matches("width_bucket", 4)) {
            return Optional.empty();
        }
        double from = call.constant(1, Double.class).orElse(Double.NaN);
        double to = call.constant(2, Double.class).orElse(Double.NaN);
        long bucketCount = call.constantLong(3).orElse(0L);
        if (from == to || bucketCount < 1 || bucketCount > Integer.MAX_VALUE || !Double.isFinite(bucketCount * (to - from))) {
            return Optional.empty();
        }
        return BoundFunction.of(new WidthBucket(from, to, bucketCount), call.arguments().getFirst());
    }

    @Override
    public long bucketOf(double value)
    {
        return from < to ? risingBucket(value) : bucketCount + 1 - risingBucket(value);
    }

    private long risingBucket(double value)
    {
        double low = Math.min(from, to);
        double high = Math.max(from, to);
        if (value < low || value >= high) {
            return value < low ? 0 : bucketCount + 1;
        }
        return (long) (bucketCount * (value - low) / (high - low) + 1);
    }

    @Override
    public Bounds bounds(Bounds argument)
    {
        Statistic<Scalar> first = argument.min().asBound().map(value -> computeOne(DataType.Primitive.FLOAT64, value));
        Statistic<Scalar> last = argument.max().asBound().map(value -> computeOne(DataType.Primitive.FLOAT64, value));
        return from < to ? new Bounds(first, last) : new Bounds(last, first);
    }
}
