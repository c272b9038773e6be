package io.qfc.plugin.expression.function;

import io.qfc.format.array.FlatArray;
import io.qfc.format.schema.DataType;
import io.qfc.format.statistics.ColumnStatistics;
import io.qfc.plugin.plan.ScanExpression;
import io.trino.spi.type.DateType;

import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;

/// The date of a timestamp without a zone.
record CastToDate(DataType.Timestamp argumentType)
        implements MonotonicFunction
{
    static Optional<BoundFunction> bind(ScanExpression.Call call)
    {
        return argumentOf(call).filter(type -> !type.zoned()).flatMap(type -> BoundFunction.of(new CastToDate(type), call.arguments().getFirst()));
    }

    /// The type of the timestamp, if the call turns one into a date.
    static Optional<DataType.Timestamp> argumentOf(ScanExpression.Call call)
    {
        boolean givesDate = (call.matches(ScanExpression.Call.CAST, 1) || call.matches("date", 1)) && call.type().equals(DateType.DATE);
        return givesDate && call.storageType(0) instanceof DataType.Timestamp timestamp ? Optional.of(timestamp) : Optional.empty();
    }

    @Override
    public DataType resultType()
    {
        return DataType.Primitive.DATE;
    }

    @Override
    public OptionalLong resultSpacing()
    {
        return OptionalLong.of(1);
    }

    /// Dates reach twenty times as far as timestamps.
    @Override
    public boolean cannotFail(List<ColumnStatistics> arguments)
    {
        return true;
    }

    @Override
    public FlatArray compute(FlatArray values)
    {
        return Timeline.toArray(resultType(), Timeline.MICROSECONDS.days(Timeline.ticks(values)));
    }
}
