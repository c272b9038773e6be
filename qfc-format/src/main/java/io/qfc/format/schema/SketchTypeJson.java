package io.qfc.format.schema;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import io.qfc.format.bytes.UnsupportedFormatException;
import io.qfc.format.schema.SketchAlgorithm.CountMin;
import io.qfc.format.schema.SketchAlgorithm.CountMinWithHeap;
import io.qfc.format.schema.SketchAlgorithm.CountSketch;
import io.qfc.format.schema.SketchAlgorithm.CountSketchWithHeap;
import io.qfc.format.schema.SketchAlgorithm.DdSketch;
import io.qfc.format.schema.SketchAlgorithm.Hll;
import io.qfc.format.schema.SketchAlgorithm.Kll;
import io.qfc.format.schema.SketchAlgorithm.Kmv;
import io.qfc.format.schema.SketchAlgorithm.Theta;
import io.qfc.format.schema.SketchAlgorithm.UnivMon;

import java.util.List;
import java.util.Map;
import java.util.function.ToIntFunction;

import static io.qfc.format.bytes.CorruptDataException.corrupt;
import static io.qfc.format.schema.FieldTypeJson.newPair;
import static io.qfc.format.schema.FieldTypeJson.parametersOf;
import static io.qfc.format.schema.JsonValue.newObject;
import static io.qfc.format.schema.JsonValue.newVariant;
import static io.qfc.format.schema.JsonValue.quote;

/// A sketch type as the pair of its algorithm and its grouping. The JSON repeats itself, so reading checks that it agrees.
final class SketchTypeJson
{
    private static final String PER_GROUP = "PerSubpopulationInstance";
    private static final String SHARED = "SharedMultiSubpopulation";
    private static final String HYDRA = "Hydra";

    private SketchTypeJson() {}

    static JsonNode write(FieldDataType.Sketch sketch)
    {
        ObjectNode parameters = newObject();
        String name = writeAlgorithm(sketch.algorithm(), parameters);
        ObjectNode algorithm = newObject().put("category", sketch.algorithm().category().toString()).put("algorithm", name);
        algorithm.set("params", newVariant(name, parameters));
        if (!(sketch.grouping() instanceof Grouping.Shared(int rows, int columns))) {
            return newPair(algorithm, TextNode.valueOf(PER_GROUP));
        }
        ObjectNode grid = sketch.algorithm() instanceof Kll
                ? parameters.deepCopy().put("shared_buckets", columns)
                : parameters.deepCopy().put("shared_rows", rows).put("shared_columns", columns);
        return newPair(algorithm, newVariant(SHARED, newObject().put("kind", HYDRA + name).set("params", newVariant(HYDRA + name, grid))));
    }

    /// Fills in `parameters` and returns the algorithm's name.
    private static String writeAlgorithm(SketchAlgorithm algorithm, ObjectNode parameters)
    {
        Map.Entry<String, ObjectNode> written = switch (algorithm) {
            case Kll(int k) -> Map.entry("Kll", parameters.put("k", k));
            case DdSketch(double alpha) -> Map.entry("DDSketch", parameters.put("alpha", alpha));
            case Hll(int precision) -> Map.entry("Hll", parameters.put("precision", precision));
            case Theta(int k) -> Map.entry("Theta", parameters.put("k", k));
            case Kmv(int k) -> Map.entry("Kmv", parameters.put("k", k));
            case CountMin(int width, int depth) -> Map.entry("Cms", parameters.put("width", width).put("depth", depth));
            case CountSketch(int width, int depth) -> Map.entry("CountSketch", parameters.put("width", width).put("depth", depth));
            case CountMinWithHeap(int width, int depth, int heapSize) -> Map.entry("CmsWithHeap", parameters.put("width", width).put("depth", depth).put("heap_size", heapSize));
            case CountSketchWithHeap(int width, int depth, int heapSize) -> Map.entry("CountSketchWithHeap", parameters.put("width", width).put("depth", depth).put("heap_size", heapSize));
            case UnivMon(int heapSize, int rows, int columns, int layers) -> Map.entry("UnivMon", parameters.put("heap_size", heapSize).put("sketch_rows", rows).put("sketch_cols", columns).put("layers", layers));
        };
        return written.getKey();
    }

    static FieldDataType.Sketch read(JsonValue json)
    {
        List<JsonValue> pair = json.asPair();
        JsonValue kind = pair.getFirst();
        String name = kind.get("algorithm").asText();
        SketchAlgorithm algorithm = readAlgorithm(name, parametersOf(name, kind.get("params")));
        String category = kind.get("category").asText();
        if (!category.equals(algorithm.category().toString())) {
            throw corrupt("%s is of category \"%s\", not %s", name, algorithm.category(), quote(category));
        }

        JsonValue.Variant grouping = pair.getLast().asVariant();
        return switch (grouping.tag()) {
            case PER_GROUP -> new FieldDataType.Sketch(algorithm);
            case SHARED -> new FieldDataType.Sketch(algorithm, readGrid(name, algorithm, grouping.content()));
            default -> throw grouping.unknown("grouping");
        };
    }

    private static Grouping readGrid(String name, SketchAlgorithm algorithm, JsonValue json)
    {
        String kind = json.get("kind").asText();
        if (!kind.equals(HYDRA + name)) {
            throw corrupt("%s cannot be shared by %s", name, quote(kind));
        }
        JsonValue grid = parametersOf(kind, json.get("params"));
        SketchAlgorithm inner = readAlgorithm(name, grid);
        if (!inner.equals(algorithm)) {
            throw corrupt("the sketch is %s but its grouping shares %s", algorithm, inner);
        }
        return algorithm instanceof Kll
                ? new Grouping.Shared(1, grid.get("shared_buckets").asInt())
                : new Grouping.Shared(grid.get("shared_rows").asInt(), grid.get("shared_columns").asInt());
    }

    private static SketchAlgorithm readAlgorithm(String name, JsonValue parameters)
    {
        ToIntFunction<String> integer = key -> parameters.get(key).asInt();
        return switch (name) {
            case "Kll" -> new Kll(integer.applyAsInt("k"));
            case "DDSketch" -> new DdSketch(parameters.get("alpha").asDouble());
            case "Hll" -> new Hll(integer.applyAsInt("precision"));
            case "Theta" -> new Theta(integer.applyAsInt("k"));
            case "Kmv" -> new Kmv(integer.applyAsInt("k"));
            case "Cms" -> new CountMin(integer.applyAsInt("width"), integer.applyAsInt("depth"));
            case "CountSketch" -> new CountSketch(integer.applyAsInt("width"), integer.applyAsInt("depth"));
            case "CmsWithHeap" -> new CountMinWithHeap(integer.applyAsInt("width"), integer.applyAsInt("depth"), integer.applyAsInt("heap_size"));
            case "CountSketchWithHeap" -> new CountSketchWithHeap(integer.applyAsInt("width"), integer.applyAsInt("depth"), integer.applyAsInt("heap_size"));
            case "UnivMon" -> new UnivMon(integer.applyAsInt("heap_size"), integer.applyAsInt("sketch_rows"), integer.applyAsInt("sketch_cols"), integer.applyAsInt("layers"));
            default -> throw UnsupportedFormatException.unknown("sketch algorithm", quote(name));
        };
    }
}
