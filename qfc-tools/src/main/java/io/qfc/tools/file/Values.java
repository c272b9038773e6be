package io.qfc.tools.file;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.net.InetAddresses;
import io.airlift.slice.Slice;
import io.qfc.format.array.BinaryArray;
import io.qfc.format.array.ColumnArray;
import io.qfc.format.array.ColumnArrays;
import io.qfc.format.array.ConstantArray;
import io.qfc.format.array.DictionaryArray;
import io.qfc.format.array.IntegerArray;
import io.qfc.format.array.ListArray;
import io.qfc.format.array.Scalar;
import io.qfc.format.array.StructArray;
import io.qfc.format.array.WideArray;
import io.qfc.format.bytes.ByteReader;
import io.qfc.format.bytes.CorruptDataException;
import io.qfc.format.schema.DataType;
import io.qfc.format.schema.Member;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.time.DateTimeException;
import java.util.HexFormat;
import java.util.UUID;

import static io.qfc.format.bytes.CorruptDataException.corrupt;
import static java.util.stream.Collectors.joining;

/// Renders stored values as Trino's command-line client does. Booleans, integers, floats and nested
/// values keep their shape in JSON, and all else is a string.
final class Values
{
    private static final JsonNodeFactory JSON = JsonNodeFactory.instance;
    private static final HexFormat HEX = HexFormat.ofDelimiter(" ");

    private Values() {}

    /// @throws CorruptDataException if the bits are no value of the type
    static JsonNode toJson(DataType type, ColumnArray array, int row)
    {
        if (array.isNull(row)) {
            return JSON.nullNode();
        }
        return switch (array) {
            case ConstantArray constant -> toJson(type, constant.value(), 0);
            case DictionaryArray coded -> toJson(type, coded.dictionary(), coded.codes()[row]);
            case IntegerArray integers -> fixedWidth(type, integers.get(row), 0);
            case WideArray wide -> type instanceof DataType.Decimal decimal
                    ? JSON.textNode(new BigDecimal(new Scalar.Wide(wide.high(row), wide.low(row)).toBigInteger(), decimal.scale()).toPlainString())
                    : fixedWidth(type, wide.high(row), wide.low(row));
            case BinaryArray bytes -> JSON.textNode(bytes(type, bytes.get(row)));
            case ListArray lists -> list(type, lists.elements(), lists.offsets()[row], lists.offsets()[row + 1]);
            case StructArray structs -> struct((DataType.Struct) type, structs, row);
        };
    }

    static String toText(JsonNode value)
    {
        return switch (value.getNodeType()) {
            case NULL -> "NULL";
            case ARRAY -> value.valueStream().map(Values::toText).collect(joining(", ", "[", "]"));
            case OBJECT -> value.propertyStream().map(entry -> entry.getKey() + "=" + toText(entry.getValue())).collect(joining(", ", "{", "}"));
            default -> value.asText();
        };
    }

    private static JsonNode fixedWidth(DataType type, long high, long low)
    {
        try {
            return switch (type) {
                case DataType.Primitive.BOOLEAN -> JSON.booleanNode(high != 0);
                case DataType.Primitive.FLOAT32 -> JSON.numberNode(Float.intBitsToFloat((int) high));
                case DataType.Primitive.FLOAT64 -> JSON.numberNode(Double.longBitsToDouble(high));
                case DataType.Primitive.DATE -> JSON.textNode(Temporals.date(high));
                case DataType.Primitive.INTERVAL_MONTHS -> JSON.textNode(Temporals.months(high));
                case DataType.Primitive.INTERVAL -> JSON.textNode(Temporals.millis(high));
                case DataType.Primitive.UUID -> JSON.textNode(new UUID(Long.reverseBytes(high), Long.reverseBytes(low)).toString());
                case DataType.Primitive.IP_ADDRESS -> JSON.textNode(ipAddress(high, low));
                case DataType.Decimal decimal -> JSON.textNode(BigDecimal.valueOf(high, decimal.scale()).toPlainString());
                case DataType.Time time -> JSON.textNode(Temporals.time(time, high, low));
                case DataType.Timestamp timestamp -> JSON.textNode(Temporals.timestamp(timestamp, high, low));
                default -> JSON.numberNode(high);
            };
        }
        catch (DateTimeException | UnknownHostException e) {
            throw new CorruptDataException("a value is no %s: %s".formatted(type, e.getMessage()), e);
        }
    }

    private static String ipAddress(long high, long low)
            throws UnknownHostException
    {
        return InetAddresses.toAddrString(InetAddress.getByAddress(ByteBuffer.allocate(2 * Long.BYTES).order(ByteOrder.LITTLE_ENDIAN).putLong(high).putLong(low).array()));
    }

    private static String bytes(DataType type, Slice bytes)
    {
        return switch (type) {
            case DataType.Utf8 _ -> bytes.toStringUtf8();
            case DataType.Char(int length) -> {
                String text = bytes.toStringUtf8();
                yield text + " ".repeat(Math.max(0, length - text.codePointCount(0, text.length())));
            }
            case DataType.Opaque(String name) when name.equals("json") -> bytes.toStringUtf8();
            case DataType.Opaque(String name) when name.equals("number") -> number(new ByteReader(bytes));
            case DataType.Opaque(String name) when name.equals("variant") -> VariantJson.toJson(bytes).toString();
            default -> HEX.formatHex(bytes.getBytes());
        };
    }

    /// Trino's `number` is `u16 (negative << 15 | scale + 2^14) | magnitude, big-endian`. Without a magnitude, the scale says which special value it is.
    private static String number(ByteReader in)
    {
        int header = in.readUnsignedByte() | (in.readUnsignedByte() << Byte.SIZE);
        boolean negative = header >= 0x8000;
        int scale = (header & 0x7FFF) - 0x4000;
        if (in.remaining() > 0) {
            return new BigDecimal(new BigInteger(negative ? -1 : 1, in.readRest().getBytes()), scale).toString();
        }
        return switch (scale) {
            case 0 -> "0";
            case 1 -> "NaN";
            case 2 -> negative ? "-Infinity" : "+Infinity";
            default -> throw corrupt("a number has scale %s and no digits", scale);
        };
    }

    private static JsonNode list(DataType type, ColumnArray elements, int from, int to)
    {
        if (type instanceof DataType.MapOf map) {
            ObjectNode object = JSON.objectNode();
            ColumnArray keys = ColumnArrays.member(elements, 0);
            ColumnArray values = ColumnArrays.member(elements, 1);
            for (int entry = from; entry < to; entry++) {
                object.set(toText(toJson(map.key(), keys, entry)), toJson(map.value(), values, entry));
            }
            return object;
        }
        ArrayNode array = JSON.arrayNode();
        for (int element = from; element < to; element++) {
            array.add(toJson(type.children().getFirst(), elements, element));
        }
        return array;
    }

    private static JsonNode struct(DataType.Struct type, StructArray structs, int row)
    {
        ObjectNode object = JSON.objectNode();
        for (int position = 0; position < type.members().size(); position++) {
            Member member = type.members().get(position);
            String name = member.name().isEmpty() || object.has(member.name()) ? "field" + position : member.name();
            object.set(name, toJson(member.type(), structs.members().get(position), row));
        }
        return object;
    }
}
