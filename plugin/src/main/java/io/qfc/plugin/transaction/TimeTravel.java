package io.qfc.plugin.transaction;

import io.qfc.metastore.table.Snapshot;
import io.trino.spi.TrinoException;
import io.trino.spi.connector.ConnectorSession;
import io.trino.spi.connector.ConnectorTableVersion;
import io.trino.spi.type.BigintType;
import io.trino.spi.type.DateType;
import io.trino.spi.type.IntegerType;
import io.trino.spi.type.LongTimestamp;
import io.trino.spi.type.LongTimestampWithTimeZone;
import io.trino.spi.type.SmallintType;
import io.trino.spi.type.TimestampType;
import io.trino.spi.type.TimestampWithTimeZoneType;
import io.trino.spi.type.TinyintType;
import io.trino.spi.type.Type;

import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;

import static io.trino.spi.StandardErrorCode.NOT_SUPPORTED;
import static io.trino.spi.type.DateTimeEncoding.unpackMillisUtc;

/// Resolves `FOR VERSION AS OF` and `FOR TIMESTAMP AS OF`.
public final class TimeTravel
{
    private TimeTravel() {}

    public static Snapshot find(ConnectorSession session, TableTransaction table, ConnectorTableVersion version)
    {
        Type type = version.getVersionType();
        return switch (version.getPointerType()) {
            case TEMPORAL -> table.snapshotAsOf(toInstant(type, version.getVersion(), session.getTimeZoneKey().getZoneId()));
            case TARGET_ID -> switch (type) {
                case TinyintType _, SmallintType _, IntegerType _, BigintType _ -> table.snapshot((long) version.getVersion());
                default -> throw unsupported(type);
            };
        };
    }

    /// A date, or a timestamp without a zone, is in the session's zone.
    private static Instant toInstant(Type type, Object value, ZoneId zone)
    {
        return switch (type) {
            case DateType _ -> LocalDate.ofEpochDay((long) value).atStartOfDay(zone).toInstant();
            case TimestampType _ -> {
                long micros = value instanceof LongTimestamp timestamp ? timestamp.getEpochMicros() : (long) value;
                yield LocalDateTime.ofInstant(Instant.EPOCH.plus(micros, ChronoUnit.MICROS), ZoneOffset.UTC).atZone(zone).toInstant();
            }
            case TimestampWithTimeZoneType _ -> Instant.ofEpochMilli(value instanceof LongTimestampWithTimeZone timestamp ? timestamp.getEpochMillis() : unpackMillisUtc((long) value));
            default -> throw unsupported(type);
        };
    }

    private static TrinoException unsupported(Type type)
    {
        return new TrinoException(NOT_SUPPORTED, "Unsupported type for table version: %s; give a snapshot id, a date or a timestamp".formatted(type.getDisplayName()));
    }
}
