package io.qfc.metastore.definition;

import io.qfc.format.schema.DataType;
import io.qfc.format.schema.Member;

import java.util.List;
import java.util.OptionalInt;

import static java.util.stream.Collectors.joining;

/// Names types as SQL does, for messages. A [DataType]'s own name is the stored one, which users of SQL never see otherwise.
public final class SqlTypeNames
{
    private SqlTypeNames() {}

    public static String sqlName(DataType type)
    {
        return switch (type) {
            case DataType.Primitive primitive -> primitiveName(primitive);
            case DataType.Decimal(int precision, int scale) -> "decimal(%s,%s)".formatted(precision, scale);
            case DataType.Utf8(OptionalInt maxLength) -> maxLength.isPresent() ? "varchar(%s)".formatted(maxLength.orElseThrow()) : "varchar";
            case DataType.Char(int length) -> "char(%s)".formatted(length);
            case DataType.Time(int precision, boolean zoned) -> "time(%s)%s".formatted(precision, zoneSuffix(zoned));
            case DataType.Timestamp(int precision, boolean zoned) -> "timestamp(%s)%s".formatted(precision, zoneSuffix(zoned));
            case DataType.Opaque(String name) -> name;
            case DataType.ListOf(Member element) -> "array(%s)".formatted(sqlName(element.type()));
            case DataType.MapOf map -> "map(%s, %s)".formatted(sqlName(map.key()), sqlName(map.value()));
            case DataType.Struct(List<Member> members) -> members.stream().map(SqlTypeNames::fieldDeclaration).collect(joining(", ", "row(", ")"));
        };
    }

    private static String primitiveName(DataType.Primitive type)
    {
        return switch (type) {
            case NULL -> "unknown";
            case BOOLEAN -> "boolean";
            case INT8 -> "tinyint";
            case INT16 -> "smallint";
            case INT32 -> "integer";
            case INT64 -> "bigint";
            case FLOAT32 -> "real";
            case FLOAT64 -> "double";
            case DATE -> "date";
            case INTERVAL_MONTHS -> "interval year to month";
            case INTERVAL -> "interval day to second";
            case BINARY -> "varbinary";
            case UUID -> "uuid";
            case IP_ADDRESS -> "ipaddress";
        };
    }

    private static String zoneSuffix(boolean zoned)
    {
        return zoned ? " with time zone" : "";
    }

    private static String fieldDeclaration(Member member)
    {
        if (member.name().isEmpty()) {
            return sqlName(member.type());
        }
        return "\"%s\" %s".formatted(member.name().replace("\"", "\"\""), sqlName(member.type()));
    }
}
