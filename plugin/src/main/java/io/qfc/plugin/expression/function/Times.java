package io.qfc.plugin.expression.function;

import com.google.common.math.LongMath;
import io.qfc.format.array.FlatArray;
import io.qfc.format.array.WideArray;
import io.qfc.format.array.ZonedTimes;
import io.qfc.format.schema.DataType;
import org.joda.time.chrono.ISOChronology;

import java.util.Arrays;

import static io.trino.spi.type.Timestamps.MICROSECONDS_PER_MILLISECOND;
import static io.trino.spi.type.Timestamps.MILLISECONDS_PER_DAY;
import static io.trino.spi.type.Timestamps.PICOSECONDS_PER_MICROSECOND;
import static io.trino.spi.type.Timestamps.PICOSECONDS_PER_MILLISECOND;

/// Dates or timestamps of any type, taken apart so that one piece of code can work on them all. Functions change the arrays
/// in place. The slot of a null holds the start of 1970.
final class Times
{
    private static final int MILLISECOND_DIGITS = 3;
    private static final int PICOSECOND_DIGITS = 12;

    /// As [Timeline#millis] counts them.
    final long[] millis;
    final long[] picosOfMilli;
    /// UTC for a type without a zone.
    final int[] zones;

    Times(DataType type, FlatArray values)
    {
        this.millis = new long[values.length()];
        this.picosOfMilli = new long[values.length()];
        this.zones = new int[values.length()];

        Timeline timeline = Timeline.of(type).orElseThrow();
        long[] ticks = Timeline.ticks(values);
        for (int row = 0; row < ticks.length; row++) {
            if (values.isNull(row)) {
                continue;
            }
            picosOfMilli[row] = values instanceof WideArray wide ? wide.low(row) : 0;
            switch (timeline) {
                case DAYS -> millis[row] = ticks[row] * MILLISECONDS_PER_DAY;
                case MICROSECONDS -> {
                    millis[row] = Math.floorDiv(ticks[row], MICROSECONDS_PER_MILLISECOND);
                    picosOfMilli[row] += (long) Math.floorMod(ticks[row], MICROSECONDS_PER_MILLISECOND) * PICOSECONDS_PER_MICROSECOND;
                }
                case ZONED_MILLISECONDS -> {
                    millis[row] = ZonedTimes.utcMillis(ticks[row]);
                    zones[row] = ZonedTimes.zone(ticks[row]);
                }
            }
        }
    }

    ISOChronology calendar(int row)
    {
        return Timeline.calendar(zones[row]);
    }

    /// Rounds to so many digits of a second. A half goes to the later time, before 1970 too.
    void round(int precision)
    {
        if (precision < MILLISECOND_DIGITS) {
            long step = LongMath.pow(10, MILLISECOND_DIGITS - precision);
            Arrays.setAll(millis, row -> Math.floorDiv(millis[row] + step / 2, step) * step);
            Arrays.fill(picosOfMilli, 0);
            return;
        }
        long step = LongMath.pow(10, PICOSECOND_DIGITS - precision);
        for (int row = 0; row < millis.length; row++) {
            long picos = picosOfMilli[row] == 0 ? 0 : (picosOfMilli[row] + step / 2) / step * step;
            millis[row] += picos / PICOSECONDS_PER_MILLISECOND;
            picosOfMilli[row] = picos % PICOSECONDS_PER_MILLISECOND;
        }
    }

    /// Values past the reach of `type` wrap around.
    FlatArray toArray(DataType type)
    {
        Timeline timeline = Timeline.of(type).orElseThrow();
        long[] ticks = new long[millis.length];
        switch (timeline) {
            case DAYS -> Arrays.setAll(ticks, row -> millis[row] / MILLISECONDS_PER_DAY);
            case MICROSECONDS -> Arrays.setAll(ticks, row -> millis[row] * MICROSECONDS_PER_MILLISECOND + picosOfMilli[row] / PICOSECONDS_PER_MICROSECOND);
            case ZONED_MILLISECONDS -> Arrays.setAll(ticks, row -> ZonedTimes.packTimestamp(millis[row], zones[row]));
        }
        FlatArray array = Timeline.toArray(type, ticks);
        if (array instanceof WideArray wide) {
            for (int row = 0; row < ticks.length; row++) {
                wide.values()[2 * row + 1] = timeline == Timeline.MICROSECONDS ? picosOfMilli[row] % PICOSECONDS_PER_MICROSECOND : picosOfMilli[row];
            }
        }
        return array;
    }
}
