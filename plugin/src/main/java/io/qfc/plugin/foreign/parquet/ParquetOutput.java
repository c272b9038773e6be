package io.qfc.plugin.foreign.parquet;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Streams;
import io.airlift.units.DataSize;
import io.trino.parquet.writer.ParquetSchemaConverter;
import io.trino.parquet.writer.ParquetWriter;
import io.trino.parquet.writer.ParquetWriterOptions;
import io.trino.spi.TrinoException;
import io.trino.spi.connector.ColumnSchema;
import io.trino.spi.type.ArrayType;
import io.trino.spi.type.BigintType;
import io.trino.spi.type.BooleanType;
import io.trino.spi.type.CharType;
import io.trino.spi.type.DateType;
import io.trino.spi.type.DecimalType;
import io.trino.spi.type.DoubleType;
import io.trino.spi.type.IntegerType;
import io.trino.spi.type.MapType;
import io.trino.spi.type.RealType;
import io.trino.spi.type.RowType;
import io.trino.spi.type.SmallintType;
import io.trino.spi.type.StandardTypes;
import io.trino.spi.type.TimeType;
import io.trino.spi.type.TimestampType;
import io.trino.spi.type.TimestampWithTimeZoneType;
import io.trino.spi.type.TinyintType;
import io.trino.spi.type.Type;
import io.trino.spi.type.UuidType;
import io.trino.spi.type.VarbinaryType;
import io.trino.spi.type.VarcharType;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.apache.parquet.schema.Type.Repetition;
import org.apache.parquet.schema.Types;
import org.joda.time.DateTimeZone;

import java.io.OutputStream;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

import static io.trino.spi.StandardErrorCode.NOT_SUPPORTED;
import static io.trino.spi.type.TimestampType.createTimestampType;
import static io.trino.spi.type.TimestampWithTimeZoneType.createTimestampWithTimeZoneType;
import static io.trino.spi.type.VarcharType.VARCHAR;

/// Sets up `trino-parquet` to write one file. The library's own mapping of types has no times, zones or UUIDs, though it can write them.
public final class ParquetOutput
{
    /// A writer holds a row group in memory.
    private static final DataSize ROW_GROUP_SIZE = DataSize.of(32, DataSize.Unit.MEGABYTE);
    private static final int UUID_BYTES = 16;

    private final Map<List<String>, Type> leaves = new HashMap<>();
    private final MessageType schema;

    /// @throws TrinoException if Parquet has no type for one of the columns
    public ParquetOutput(List<ColumnSchema> columns)
    {
        Types.MessageTypeBuilder message = Types.buildMessage();
        columns.forEach(column -> message.addField(field(List.of(column.getName()), column.getType(), true)));
        this.schema = message.named("qfc");
    }

    public ParquetWriter open(OutputStream out)
    {
        ParquetWriterOptions options = ParquetWriterOptions.builder().setMaxBlockSize(ROW_GROUP_SIZE).build();
        return new ParquetWriter(out, schema, leaves, options, CompressionCodec.ZSTD, "qfc", Optional.of(DateTimeZone.UTC), Optional.empty());
    }

    private org.apache.parquet.schema.Type field(List<String> path, Type type, boolean nullable)
    {
        String name = path.getLast();
        Repetition repetition = nullable ? Repetition.OPTIONAL : Repetition.REQUIRED;
        return switch (type) {
            case ArrayType array -> Types.list(repetition).element(field(below(path, "list", "element"), array.getElementType(), true)).named(name);
            case MapType map -> Types.map(repetition)
                    .key(field(below(path, "key_value", "key"), map.getKeyType(), false))
                    .value(field(below(path, "key_value", "value"), map.getValueType(), true))
                    .named(name);
            case RowType row -> Types.buildGroup(repetition)
                    .addFields(Streams.mapWithIndex(row.getFields().stream(), (member, position) -> field(below(path, member.getName().orElse("field" + position)), member.getType(), true))
                            .toArray(org.apache.parquet.schema.Type[]::new))
                    .named(name);
            default -> {
                Type written = writtenType(path, type);
                leaves.put(path, written);
                PrimitiveType stored = storedType(written);
                yield Types.primitive(stored.getPrimitiveTypeName(), repetition).length(stored.getTypeLength()).as(stored.getLogicalTypeAnnotation()).named(name);
            }
        };
    }

    /// A type that the library writes, and whose blocks have the same form.
    private static Type writtenType(List<String> path, Type type)
    {
        return switch (type) {
            case TimeType time when time.getPrecision() <= 6 -> TimeType.TIME_MICROS;
            case TimestampType time when time.getPrecision() <= 9 -> createTimestampType(roundUp(time.getPrecision()));
            case TimestampWithTimeZoneType time when time.getPrecision() <= 9 -> createTimestampWithTimeZoneType(roundUp(time.getPrecision()));
            case BooleanType _, TinyintType _, SmallintType _, IntegerType _, BigintType _, RealType _, DoubleType _, DecimalType _ -> type;
            case DateType _, VarcharType _, CharType _, VarbinaryType _, UuidType _ -> type;
            default -> {
                if (type.getBaseName().equals(StandardTypes.JSON)) {
                    yield VARCHAR;
                }
                throw new TrinoException(NOT_SUPPORTED, "Column %s has the type %s, which Parquet lacks. Export a copy of the table in which it is cast".formatted(String.join(".", path), type.getDisplayName()));
            }
        };
    }

    private static PrimitiveType storedType(Type type)
    {
        return switch (type) {
            case TimeType _ -> Types.optional(PrimitiveTypeName.INT64).as(LogicalTypeAnnotation.timeType(false, LogicalTypeAnnotation.TimeUnit.MICROS)).named("leaf");
            case TimestampWithTimeZoneType time -> Types.optional(PrimitiveTypeName.INT64).as(LogicalTypeAnnotation.timestampType(true, LogicalTypeAnnotation.TimeUnit.values()[time.getPrecision() / 3 - 1])).named("leaf");
            case UuidType _ -> Types.optional(PrimitiveTypeName.FIXED_LEN_BYTE_ARRAY).length(UUID_BYTES).as(LogicalTypeAnnotation.uuidType()).named("leaf");
            default -> new ParquetSchemaConverter(List.of(type), List.of("leaf"), false, false).getMessageType().getType(0).asPrimitiveType();
        };
    }

    /// To that of milliseconds, microseconds or nanoseconds.
    private static int roundUp(int precision)
    {
        return 3 * Math.max(1, Math.ceilDiv(precision, 3));
    }

    private static List<String> below(List<String> path, String... names)
    {
        return ImmutableList.<String>builder().addAll(path).add(names).build();
    }
}
