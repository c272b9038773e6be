package io.qfc.plugin.metadata.property;

import io.airlift.units.Duration;
import io.qfc.format.schema.DataType;
import io.qfc.metastore.definition.TableDefinition;
import io.trino.spi.TrinoException;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

import static io.trino.spi.StandardErrorCode.INVALID_TABLE_PROPERTY;
import static io.trino.spi.session.PropertyMetadata.booleanProperty;
import static io.trino.spi.session.PropertyMetadata.stringProperty;

/// The table properties that govern background work.
public final class UpkeepProperties
{
    private static final String AUTO_OPTIMIZE = "auto_optimize";
    private static final String SNAPSHOT_RETENTION = "snapshot_retention";
    private static final String DATA_RETENTION = "data_retention";

    /// They do not bear on how a file is written.
    static final Set<String> NAMES = Set.of(AUTO_OPTIMIZE, SNAPSHOT_RETENTION, DATA_RETENTION);

    private UpkeepProperties() {}

    /// @param minSnapshotRetention what protects running queries
    public static List<TableProperty> all(Duration minSnapshotRetention)
    {
        return List.of(
                new StoredProperty<>(booleanProperty(AUTO_OPTIMIZE, "Whether small files are merged in the background; true by default", null, false), Boolean::valueOf, _ -> {}),
                new StoredProperty<>(
                        stringProperty(SNAPSHOT_RETENTION, "How long snapshots are kept, such as 30d; for ever by default", null, text -> checkSnapshotRetention(text, minSnapshotRetention), false),
                        Function.identity(),
                        _ -> {}),
                new StoredProperty<>(
                        stringProperty(DATA_RETENTION, "The age by time_index at which rows are deleted, such as 30d; never by default", null, UpkeepProperties::checkDataRetention, false),
                        Function.identity(),
                        UpkeepProperties::checkTimeIndex));
    }

    public static boolean autoOptimize(TableDefinition table)
    {
        return Boolean.parseBoolean(table.properties().getOrDefault(AUTO_OPTIMIZE, "true"));
    }

    public static Optional<Duration> snapshotRetention(TableDefinition table)
    {
        return Optional.ofNullable(table.properties().get(SNAPSHOT_RETENTION)).map(text -> parse(SNAPSHOT_RETENTION, text));
    }

    /// Empty also if a server that does not know the property has since taken the time index away.
    public static Optional<Duration> dataRetention(TableDefinition table)
    {
        return Optional.ofNullable(table.properties().get(DATA_RETENTION)).filter(_ -> hasCalendarIndex(table)).map(text -> parse(DATA_RETENTION, text));
    }

    private static void checkSnapshotRetention(String text, Duration minimum)
    {
        if (parse(SNAPSHOT_RETENTION, text).compareTo(minimum) < 0) {
            throw new TrinoException(INVALID_TABLE_PROPERTY, "snapshot_retention '%s' is shorter than the catalog's minimum of %s, which qfc.expire-snapshots.min-retention sets".formatted(text, minimum));
        }
    }

    /// Zero is more likely meant as "none" than as "delete everything".
    private static void checkDataRetention(String text)
    {
        if (parse(DATA_RETENTION, text).isZero()) {
            throw new TrinoException(INVALID_TABLE_PROPERTY, "data_retention cannot be zero. Set it to DEFAULT to keep all rows");
        }
    }

    private static Duration parse(String property, String text)
    {
        try {
            Duration duration = Duration.valueOf(text);
            // This refuses one that is too long to count in milliseconds.
            var _ = duration.toMillis();
            return duration;
        }
        catch (IllegalArgumentException e) {
            throw new TrinoException(INVALID_TABLE_PROPERTY, "%s must be a number with the unit s, m (minutes), h or d, such as '30d', but is '%s'".formatted(property, text), e);
        }
    }

    private static void checkTimeIndex(TableDefinition table)
    {
        if (table.properties().containsKey(DATA_RETENTION) && !hasCalendarIndex(table)) {
            throw new TrinoException(INVALID_TABLE_PROPERTY, "data_retention needs a time_index that is a date or a timestamp");
        }
    }

    private static boolean hasCalendarIndex(TableDefinition table)
    {
        return table.timeIndex().stream()
                .mapToObj(id -> table.fileSchema().field(id).type())
                .anyMatch(type -> type == DataType.Primitive.DATE || type instanceof DataType.Timestamp);
    }
}
