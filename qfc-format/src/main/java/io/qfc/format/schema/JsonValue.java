package io.qfc.format.schema;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import com.google.common.base.Ascii;
import io.qfc.format.bytes.UnsupportedFormatException;

import java.util.List;
import java.util.Optional;

import static io.qfc.format.bytes.CorruptDataException.corrupt;

/// An untrusted JSON value and the key it was found under. Anything but what is asked for is a [CorruptDataException].
public record JsonValue(String key, JsonNode node)
{
    /// One case of a union: a bare `"tag"`, or `{"tag": content}`.
    record Variant(String tag, JsonValue content)
    {
        UnsupportedFormatException unknown(String what)
        {
            return UnsupportedFormatException.unknown(what, quote(tag));
        }
    }

    static ObjectNode newObject()
    {
        return JsonNodeFactory.instance.objectNode();
    }

    static JsonNode newVariant(String tag, JsonNode content)
    {
        return newObject().set(tag, content);
    }

    /// Renders stored text so that it is short and harmless in a message.
    static String quote(String text)
    {
        return TextNode.valueOf(Ascii.truncate(text, 100, "...")).toString();
    }

    JsonValue get(String member)
    {
        return find(member).orElseThrow(() -> corrupt("\"%s\" is missing from \"%s\"", member, key));
    }

    /// A member that is null counts as absent.
    Optional<JsonValue> find(String member)
    {
        return asObject().hasNonNull(member) ? Optional.of(new JsonValue(member, node.get(member))) : Optional.empty();
    }

    public List<JsonValue> asList()
    {
        expect(node.isArray(), "a list");
        return node.valueStream().map(element -> new JsonValue(key, element)).toList();
    }

    List<JsonValue> asPair()
    {
        expect(node.isArray() && node.size() == 2, "a list of two");
        return asList();
    }

    Variant asVariant()
    {
        if (node.isTextual()) {
            return new Variant(node.textValue(), new JsonValue(node.textValue(), MissingNode.getInstance()));
        }
        expect(node.isObject() && node.size() == 1, "a string or an object with one key");
        String tag = node.fieldNames().next();
        return new Variant(tag, new JsonValue(tag, node.get(tag)));
    }

    boolean isPresent()
    {
        return !node.isMissingNode();
    }

    public String asText()
    {
        expect(node.isTextual(), "a string");
        return node.textValue();
    }

    public boolean asBoolean()
    {
        expect(node.isBoolean(), "true or false");
        return node.booleanValue();
    }

    int asInt()
    {
        expect(node.isIntegralNumber() && node.canConvertToInt(), "an integer below 2^31");
        return node.intValue();
    }

    /// An integer from zero to `maximum`.
    public long asCount(long maximum)
    {
        expect(node.isIntegralNumber() && node.canConvertToLong() && node.longValue() >= 0 && node.longValue() <= maximum, "a count");
        return node.longValue();
    }

    public ObjectNode asObject()
    {
        expect(node.isObject(), "an object");
        return (ObjectNode) node;
    }

    double asDouble()
    {
        expect(node.isNumber(), "a number");
        return node.doubleValue();
    }

    private void expect(boolean condition, String expected)
    {
        if (!condition) {
            throw corrupt("\"%s\" must be %s", key, expected);
        }
    }
}
