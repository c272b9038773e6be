package io.qfc.plugin.metadata.system;

import io.qfc.format.array.Scalar;
import io.qfc.format.array.ZonedTimes;
import io.qfc.format.statistics.Statistic;
import io.trino.spi.block.SqlMap;
import io.trino.spi.block.SqlRow;
import io.trino.spi.connector.ConnectorSession;
import io.trino.spi.type.MapType;
import io.trino.spi.type.RowType;
import org.jspecify.annotations.Nullable;

import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

import static io.airlift.slice.Slices.utf8Slice;
import static io.trino.spi.block.MapValueBuilder.buildMapValue;
import static io.trino.spi.block.RowValueBuilder.buildRowValue;
import static io.trino.spi.type.BooleanType.BOOLEAN;
import static io.trino.spi.type.DateTimeEncoding.packDateTimeWithZone;
import static io.trino.spi.type.TypeUtils.writeNativeValue;

/// Builds the nested values of reports.
public final class Values
{
    private Values() {}

    static List<@Nullable Object> row(@Nullable Object... values)
    {
        return Arrays.asList(values);
    }

    /// SQL has no row without fields, so that one gets a placeholder, and its values are null.
    static RowType rowType(List<RowType.Field> fields)
    {
        return RowType.from(fields.isEmpty() ? List.of(RowType.field("none", BOOLEAN)) : fields);
    }

    static @Nullable SqlRow toRow(RowType type, List<? extends @Nullable Object> values)
    {
        if (values.isEmpty()) {
            return null;
        }
        return buildRowValue(type, fields -> {
            for (int field = 0; field < values.size(); field++) {
                writeNativeValue(type.getFields().get(field).getType(), fields.get(field), values.get(field));
            }
        });
    }

    static SqlMap toMap(MapType type, Map<String, ?> entries)
    {
        return buildMapValue(type, entries.size(), (keys, values) -> entries.forEach((key, value) -> {
            writeNativeValue(type.getKeyType(), keys, utf8Slice(key));
            writeNativeValue(type.getValueType(), values, value instanceof String text ? utf8Slice(text) : value);
        }));
    }

    /// A minimum or maximum, or a bound of it. A shortened string is left out, since it need not be a value of its type.
    static @Nullable Scalar bound(Statistic<Scalar> statistic)
    {
        return statistic.exactValue().or(() -> statistic.boundValue().filter(value -> !(value instanceof Scalar.Bytes))).orElse(null);
    }

    /// A time past the reach of the type becomes its last.
    public static long timestamp(Instant time, ConnectorSession session)
    {
        return packDateTimeWithZone(Math.min(time.toEpochMilli(), ZonedTimes.MAX_MILLIS), session.getTimeZoneKey());
    }
}
