package io.qfc.metastore.manifest;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ImmutableSortedMap;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Maps;
import io.airlift.slice.Slice;
import io.qfc.format.bytes.ByteReader;
import io.qfc.format.bytes.ByteWriter;
import io.qfc.format.statistics.DistinctSketch;
import io.qfc.metastore.definition.FileSchema;

import java.util.HashMap;
import java.util.List;
import java.util.Map;

/// Distinct-count sketches by field id.
///
/// ```text
/// (uvar fieldId | blob sketch)*
/// ```
public record Sketches(Map<Integer, DistinctSketch> byFieldId)
{
    public static final Sketches NONE = new Sketches(Map.of());

    public Sketches
    {
        byFieldId = ImmutableSortedMap.copyOf(byFieldId);
    }

    public static Sketches union(List<Sketches> parts)
    {
        ListMultimap<Integer, DistinctSketch> grouped = ArrayListMultimap.create();
        parts.forEach(part -> part.byFieldId().forEach(grouped::put));
        return new Sketches(Maps.transformValues(grouped.asMap(), sketches -> sketches.size() == 1 ? sketches.iterator().next() : DistinctSketch.union(sketches)));
    }

    /// Without the fields that `schema` lacks.
    public Sketches retain(FileSchema schema)
    {
        return new Sketches(Maps.filterKeys(byFieldId, fieldId -> schema.find(fieldId).isPresent()));
    }

    public Slice toBytes()
    {
        ByteWriter out = new ByteWriter();
        byFieldId.forEach((fieldId, sketch) -> {
            out.writeVarint(fieldId);
            out.writeBlob(sketch.toBytes());
        });
        return out.toSlice();
    }

    public static Sketches fromBytes(Slice bytes)
    {
        Map<Integer, DistinctSketch> sketches = new HashMap<>();
        for (ByteReader in = new ByteReader(bytes); in.remaining() > 0; ) {
            sketches.put(in.readCount("a field id", Integer.MAX_VALUE), DistinctSketch.fromBytes(in.readBlob()));
        }
        // A sketch is checked by its first use, and here the caller can still name the file
        sketches.values().forEach(DistinctSketch::estimate);
        return new Sketches(sketches);
    }
}
