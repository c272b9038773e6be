package io.qfc.format.schema;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.airlift.slice.Slice;
import io.airlift.slice.Slices;
import io.qfc.format.bytes.CorruptDataException;
import io.qfc.format.bytes.FormatException;
import io.qfc.format.bytes.Limit;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

import static io.qfc.format.bytes.CorruptDataException.corrupt;
import static io.qfc.format.schema.JsonValue.newObject;
import static io.qfc.format.schema.JsonValue.quote;

/// Schemas, fields and types as JSON, laid out in `docs/format/schema-json.md`. Bytes are compact UTF-8.
///
/// Reading throws [CorruptDataException] for JSON that breaks the rules, [UnsupportedFormatException]
/// for a type that this version does not know, and [LimitExceededException] past a [Limit].
public final class SchemaJson
{
    private static final JsonMapper MAPPER = JsonMapper.builder(JsonFactory.builder()
                    .streamReadConstraints(StreamReadConstraints.builder().maxStringLength(Limit.FOOTER_BYTES.maximum()).build())
                    .build())
            .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
            .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
            .build();

    private SchemaJson() {}

    /// Writes the unified layout.
    public static ObjectNode toJson(Schema schema)
    {
        ObjectNode json = newObject();
        ArrayNode fields = json.putArray("fields");
        schema.fields().forEach(field -> fields.add(toJson(field)));
        schema.timeIndex().ifPresentOrElse(position -> json.put("time_index", position), () -> json.putNull("time_index"));
        ArrayNode keys = json.putArray("unique_keys");
        schema.uniqueKeys().forEach(key -> key.forEach(keys.addArray()::add));
        return json.put("closed", schema.closed());
    }

    public static ObjectNode toJson(Field field)
    {
        return PlainTypeJson.writeNamed(field.name(), toJson(field.type()), field.nullable(), field.table());
    }

    public static JsonNode toJson(FieldDataType type)
    {
        return FieldTypeJson.write(type);
    }

    public static Slice toBytes(Schema schema)
    {
        return print(toJson(schema));
    }

    public static Slice toBytes(Field field)
    {
        return print(toJson(field));
    }

    public static Slice toBytes(FieldDataType type)
    {
        return print(toJson(type));
    }

    /// Reads the unified layout or either legacy one.
    public static Schema readSchema(JsonNode json)
    {
        return validated(() -> schemaOf(new JsonValue("schema", json)));
    }

    public static Field readField(JsonNode json)
    {
        JsonValue field = new JsonValue("field", json);
        String name = field.get("name").asText();
        try {
            return new Field(name, readType(field.get("dtype").node()), field.get("nullable").asBoolean(), field.find("table").map(JsonValue::asText));
        }
        catch (FormatException e) {
            throw e.in("field " + quote(name));
        }
    }

    /// Reads a tagged type or a bare plain one.
    public static FieldDataType readType(JsonNode json)
    {
        return validated(() -> FieldTypeJson.read(new JsonValue("dtype", json)));
    }

    public static Schema readSchema(Slice bytes)
    {
        return readSchema(parse(bytes));
    }

    public static Field readField(Slice bytes)
    {
        return readField(parse(bytes));
    }

    public static FieldDataType readType(Slice bytes)
    {
        return readType(parse(bytes));
    }

    private static Schema schemaOf(JsonValue json)
    {
        Optional<JsonValue> fields = json.find("fields");
        Optional<JsonValue> columns = json.find("columns");
        if (fields.isPresent() == columns.isPresent()) {
            throw corrupt("a schema needs either \"fields\" or \"columns\", but has %s", fields.isPresent() ? "both" : "neither");
        }
        List<JsonValue> listed = fields.orElseGet(columns::orElseThrow).asList();
        Limit.COLUMNS.check(listed.size());
        return new Schema(
                listed.stream().map(field -> readField(field.node())).toList(),
                json.find("time_index").stream().mapToInt(JsonValue::asInt).findFirst(),
                json.find("unique_keys").map(JsonValue::asList).orElse(List.of()).stream()
                        .map(key -> key.asList().stream().map(JsonValue::asInt).toList())
                        .toList(),
                json.find("closed").map(JsonValue::asBoolean).orElse(fields.isPresent()));
    }

    /// What a constructor refuses in stored JSON is corruption.
    private static <T> T validated(Supplier<T> reader)
    {
        try {
            return reader.get();
        }
        catch (IllegalArgumentException e) {
            throw new CorruptDataException(String.valueOf(e.getMessage()), e);
        }
    }

    private static Slice print(JsonNode json)
    {
        try {
            return Slices.wrappedBuffer(MAPPER.writeValueAsBytes(json));
        }
        catch (JsonProcessingException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static JsonNode parse(Slice bytes)
    {
        Limit.FOOTER_BYTES.check(bytes.length());
        try {
            return MAPPER.readTree(bytes.byteArray(), bytes.byteArrayOffset(), bytes.length());
        }
        catch (IOException e) {
            String reason = e instanceof JsonProcessingException syntax ? syntax.getOriginalMessage() : e.getMessage();
            throw new CorruptDataException("the schema is not valid JSON: " + quote(String.valueOf(reason)), e);
        }
    }
}
