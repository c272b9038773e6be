package io.qfc.format.schema;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Lists;

import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;

import static com.google.common.base.Preconditions.checkArgument;
import static io.qfc.format.schema.Parameters.checkRange;
import static java.util.stream.Collectors.joining;

/// The type of a plain value. Each type says how its values are held in its [PhysicalType].
public sealed interface DataType
{
    PhysicalType physicalType();

    /// The types of the arrays nested directly in an array of this type:
    /// a struct's members, a list's element, or a map's entry struct.
    default List<DataType> children()
    {
        return List.of();
    }

    enum Primitive
            implements DataType
    {
        /// Has no values: every row is null.
        NULL("null", PhysicalType.BYTE),
        /// 0 or 1.
        BOOLEAN("bool", PhysicalType.BYTE),
        INT8("int8", PhysicalType.BYTE),
        INT16("int16", PhysicalType.SHORT),
        INT32("int32", PhysicalType.INT),
        INT64("int64", PhysicalType.LONG),
        /// Raw IEEE 754 bits.
        FLOAT32("float32", PhysicalType.INT),
        /// Raw IEEE 754 bits.
        FLOAT64("float64", PhysicalType.LONG),
        /// Days since 1970-01-01.
        DATE("date", PhysicalType.INT),
        /// Months.
        INTERVAL_MONTHS("interval_months", PhysicalType.INT),
        /// Milliseconds.
        INTERVAL("interval", PhysicalType.LONG),
        BINARY("binary", PhysicalType.BINARY),
        /// Sixteen bytes in network order; high holds the first eight, read as a little-endian long.
        UUID("uuid", PhysicalType.WIDE),
        /// An IPv6 or IPv4-mapped address, held like a [#UUID].
        IP_ADDRESS("ipaddress", PhysicalType.WIDE);

        private final String typeName;
        private final PhysicalType physicalType;

        Primitive(String typeName, PhysicalType physicalType)
        {
            this.typeName = typeName;
            this.physicalType = physicalType;
        }

        @Override
        public PhysicalType physicalType()
        {
            return physicalType;
        }

        /// The type's permanent name.
        @Override
        public String toString()
        {
            return typeName;
        }
    }

    /// The unscaled value in two's complement: a long up to precision 18, wide above.
    record Decimal(int precision, int scale)
            implements DataType
    {
        public Decimal
        {
            checkRange("decimal precision", precision, 1, 38);
            checkRange("decimal scale", scale, 0, precision);
        }

        @Override
        public PhysicalType physicalType()
        {
            return precision <= 18 ? PhysicalType.LONG : PhysicalType.WIDE;
        }

        @Override
        public String toString()
        {
            return "decimal(%s,%s)".formatted(precision, scale);
        }
    }

    /// Text in UTF-8, with an optional maximum length in code points.
    record Utf8(OptionalInt maxLength)
            implements DataType
    {
        public static final Utf8 UNBOUNDED = new Utf8(OptionalInt.empty());

        public Utf8
        {
            maxLength.ifPresent(length -> checkRange("text length", length, 0, Integer.MAX_VALUE - 1));
        }

        @Override
        public PhysicalType physicalType()
        {
            return PhysicalType.BINARY;
        }

        @Override
        public String toString()
        {
            return maxLength.isPresent() ? "utf8(%s)".formatted(maxLength.orElseThrow()) : "utf8";
        }
    }

    /// Text that compares as if padded with spaces to `length` code points. It is held without trailing spaces.
    record Char(int length)
            implements DataType
    {
        public Char
        {
            checkRange("char length", length, 0, 65_536);
        }

        @Override
        public PhysicalType physicalType()
        {
            return PhysicalType.BINARY;
        }

        @Override
        public String toString()
        {
            return "char(%s)".formatted(length);
        }
    }

    /// Without a zone: picoseconds of the day.
    /// With one, up to precision 9: `nanoseconds << 11 | offsetMinutes & 0x7FF`;
    /// above: high is picoseconds and low is offset minutes.
    record Time(int precision, boolean zoned)
            implements DataType
    {
        public Time
        {
            checkRange("time precision", precision, 0, 12);
        }

        @Override
        public PhysicalType physicalType()
        {
            return zoned && precision > 9 ? PhysicalType.WIDE : PhysicalType.LONG;
        }

        @Override
        public String toString()
        {
            return (zoned ? "time_tz(%s)" : "time(%s)").formatted(precision);
        }
    }

    /// Without a zone: microseconds since the epoch; above precision 6, low adds picoseconds of the microsecond.
    /// With one: `utcMilliseconds << 12 | zoneId`; above precision 3, low adds picoseconds of the millisecond.
    record Timestamp(int precision, boolean zoned)
            implements DataType
    {
        public Timestamp
        {
            checkRange("timestamp precision", precision, 0, 12);
        }

        @Override
        public PhysicalType physicalType()
        {
            return precision > (zoned ? 3 : 6) ? PhysicalType.WIDE : PhysicalType.LONG;
        }

        @Override
        public String toString()
        {
            return (zoned ? "timestamp_tz(%s)" : "timestamp(%s)").formatted(precision);
        }
    }

    /// Bytes that only an engine understands. They have no order and no bounds.
    record Opaque(String name)
            implements DataType
    {
        public Opaque
        {
            checkArgument(!name.isEmpty(), "an opaque type needs a name");
        }

        @Override
        public PhysicalType physicalType()
        {
            return PhysicalType.BINARY;
        }

        @Override
        public String toString()
        {
            return "opaque(%s)".formatted(name);
        }
    }

    record ListOf(Member element)
            implements DataType
    {
        public static ListOf of(DataType element)
        {
            return new ListOf(Member.of("item", element));
        }

        @Override
        public PhysicalType physicalType()
        {
            return PhysicalType.LIST;
        }

        @Override
        public List<DataType> children()
        {
            return List.of(element.type());
        }

        @Override
        public String toString()
        {
            return "list(%s)".formatted(element.type());
        }
    }

    /// Held as a list of entries, each a struct of a non-null key and a value.
    record MapOf(DataType key, DataType value, boolean valueNullable)
            implements DataType
    {
        @Override
        public PhysicalType physicalType()
        {
            return PhysicalType.LIST;
        }

        @Override
        public List<DataType> children()
        {
            return List.of(new Struct(List.of(
                    new Member("key", key, false, Optional.empty()),
                    new Member("value", value, valueNullable, Optional.empty()))));
        }

        @Override
        public String toString()
        {
            return "map(%s, %s)".formatted(key, value);
        }
    }

    record Struct(List<Member> members)
            implements DataType
    {
        public Struct
        {
            members = ImmutableList.copyOf(members);
        }

        @Override
        public PhysicalType physicalType()
        {
            return PhysicalType.STRUCT;
        }

        @Override
        public List<DataType> children()
        {
            return Lists.transform(members, Member::type);
        }

        @Override
        public String toString()
        {
            return members.stream()
                    .map(member -> (member.name() + " " + member.type()).stripLeading())
                    .collect(joining(", ", "struct(", ")"));
        }
    }
}
