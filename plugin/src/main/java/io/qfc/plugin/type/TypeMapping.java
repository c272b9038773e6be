package io.qfc.plugin.type;

import com.google.common.collect.ImmutableBiMap;
import com.google.common.collect.ImmutableSet;
import com.google.inject.Inject;
import io.qfc.format.schema.DataType;
import io.qfc.format.schema.DataType.Primitive;
import io.qfc.format.schema.FieldDataType;
import io.qfc.format.schema.Member;
import io.qfc.metastore.definition.SqlTypeNames;
import io.trino.spi.TrinoException;
import io.trino.spi.type.ArrayType;
import io.trino.spi.type.CharType;
import io.trino.spi.type.DecimalType;
import io.trino.spi.type.MapType;
import io.trino.spi.type.RowType;
import io.trino.spi.type.StandardTypes;
import io.trino.spi.type.TimeType;
import io.trino.spi.type.TimeWithTimeZoneType;
import io.trino.spi.type.TimestampType;
import io.trino.spi.type.TimestampWithTimeZoneType;
import io.trino.spi.type.Type;
import io.trino.spi.type.TypeDescriptor;
import io.trino.spi.type.TypeId;
import io.trino.spi.type.TypeManager;
import io.trino.spi.type.UuidType;
import io.trino.spi.type.VarcharType;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.Stream;

import static com.google.common.collect.ImmutableMap.toImmutableMap;
import static io.trino.spi.StandardErrorCode.NOT_SUPPORTED;
import static io.trino.spi.type.BigintType.BIGINT;
import static io.trino.spi.type.BooleanType.BOOLEAN;
import static io.trino.spi.type.CharType.createCharType;
import static io.trino.spi.type.DateType.DATE;
import static io.trino.spi.type.DecimalType.createDecimalType;
import static io.trino.spi.type.DoubleType.DOUBLE;
import static io.trino.spi.type.IntegerType.INTEGER;
import static io.trino.spi.type.RealType.REAL;
import static io.trino.spi.type.SmallintType.SMALLINT;
import static io.trino.spi.type.TimeType.createTimeType;
import static io.trino.spi.type.TimeWithTimeZoneType.createTimeWithTimeZoneType;
import static io.trino.spi.type.TimestampType.createTimestampType;
import static io.trino.spi.type.TimestampWithTimeZoneType.createTimestampWithTimeZoneType;
import static io.trino.spi.type.TinyintType.TINYINT;
import static io.trino.spi.type.VarbinaryType.VARBINARY;
import static io.trino.spi.type.VarcharType.VARCHAR;
import static io.trino.spi.type.VarcharType.createVarcharType;
import static java.util.Objects.requireNonNull;

/// Maps Trino's types to the format's and back. Every storable type comes back exactly as it went in.
public final class TypeMapping
{
    private static final ImmutableBiMap<String, Primitive> PRIMITIVES = ImmutableBiMap.<String, Primitive>builder()
            .put("unknown", Primitive.NULL)
            .put(StandardTypes.BOOLEAN, Primitive.BOOLEAN)
            .put(StandardTypes.TINYINT, Primitive.INT8)
            .put(StandardTypes.SMALLINT, Primitive.INT16)
            .put(StandardTypes.INTEGER, Primitive.INT32)
            .put(StandardTypes.BIGINT, Primitive.INT64)
            .put(StandardTypes.REAL, Primitive.FLOAT32)
            .put(StandardTypes.DOUBLE, Primitive.FLOAT64)
            .put(StandardTypes.DATE, Primitive.DATE)
            .put(StandardTypes.INTERVAL_YEAR_TO_MONTH, Primitive.INTERVAL_MONTHS)
            .put(StandardTypes.INTERVAL_DAY_TO_SECOND, Primitive.INTERVAL)
            .put(StandardTypes.VARBINARY, Primitive.BINARY)
            .put(StandardTypes.UUID, Primitive.UUID)
            .put(StandardTypes.IPADDRESS, Primitive.IP_ADDRESS)
            .buildOrThrow();

    private static final Map<Primitive, Type> SPI_PRIMITIVES = Stream.<Type>of(BOOLEAN, TINYINT, SMALLINT, INTEGER, BIGINT, REAL, DOUBLE, DATE, VARBINARY, UuidType.UUID)
            .collect(toImmutableMap(type -> requireNonNull(PRIMITIVES.get(type.getBaseName())), type -> type));

    /// Types stored as Trino's own bytes, under Trino's own name.
    private static final Set<String> OPAQUE = ImmutableSet.of(
            StandardTypes.JSON,
            StandardTypes.NUMBER,
            StandardTypes.VARIANT,
            StandardTypes.HYPER_LOG_LOG,
            StandardTypes.P4_HYPER_LOG_LOG,
            StandardTypes.SET_DIGEST,
            StandardTypes.TDIGEST,
            "qdigest(bigint)",
            "qdigest(real)",
            "qdigest(double)");

    private final TypeManager typeManager;

    @Inject
    public TypeMapping(TypeManager typeManager)
    {
        this.typeManager = requireNonNull(typeManager, "typeManager is null");
    }

    /// The type of a column.
    ///
    /// @throws TrinoException if the type, or one nested in it, cannot be stored
    public static FieldDataType toFieldType(Type type)
    {
        return StateTypes.toState(type).orElseGet(() -> new FieldDataType.Plain(toPlainType(type)));
    }

    /// The type's name in SQL, for messages. State that SQL has no name for keeps its own.
    public static String sqlName(FieldDataType type)
    {
        return switch (type) {
            case FieldDataType.Plain(DataType plain) -> SqlTypeNames.sqlName(plain);
            case FieldDataType.State state -> StateKind.typeOf(state).map(Type::getDisplayName).orElseGet(state::toString);
        };
    }

    public static boolean isStorable(Type type)
    {
        try {
            toFieldType(type);
            return true;
        }
        catch (TrinoException _) {
            return false;
        }
    }

    /// The type of the arrays that hold a column or a member of one.
    public static DataType toStorageType(Type type)
    {
        return toFieldType(type).storageType();
    }

    /// The type of something nested in a column.
    public static DataType toPlainType(Type type)
    {
        return switch (type) {
            case DecimalType decimal -> new DataType.Decimal(decimal.getPrecision(), decimal.getScale());
            case VarcharType varchar -> varchar.isUnbounded() ? DataType.Utf8.UNBOUNDED : new DataType.Utf8(OptionalInt.of(varchar.getBoundedLength()));
            case CharType text -> new DataType.Char(text.getLength());
            case TimeType time -> new DataType.Time(time.getPrecision(), false);
            case TimeWithTimeZoneType time -> new DataType.Time(time.getPrecision(), true);
            case TimestampType timestamp -> new DataType.Timestamp(timestamp.getPrecision(), false);
            case TimestampWithTimeZoneType timestamp -> new DataType.Timestamp(timestamp.getPrecision(), true);
            case ArrayType array -> DataType.ListOf.of(toPlainType(array.getElementType()));
            case MapType map -> new DataType.MapOf(toPlainType(map.getKeyType()), toPlainType(map.getValueType()), true);
            case RowType row -> new DataType.Struct(row.getFields().stream()
                    .map(field -> Member.of(field.getName().orElse(""), toPlainType(field.getType())))
                    .toList());
            default -> byName(type);
        };
    }

    private static DataType byName(Type type)
    {
        Primitive primitive = PRIMITIVES.get(type.getBaseName());
        if (primitive != null) {
            return primitive;
        }
        String name = type.getTypeId().getId();
        if (OPAQUE.contains(name)) {
            return new DataType.Opaque(name);
        }
        String reason = StateTypes.toState(type).isPresent() ? "summary state cannot be nested in an array, map or row" : "cast it to a storable type, such as varchar or varbinary";
        throw new TrinoException(NOT_SUPPORTED, "Unsupported type %s: %s".formatted(type.getDisplayName(), reason));
    }

    public Type toTrinoType(FieldDataType type)
    {
        return switch (type) {
            case FieldDataType.Plain(DataType plain) -> toTrinoType(plain);
            case FieldDataType.State state -> StateTypes.toTrinoType(state, typeManager);
        };
    }

    /// The scalar types that the SPI defines, which need no running engine. That leaves out intervals, IP addresses and `unknown`.
    public static Optional<Type> toSpiType(DataType type)
    {
        return Optional.ofNullable(switch (type) {
            case Primitive primitive -> SPI_PRIMITIVES.get(primitive);
            case DataType.Decimal(int precision, int scale) -> createDecimalType(precision, scale);
            case DataType.Utf8(OptionalInt maxLength) -> maxLength.isPresent() ? createVarcharType(maxLength.orElseThrow()) : VARCHAR;
            case DataType.Char(int length) -> createCharType(length);
            case DataType.Time(int precision, boolean zoned) -> zoned ? createTimeWithTimeZoneType(precision) : createTimeType(precision);
            case DataType.Timestamp(int precision, boolean zoned) -> zoned ? createTimestampWithTimeZoneType(precision) : createTimestampType(precision);
            case DataType.Opaque _, DataType.ListOf _, DataType.MapOf _, DataType.Struct _ -> null;
        });
    }

    /// Opaque values that are not Trino's are presented as `varbinary`.
    public Type toTrinoType(DataType type)
    {
        return switch (type) {
            case Primitive primitive -> typeManager.getType(new TypeDescriptor(requireNonNull(PRIMITIVES.inverse().get(primitive))));
            case DataType.Decimal _, DataType.Utf8 _, DataType.Char _, DataType.Time _, DataType.Timestamp _ -> toSpiType(type).orElseThrow();
            case DataType.Opaque(String name) -> OPAQUE.contains(name) ? typeManager.getType(TypeId.of(name)) : VARBINARY;
            case DataType.ListOf(Member element) -> new ArrayType(toTrinoType(element.type()));
            case DataType.MapOf map -> new MapType(toTrinoType(map.key()), toTrinoType(map.value()), typeManager.getTypeOperators());
            case DataType.Struct(List<Member> members) -> RowType.from(members.stream().map(this::toRowField).toList());
        };
    }

    private RowType.Field toRowField(Member member)
    {
        Type type = toTrinoType(member.type());
        return member.name().isEmpty() ? RowType.field(type) : RowType.field(member.name(), type);
    }
}
