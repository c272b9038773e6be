package io.qfc.plugin.foreign.value;

import io.trino.spi.type.ArrayType;
import io.trino.spi.type.DecimalType;
import io.trino.spi.type.Decimals;
import io.trino.spi.type.MapType;
import io.trino.spi.type.RowType;
import io.trino.spi.type.TimeType;
import io.trino.spi.type.TimestampType;
import io.trino.spi.type.TimestampWithTimeZoneType;
import io.trino.spi.type.Type;
import io.trino.spi.type.TypeOperators;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

import static io.trino.spi.type.BigintType.BIGINT;
import static io.trino.spi.type.DecimalType.createDecimalType;
import static io.trino.spi.type.DoubleType.DOUBLE;
import static io.trino.spi.type.IntegerType.INTEGER;
import static io.trino.spi.type.RealType.REAL;
import static io.trino.spi.type.SmallintType.SMALLINT;
import static io.trino.spi.type.TinyintType.TINYINT;
import static java.util.Objects.requireNonNull;

/// Finds the type for a column that files store in different types.
public final class TypeUnion
{
    private static final Map<Type, Integer> INTEGER_DIGITS = Map.of(TINYINT, 3, SMALLINT, 5, INTEGER, 10, BIGINT, 19);

    private static final TypeOperators OPERATORS = new TypeOperators();

    private TypeUnion() {}

    public static Optional<Type> of(Type first, Type second)
    {
        if (first.equals(second)) {
            return Optional.of(first);
        }
        if (ValueParsers.isNumber(first) && ValueParsers.isNumber(second)) {
            return ofNumbers(first, second);
        }
        return switch (first) {
            case TimeType time when second instanceof TimeType other -> Optional.of(time.getPrecision() > other.getPrecision() ? time : other);
            case TimestampType time when second instanceof TimestampType other -> Optional.of(time.getPrecision() > other.getPrecision() ? time : other);
            case TimestampWithTimeZoneType time when second instanceof TimestampWithTimeZoneType other -> Optional.of(time.getPrecision() > other.getPrecision() ? time : other);
            case ArrayType array when second instanceof ArrayType other -> of(array.getElementType(), other.getElementType()).map(ArrayType::new);
            case MapType map when second instanceof MapType other && map.getKeyType().equals(other.getKeyType()) -> of(map.getValueType(), other.getValueType()).map(value -> mapType(map.getKeyType(), value));
            case RowType row when second instanceof RowType other -> ofRows(row, other);
            default -> Optional.empty();
        };
    }

    public static MapType mapType(Type key, Type value)
    {
        return new MapType(key, value, OPERATORS);
    }

    private static Optional<Type> ofNumbers(Type first, Type second)
    {
        if (Stream.of(first, second).anyMatch(type -> type == REAL || type == DOUBLE)) {
            return Optional.of(DOUBLE);
        }
        if (ValueParsers.isInteger(first) && ValueParsers.isInteger(second)) {
            return Optional.of(wholeDigits(first) > wholeDigits(second) ? first : second);
        }
        int scale = Math.max(scale(first), scale(second));
        int precision = Math.max(wholeDigits(first), wholeDigits(second)) + scale;
        return precision > Decimals.MAX_PRECISION ? Optional.empty() : Optional.of(createDecimalType(precision, scale));
    }

    private static int wholeDigits(Type type)
    {
        return type instanceof DecimalType decimal ? decimal.getPrecision() - decimal.getScale() : requireNonNull(INTEGER_DIGITS.get(type));
    }

    private static int scale(Type type)
    {
        return type instanceof DecimalType decimal ? decimal.getScale() : 0;
    }

    private static Optional<Type> ofRows(RowType first, RowType second)
    {
        Map<String, Type> fields = new LinkedHashMap<>();
        for (RowType.Field field : Stream.concat(first.getFields().stream(), second.getFields().stream()).toList()) {
            String name = field.getName().orElseThrow();
            Optional<Type> united = of(fields.getOrDefault(name, field.getType()), field.getType());
            if (united.isEmpty()) {
                return Optional.empty();
            }
            fields.put(name, united.orElseThrow());
        }
        return Optional.of(RowType.from(fields.entrySet().stream().map(field -> RowType.field(field.getKey(), field.getValue())).toList()));
    }
}
