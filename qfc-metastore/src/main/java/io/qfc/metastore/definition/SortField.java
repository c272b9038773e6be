package io.qfc.metastore.definition;

import com.fasterxml.jackson.databind.JsonNode;
import io.qfc.metastore.codec.Json;

/// One key of the order in which writers arrange the rows of a file.
public record SortField(int fieldId, boolean ascending, boolean nullsFirst)
{
    JsonNode toJson()
    {
        return Json.newObject().put("field_id", fieldId).put("ascending", ascending).put("nulls_first", nullsFirst);
    }

    static SortField fromJson(JsonNode json)
    {
        return new SortField(Json.smallCount(json, "field_id"), Json.flag(json, "ascending"), Json.flag(json, "nulls_first"));
    }
}
