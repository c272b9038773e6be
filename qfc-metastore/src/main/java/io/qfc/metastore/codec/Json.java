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

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Base64;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;

import static com.google.common.collect.ImmutableList.toImmutableList;
import static com.google.common.collect.ImmutableMap.toImmutableMap;
import static io.qfc.format.bytes.CorruptDataException.corrupt;

/// Access to stored JSON in which anything absent or of the wrong kind is a [CorruptDataException].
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
        if (json instanceof ObjectNode object) {
            return object;
        }
        throw corrupt("an object is expected where there is %s", json.getNodeType());
    }

    public static String asText(JsonNode json)
    {
        if (!json.isTextual()) {
            throw corrupt("text is expected where there is %s", json.getNodeType());
        }
        return json.textValue();
    }

    /// An integer that is not negative.
    public static int asInt(JsonNode json)
    {
        if (!json.isInt() || json.intValue() < 0) {
            throw corrupt("an id or a count is expected where there is %s", json.getNodeType());
        }
        return json.intValue();
    }

    public static ObjectNode object(JsonNode json, String key)
    {
        return asObject(get(json, key, "an object", JsonNode::isObject));
    }

    public static String text(JsonNode json, String key)
    {
        return get(json, key, "text", JsonNode::isTextual).textValue();
    }

    public static Optional<String> optionalText(JsonNode json, String key)
    {
        return json.hasNonNull(key) ? Optional.of(text(json, key)) : Optional.empty();
    }

    public static boolean flag(JsonNode json, String key)
    {
        return get(json, key, "a boolean", JsonNode::isBoolean).booleanValue();
    }

    /// A long that is not negative.
    public static long count(JsonNode json, String key)
    {
        return get(json, key, "a count", value -> value.isIntegralNumber() && value.canConvertToLong() && value.longValue() >= 0).longValue();
    }

    public static int smallCount(JsonNode json, String key)
    {
        return get(json, key, "a count", value -> value.isIntegralNumber() && value.canConvertToInt() && value.intValue() >= 0).intValue();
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
        return asList(get(json, key, "an array", JsonNode::isArray), element);
    }

    public static <T> List<T> asList(JsonNode json, Function<JsonNode, T> element)
    {
        if (!json.isArray()) {
            throw corrupt("an array is expected where there is %s", json.getNodeType());
        }
        return json.valueStream().map(element).collect(toImmutableList());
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

    private static JsonNode get(JsonNode json, String key, String expected, Predicate<JsonNode> accepted)
    {
        JsonNode value = json.path(key);
        if (!accepted.test(value)) {
            throw corrupt("\"%s\" must be %s", key, expected);
        }
        return value;
    }
}
