package io.qfc.metastore.definition;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.IntNode;
import com.google.common.collect.ImmutableList;
import io.qfc.format.schema.DataType;
import io.qfc.metastore.codec.Json;

import java.util.Iterator;
import java.util.List;
import java.util.function.IntSupplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

import static com.google.common.base.Preconditions.checkArgument;

/// The permanent id of a field, and those of the fields within it, parallel to [DataType#children()].
/// A table never uses an id twice.
public record FieldIds(int id, List<FieldIds> children)
{
    /// Stands for a field of a file that is no field of the table.
    public static final int UNMAPPED = 0;

    public FieldIds
    {
        checkArgument(id >= 0, "field id is negative");
        children = ImmutableList.copyOf(children);
    }

    /// Draws ids for a field of `type` and everything in it.
    public static FieldIds assign(DataType type, IntSupplier nextId)
    {
        return new FieldIds(nextId.getAsInt(), type.children().stream().map(child -> assign(child, nextId)).toList());
    }

    public boolean contains(int fieldId)
    {
        return id == fieldId || children.stream().anyMatch(child -> child.contains(fieldId));
    }

    /// The ids in preorder.
    JsonNode toJson()
    {
        return Json.array(preorder().toList(), IntNode::valueOf);
    }

    static FieldIds fromJson(JsonNode json, DataType type)
    {
        Iterator<Integer> stored = Json.asList(json, Json::asInt).iterator();
        FieldIds ids = assign(type, () -> {
            checkArgument(stored.hasNext(), "too few ids for type %s", type);
            return stored.next();
        });
        checkArgument(!stored.hasNext(), "too many ids for type %s", type);
        return ids;
    }

    Stream<Integer> preorder()
    {
        return Stream.concat(Stream.of(id), children.stream().flatMap(FieldIds::preorder));
    }

    boolean fits(DataType type)
    {
        List<DataType> types = type.children();
        return types.size() == children.size() && IntStream.range(0, types.size()).allMatch(child -> children.get(child).fits(types.get(child)));
    }
}
