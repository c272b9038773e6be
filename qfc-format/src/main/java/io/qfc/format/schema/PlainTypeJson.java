package io.qfc.format.schema;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import com.google.common.collect.Maps;
import io.qfc.format.bytes.Limit;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;

import static io.qfc.format.bytes.CorruptDataException.corrupt;
import static io.qfc.format.schema.JsonValue.newObject;
import static io.qfc.format.schema.JsonValue.newVariant;

/// Plain types in their bare form: a lowercase name, or an object from that name to parameters.
final class PlainTypeJson
{
    private static final DataType BARE_TIMESTAMP = new DataType.Timestamp(6, false);
    private static final Map<String, DataType.Primitive> PRIMITIVES = Maps.uniqueIndex(List.of(DataType.Primitive.values()), DataType.Primitive::toString);

    private PlainTypeJson() {}

    static JsonNode write(DataType type)
    {
        return switch (type) {
            case DataType.Primitive primitive -> TextNode.valueOf(primitive.toString());
            case DataType.Decimal(int precision, int scale) -> newVariant("decimal", newObject().put("precision", precision).put("scale", scale));
            case DataType.Utf8(OptionalInt maxLength) when maxLength.isEmpty() -> TextNode.valueOf("utf8");
            case DataType.Utf8(OptionalInt maxLength) -> newVariant("utf8", newObject().put("max_length", maxLength.orElseThrow()));
            case DataType.Char(int length) -> newVariant("char", newObject().put("length", length));
            case DataType.Time(int precision, boolean zoned) -> newVariant("time", newObject().put("precision", precision).put("zoned", zoned));
            case DataType.Timestamp timestamp when timestamp.equals(BARE_TIMESTAMP) -> TextNode.valueOf("timestamp");
            case DataType.Timestamp(int precision, boolean zoned) -> newVariant("timestamp", newObject().put("precision", precision).put("zoned", zoned));
            case DataType.Opaque(String name) -> newVariant("opaque", newObject().put("name", name));
            case DataType.ListOf(Member element) -> newVariant("list", newObject().set("element", writeMember(element)));
            case DataType.MapOf(DataType key, DataType value, boolean valueNullable) -> {
                ObjectNode map = newObject();
                map.set("key", write(key));
                map.set("value", write(value));
                yield newVariant("map", map.put("value_nullable", valueNullable));
            }
            case DataType.Struct(List<Member> members) -> {
                ObjectNode struct = newObject();
                ArrayNode fields = struct.putArray("fields");
                members.forEach(member -> fields.add(writeMember(member)));
                yield newVariant("struct", struct);
            }
        };
    }

    /// The shape that fields and members share.
    static ObjectNode writeNamed(String name, JsonNode type, boolean nullable, Optional<String> table)
    {
        ObjectNode named = newObject().put("name", name);
        named.set("dtype", type);
        return named.put("nullable", nullable).put("table", table.orElse(null));
    }

    private static JsonNode writeMember(Member member)
    {
        return writeNamed(member.name(), write(member.type()), member.nullable(), member.table());
    }

    static DataType read(JsonValue json)
    {
        return read(json, 0);
    }

    private static DataType read(JsonValue json, int depth)
    {
        Limit.NESTING_DEPTH.check(depth);
        JsonValue.Variant variant = json.asVariant();
        JsonValue content = variant.content();
        return switch (variant.tag()) {
            case "decimal" -> new DataType.Decimal(content.get("precision").asInt(), content.get("scale").asInt());
            case "utf8" -> content.isPresent() ? new DataType.Utf8(OptionalInt.of(content.get("max_length").asInt())) : DataType.Utf8.UNBOUNDED;
            case "char" -> new DataType.Char(content.get("length").asInt());
            case "time" -> new DataType.Time(content.get("precision").asInt(), content.get("zoned").asBoolean());
            case "timestamp" -> content.isPresent() ? new DataType.Timestamp(content.get("precision").asInt(), content.get("zoned").asBoolean()) : BARE_TIMESTAMP;
            case "opaque" -> new DataType.Opaque(content.get("name").asText());
            case "list" -> new DataType.ListOf(readMember(content.get("element"), depth + 1));
            case "map" -> new DataType.MapOf(read(content.get("key"), depth + 1), read(content.get("value"), depth + 1), content.get("value_nullable").asBoolean());
            case "struct" -> new DataType.Struct(content.get("fields").asList().stream().map(member -> readMember(member, depth + 1)).toList());
            case "Plain", "ExactAggregate", "Sketch", "Sample", "SummarySample", "Wavelet", "StatModel" -> throw corrupt("a nested type is always plain and bare, but this one is tagged \"%s\"", variant.tag());
            default -> {
                DataType primitive = PRIMITIVES.get(variant.tag());
                if (primitive == null || content.isPresent()) {
                    throw variant.unknown(primitive == null ? "type" : "parameters of type");
                }
                yield primitive;
            }
        };
    }

    private static Member readMember(JsonValue json, int depth)
    {
        return new Member(json.get("name").asText(), read(json.get("dtype"), depth), json.get("nullable").asBoolean(), json.find("table").map(JsonValue::asText));
    }
}
