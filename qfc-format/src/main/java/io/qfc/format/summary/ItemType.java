package io.qfc.format.summary;

import io.qfc.format.schema.DataType;

import java.util.List;
import java.util.Locale;
import java.util.Optional;

import static io.qfc.format.bytes.UnsupportedFormatException.unknown;

/// A class of types whose equal values hash alike. A sketch records the class of its items,
/// since counting 7 and '7' in one sketch is a mistake that no answer would reveal.
public enum ItemType
{
    NUMBER(1),
    TEXT(2),
    BINARY(3),
    BOOLEAN(4),
    DATE(5),
    TIME(6),
    TIME_WITH_ZONE(7),
    TIMESTAMP(8),
    TIMESTAMP_WITH_ZONE(9),
    INTERVAL(10),
    INTERVAL_MONTHS(11),
    UUID(12),
    IP_ADDRESS(13),
    /// A row or array of items.
    TUPLE(14);

    private static final List<ItemType> ALL = List.of(values());

    private final int id;

    ItemType(int id)
    {
        this.id = id;
    }

    /// Empty for nested and opaque types.
    public static Optional<ItemType> of(DataType type)
    {
        return Optional.ofNullable(switch (type) {
            case DataType.Primitive primitive -> switch (primitive) {
                case NULL -> null;
                case BOOLEAN -> BOOLEAN;
                case INT8, INT16, INT32, INT64, FLOAT32, FLOAT64 -> NUMBER;
                case DATE -> DATE;
                case INTERVAL -> INTERVAL;
                case INTERVAL_MONTHS -> INTERVAL_MONTHS;
                case BINARY -> BINARY;
                case UUID -> UUID;
                case IP_ADDRESS -> IP_ADDRESS;
            };
            case DataType.Decimal _ -> NUMBER;
            case DataType.Utf8 _, DataType.Char _ -> TEXT;
            case DataType.Time time -> time.zoned() ? TIME_WITH_ZONE : TIME;
            case DataType.Timestamp timestamp -> timestamp.zoned() ? TIMESTAMP_WITH_ZONE : TIMESTAMP;
            case DataType.Opaque _, DataType.ListOf _, DataType.MapOf _, DataType.Struct _ -> null;
        });
    }

    static ItemType fromId(int id)
    {
        return ALL.stream().filter(type -> type.id == id).findFirst().orElseThrow(() -> unknown("item type", id));
    }

    int id()
    {
        return id;
    }

    @Override
    public String toString()
    {
        return name().toLowerCase(Locale.ROOT).replace('_', ' ');
    }
}
