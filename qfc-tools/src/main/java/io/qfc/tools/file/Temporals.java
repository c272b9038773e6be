package io.qfc.tools.file;

import com.google.common.base.Strings;
import com.google.common.io.Resources;
import com.google.common.math.LongMath;
import io.qfc.format.array.ZonedTimes;
import io.qfc.format.bytes.UnsupportedFormatException;
import io.qfc.format.schema.DataType;
import io.qfc.format.schema.PhysicalType;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;

import static java.nio.charset.StandardCharsets.UTF_8;

/// Renders dates, times and intervals, held as their [DataType] says, in the form of Trino's literals.
final class Temporals
{
    private static final DateTimeFormatter DATE_TIME = DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss", Locale.ROOT);
    private static final long PICOS_PER_SECOND = 1_000_000_000_000L;
    /// Zone id 0 is UTC. Those after it are the other offsets, by the minute, from this far west to this far east; then come the named zones.
    private static final int MAX_OFFSET_MINUTES = 14 * 60;
    private static final List<String> NAMED_ZONES = namedZones();

    private Temporals() {}

    static String date(long days)
    {
        return LocalDate.ofEpochDay(days).toString();
    }

    static String months(long months)
    {
        return (months < 0 ? "-" : "") + Math.abs(months / 12) + "-" + Math.abs(months % 12);
    }

    static String millis(long millis)
    {
        Duration length = Duration.ofMillis(millis).abs();
        return String.format(Locale.ROOT, "%s%d %02d:%02d:%02d.%03d", millis < 0 ? "-" : "", length.toDays(), length.toHoursPart(), length.toMinutesPart(), length.toSecondsPart(), length.toMillisPart());
    }

    static String time(DataType.Time type, long high, long low)
    {
        boolean packed = type.zoned() && type.physicalType() == PhysicalType.LONG;
        long picos = packed ? ZonedTimes.localNanos(high) * 1000 : high;
        String time = DateTimeFormatter.ISO_LOCAL_TIME.format(LocalTime.ofSecondOfDay(picos / PICOS_PER_SECOND)) + fraction(picos % PICOS_PER_SECOND, type.precision());
        if (!type.zoned()) {
            return time;
        }
        long offsetMinutes = packed ? ZonedTimes.offsetMinutes(high) : low;
        return String.format(Locale.ROOT, "%s%s%02d:%02d", time, offsetMinutes < 0 ? "-" : "+", Math.abs(offsetMinutes / 60), Math.abs(offsetMinutes % 60));
    }

    static String timestamp(DataType.Timestamp type, long high, long low)
    {
        long ticks = type.zoned() ? ZonedTimes.utcMillis(high) : high;
        long ticksPerSecond = type.zoned() ? 1000 : 1_000_000;
        ZoneId zone = zone(type.zoned() ? ZonedTimes.zone(high) : ZonedTimes.UTC);
        return DATE_TIME.format(Instant.ofEpochSecond(Math.floorDiv(ticks, ticksPerSecond)).atZone(zone))
                + fraction(Math.floorMod(ticks, ticksPerSecond) * (PICOS_PER_SECOND / ticksPerSecond) + low, type.precision())
                + (type.zoned() ? " " + zone.getId() : "");
    }

    private static String fraction(long picos, int precision)
    {
        return precision == 0 ? "" : "." + Strings.padStart(Long.toString(picos / LongMath.pow(10, 12 - precision)), precision, '0');
    }

    private static ZoneId zone(int id)
    {
        if (id == 0) {
            return ZoneId.of("UTC");
        }
        if (id <= 2 * MAX_OFFSET_MINUTES) {
            return ZoneOffset.ofTotalSeconds(60 * (id - MAX_OFFSET_MINUTES - (id <= MAX_OFFSET_MINUTES ? 1 : 0)));
        }
        int index = id - 2 * MAX_OFFSET_MINUTES - 1;
        if (index >= NAMED_ZONES.size() || NAMED_ZONES.get(index).equals("-")) {
            throw UnsupportedFormatException.unknown("time zone", id);
        }
        return ZoneId.of(NAMED_ZONES.get(index));
    }

    private static List<String> namedZones()
    {
        try {
            return Resources.readLines(Resources.getResource(Temporals.class, "zones.txt"), UTF_8).stream().filter(line -> !line.startsWith("#")).toList();
        }
        catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
