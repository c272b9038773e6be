package io.qfc.metastore.codec;

import com.fasterxml.jackson.core.JsonFactory;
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
import io.qfc.format.schema.JsonValue;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Base64;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

import static com.google.common.collect.ImmutableList.toImmutableList;
import static com.google.common.collect.ImmutableMap.toImmutableMap;
import static java.lang.Math.toIntExact;

/// Parses and prints the metastore's JSON. Members are read through the format's [JsonValue], so anything absent or of the wrong kind is a [CorruptDataException].
public final class Json
{
    private static final JsonMapper MAPPER = JsonMapper.builder(JsonFactory.builder()
                    .streamReadConstraints(StreamReadConstraints.builder().maxStringLength(Integer.MAX_VALUE).build())
                    .disable(JsonFactory.Feature.CANONICALIZE_FIELD_NAMES)
                    .build())
            .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
            .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS, DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
            .build();

    private Json() {}

    public static ObjectNode newObject()
    {
        return MAPPER.createObjectNode();
    }

    public static ObjectNode parse(Slice bytes)
    {
        try {
            // A copy, because Jackson reads past the end of a large range that does not start at zero
            return asObject(MAPPER.readTree(bytes.getBytes()));
        }
        catch (IOException e) {
            throw new CorruptDataException("it is not valid JSON", e);
        }
    }

    public static Slice print(JsonNode json)
    {
        try {
            return Slices.wrappedBuffer(MAPPER.writeValueAsBytes(json));
        }
        catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static ObjectNode asObject(JsonNode json)
    {
        return unnamed(json).asObject();
    }

    public static String asText(JsonNode json)
    {
        return unnamed(json).asText();
    }

    /// An integer that is not negative.
    public static int asInt(JsonNode json)
    {
        return toIntExact(unnamed(json).asCount(Integer.MAX_VALUE));
    }

    public static ObjectNode object(JsonNode json, String key)
    {
        return member(json, key).asObject();
    }

    public static String text(JsonNode json, String key)
    {
        return member(json, key).asText();
    }

    public static Optional<String> optionalText(JsonNode json, String key)
    {
        return json.hasNonNull(key) ? Optional.of(text(json, key)) : Optional.empty();
    }

    public static boolean flag(JsonNode json, String key)
    {
        return member(json, key).asBoolean();
    }

    /// A long that is not negative.
    public static long count(JsonNode json, String key)
    {
        return member(json, key).asCount(Long.MAX_VALUE);
    }

    public static int smallCount(JsonNode json, String key)
    {
        return toIntExact(member(json, key).asCount(Integer.MAX_VALUE));
    }

    public static Slice bytes(JsonNode json, String key)
    {
        try {
            return Slices.wrappedBuffer(Base64.getDecoder().decode(text(json, key)));
        }
        catch (IllegalArgumentException e) {
            throw new CorruptDataException("\"%s\" is not Base64".formatted(key), e);
        }
    }

    public static String base64(Slice bytes)
    {
        return Base64.getEncoder().encodeToString(bytes.getBytes());
    }

    public static <T> List<T> list(JsonNode json, String key, Function<JsonNode, T> element)
    {
        return toList(member(json, key), element);
    }

    public static <T> List<T> asList(JsonNode json, Function<JsonNode, T> element)
    {
        return toList(unnamed(json), element);
    }

    public static <T> ArrayNode array(Collection<T> values, Function<T, JsonNode> element)
    {
        return MAPPER.createArrayNode().addAll(values.stream().map(element).toList());
    }

    public static Map<String, String> textMap(JsonNode json, String key)
    {
        return object(json, key).propertyStream().collect(toImmutableMap(Map.Entry::getKey, entry -> asText(entry.getValue())));
    }

    public static ObjectNode textMap(Map<String, String> values)
    {
        ObjectNode json = newObject();
        values.forEach(json::put);
        return json;
    }

    /// Copies into `fresh` the fields that only `stored` has. Writers spell out every field they know, so those are a newer version's.
    public static ObjectNode keepUnknown(JsonNode stored, ObjectNode fresh)
    {
        stored.properties().forEach(field -> fresh.putIfAbsent(field.getKey(), field.getValue()));
        return fresh;
    }

    private static <T> List<T> toList(JsonValue list, Function<JsonNode, T> element)
    {
        return list.asList().stream().map(JsonValue::node).map(element).collect(toImmutableList());
    }

    private static JsonValue member(JsonNode json, String key)
    {
        return new JsonValue(key, json.path(key));
    }

    private static JsonValue unnamed(JsonNode json)
    {
        return new JsonValue("value", json);
    }
}
