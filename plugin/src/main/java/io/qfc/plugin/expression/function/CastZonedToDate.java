package io.qfc.plugin.expression.function;

import io.qfc.format.array.FlatArray;
import io.qfc.format.array.Scalar;
import io.qfc.format.schema.DataType;
import io.qfc.format.statistics.ColumnStatistics;
import io.qfc.plugin.plan.ScanExpression;
import org.joda.time.chrono.ISOChronology;

import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;

import static io.trino.spi.type.DateTimeEncoding.unpackMillisUtc;
import static io.trino.spi.type.Timestamps.MILLISECONDS_PER_DAY;

/// The date that a timestamp has in its own zone.
record CastZonedToDate()
        implements UnaryFunction
{
    static Optional<BoundFunction> bind(ScanExpression.Call call)
    {
        return CastToDate.argumentOf(call).filter(DataType.Timestamp::zoned).flatMap(_ -> BoundFunction.of(new CastZonedToDate(), call.arguments().getFirst()));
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

    @Override
    public boolean keepsOrder(List<Scalar> least, List<Scalar> greatest)
    {
        return Timeline.utcDay(least.getFirst()) > 0 && Timeline.haveOneOffset(least.getFirst(), greatest.getFirst());
    }

    /// Dates reach eighty times as far as timestamps with a zone.
    @Override
    public boolean cannotFail(List<ColumnStatistics> arguments)
    {
        return true;
    }

    @Override
    public FlatArray compute(FlatArray values)
    {
        return Timeline.toArray(resultType(), Timeline.mapZoned(values, CastZonedToDate::localDate));
    }

    /// Like the engine it divides towards zero, which gives the next date for a day before 1970 that began after midnight.
    private static long localDate(long packed)
    {
        ISOChronology calendar = Timeline.calendar(packed);
        long start = calendar.dayOfMonth().roundFloor(unpackMillisUtc(packed));
        return (start + calendar.getZone().getOffset(start)) / MILLISECONDS_PER_DAY;
    }

    /// No zone is a whole day from UTC. Before 1970, [#localDate] may add another day.
    @Override
    public Bounds bounds(Bounds argument)
    {
        return argument.estimate(
                min -> Scalar.of(Timeline.utcDay(min) - 1),
                max -> Scalar.of(Timeline.utcDay(max) + (Timeline.utcDay(max) < 0 ? 2 : 1)));
    }
}
