package io.qfc.plugin.expression.function;

import io.qfc.format.array.FlatArray;
import io.qfc.format.array.LongArray;
import io.qfc.format.array.WideArray;
import io.qfc.format.array.ZonedTimes;
import io.qfc.format.schema.DataType;
import io.qfc.format.statistics.ColumnStatistics;
import io.qfc.plugin.plan.ScanExpression;

import java.util.List;
import java.util.Optional;

/// `AT TIME ZONE` with a constant zone, which keeps the instant.
record AtTimeZone(DataType argumentType, short zone)
        implements MonotonicFunction
{
    static Optional<BoundFunction> bind(ScanExpression.Call call)
    {
        if (!call.matches("at_timezone", 2) || !(call.storageType(0) instanceof DataType.Timestamp type) || !type.zoned()) {
            return Optional.empty();
        }
        return call.constantText(1).flatMap(Timeline::zoneKey).flatMap(zone -> BoundFunction.of(new AtTimeZone(type, zone), call.arguments().getFirst()));
    }

    @Override
    public DataType resultType()
    {
        return argumentType;
    }

    /// Only an unknown zone fails, and a call with one is not bound.
    @Override
    public boolean cannotFail(List<ColumnStatistics> arguments)
    {
        return true;
    }

    @Override
    public FlatArray compute(FlatArray values)
    {
        boolean wide = values instanceof WideArray;
        long[] moved = (wide ? ((WideArray) values).values() : Timeline.ticks(values)).clone();
        for (int index = 0; index < moved.length; index += wide ? 2 : 1) {
            moved[index] = ZonedTimes.withZone(moved[index], zone);
        }
        return wide ? new WideArray(moved, null) : new LongArray(moved, null);
    }
}
