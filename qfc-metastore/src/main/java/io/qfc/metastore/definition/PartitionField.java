package io.qfc.metastore.definition;

import com.fasterxml.jackson.databind.JsonNode;
import io.qfc.format.bytes.UnsupportedFormatException;
import io.qfc.format.schema.DataType;
import io.qfc.metastore.codec.Json;
import io.qfc.metastore.error.MetastoreException;

import java.util.Arrays;

/// One part of a partition key: a transform of a column or of a struct's member. The partition of null is null.
///
/// @param argument the number of buckets or the width of truncation; zero for the other transforms
public record PartitionField(int sourceId, Transform transform, int argument)
{
    public PartitionField
    {
        if (transform.takesArgument() ? argument <= 0 : argument != 0) {
            throw new MetastoreException.Invalid("Partition transform %s cannot take the argument %s", transform, argument);
        }
    }

    public static PartitionField of(int sourceId, Transform transform)
    {
        return new PartitionField(sourceId, transform, 0);
    }

    /// The bucket of a non-null value with this [ValueHash]. It is part of the stored form.
    public static int bucket(long valueHash, int bucketCount)
    {
        return (int) (((valueHash >>> Integer.SIZE) * bucketCount) >>> Integer.SIZE);
    }

    /// The type of the partition values.
    public DataType resultType(DataType sourceType)
    {
        return switch (transform) {
            case IDENTITY, TRUNCATE, VOID -> sourceType;
            case YEAR, MONTH, HOUR, BUCKET -> DataType.Primitive.INT32;
            case DAY -> DataType.Primitive.DATE;
        };
    }

    public JsonNode toJson()
    {
        return Json.newObject().put("source_id", sourceId).put("transform", transform.toString()).put("argument", argument);
    }

    public static PartitionField fromJson(JsonNode json)
    {
        String name = Json.text(json, "transform");
        Transform transform = Arrays.stream(Transform.values())
                .filter(candidate -> candidate.toString().equals(name))
                .findFirst()
                .orElseThrow(() -> UnsupportedFormatException.unknown("partition transform", name));
        return new PartitionField(Json.smallCount(json, "source_id"), transform, Json.smallCount(json, "argument"));
    }

    /// The units of time are counted from 1970, in UTC if the source has a zone.
    public enum Transform
    {
        IDENTITY("identity"),
        YEAR("year"),
        MONTH("month"),
        DAY("day"),
        HOUR("hour"),
        BUCKET("bucket"),
        TRUNCATE("truncate"),
        VOID("void");

        private final String transformName;

        Transform(String transformName)
        {
            this.transformName = transformName;
        }

        public boolean takesArgument()
        {
            return this == BUCKET || this == TRUNCATE;
        }

        /// The transform's permanent name.
        @Override
        public String toString()
        {
            return transformName;
        }
    }
}
