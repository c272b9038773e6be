package io.qfc.format.schema;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import io.qfc.format.bytes.UnsupportedFormatException;

import java.util.List;
import java.util.stream.Stream;

import static io.qfc.format.bytes.CorruptDataException.corrupt;
import static io.qfc.format.schema.DataType.Primitive.FLOAT64;
import static io.qfc.format.schema.JsonValue.newObject;
import static io.qfc.format.schema.JsonValue.newVariant;
import static io.qfc.format.schema.JsonValue.quote;

/// A field's type, tagged with its family. Parameters that the shared vocabulary lacks are left out at their defaults.
final class FieldTypeJson
{
    private static final int DEFAULT_HAAR_DOMAIN = 65_536;

    private FieldTypeJson() {}

    static JsonNode write(FieldDataType type)
    {
        return switch (type) {
            case FieldDataType.Plain plain -> newVariant("Plain", PlainTypeJson.write(plain.type()));
            case FieldDataType.ExactAggregate(ExactKind kind, DataType valueType) when valueType == FLOAT64 -> newVariant("ExactAggregate", newPair(TextNode.valueOf(kind.toString()), TextNode.valueOf(kind.toString())));
            case FieldDataType.ExactAggregate(ExactKind kind, DataType valueType) -> writeFamily("ExactAggregate", kind.toString(), withItemType(newObject(), valueType));
            case FieldDataType.Sketch sketch -> newVariant("Sketch", SketchTypeJson.write(sketch));
            case FieldDataType.Sample(int size, DataType itemType) -> writeFamily("Sample", "Reservoir", withItemType(newObject().put("size", size), itemType));
            case FieldDataType.Wavelet(int coefficients, int domain) -> {
                ObjectNode parameters = newObject().put("coefficients", coefficients);
                yield writeFamily("Wavelet", "Haar", domain == DEFAULT_HAAR_DOMAIN ? parameters : parameters.put("domain", domain));
            }
            case FieldDataType.StatisticalModel(String family) -> writeFamily("StatModel", "Parametric", newObject().put("family", family));
        };
    }

    static JsonNode newPair(JsonNode first, JsonNode second)
    {
        return JsonNodeFactory.instance.arrayNode().add(first).add(second);
    }

    private static JsonNode writeFamily(String family, String kind, JsonNode parameters)
    {
        return newVariant(family, newPair(TextNode.valueOf(kind), newVariant(kind, parameters)));
    }

    private static JsonNode withItemType(ObjectNode parameters, DataType itemType)
    {
        return itemType == FLOAT64 ? parameters : parameters.set("dtype", PlainTypeJson.write(itemType));
    }

    /// Reads a tagged type or a bare plain one.
    static FieldDataType read(JsonValue json)
    {
        JsonValue.Variant variant = json.asVariant();
        JsonValue content = variant.content();
        return switch (variant.tag()) {
            case "Plain" -> new FieldDataType.Plain(PlainTypeJson.read(content));
            case "ExactAggregate" -> readExact(content.asPair());
            case "Sketch" -> SketchTypeJson.read(content);
            case "Sample", "SummarySample" -> {
                JsonValue parameters = readOnlyKind("Reservoir", content);
                yield new FieldDataType.Sample(parameters.get("size").asInt(), readItemType(parameters));
            }
            case "Wavelet" -> {
                JsonValue parameters = readOnlyKind("Haar", content);
                yield new FieldDataType.Wavelet(parameters.get("coefficients").asInt(), parameters.find("domain").map(JsonValue::asInt).orElse(DEFAULT_HAAR_DOMAIN));
            }
            case "StatModel" -> new FieldDataType.StatisticalModel(readOnlyKind("Parametric", content).get("family").asText());
            default -> new FieldDataType.Plain(PlainTypeJson.read(json));
        };
    }

    /// Unwraps parameters, which are tagged with the name of the kind they belong to.
    static JsonValue parametersOf(String kind, JsonValue json)
    {
        JsonValue.Variant parameters = json.asVariant();
        if (!parameters.tag().equals(kind)) {
            throw corrupt("%s has the parameters of %s", quote(kind), quote(parameters.tag()));
        }
        return parameters.content();
    }

    private static FieldDataType readExact(List<JsonValue> pair)
    {
        String name = pair.getFirst().asText();
        ExactKind kind = Stream.of(ExactKind.values())
                .filter(candidate -> candidate.toString().equals(name))
                .findFirst()
                .orElseThrow(() -> UnsupportedFormatException.unknown("exact aggregate", quote(name)));
        JsonValue parameters = parametersOf(name, pair.getLast());
        return new FieldDataType.ExactAggregate(kind, parameters.isPresent() ? readItemType(parameters) : FLOAT64);
    }

    private static JsonValue readOnlyKind(String kind, JsonValue family)
    {
        List<JsonValue> pair = family.asPair();
        String name = pair.getFirst().asText();
        if (!name.equals(kind)) {
            throw UnsupportedFormatException.unknown(family.key() + " kind", quote(name));
        }
        return parametersOf(kind, pair.getLast());
    }

    private static DataType readItemType(JsonValue parameters)
    {
        return parameters.find("dtype").map(PlainTypeJson::read).orElse(FLOAT64);
    }
}
