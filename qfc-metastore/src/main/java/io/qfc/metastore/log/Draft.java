package io.qfc.metastore.log;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.qfc.metastore.codec.Json;

import java.util.List;

/// What a writer wants in the next entry. The oldest version and the fence only ever rise, so zero leaves them alone.
///
/// @param newReaderFeatures join those that the log has
public record Draft(ObjectNode body, boolean checkpoint, long oldestVersion, long fenceMillis, List<String> newReaderFeatures)
{
    public static Draft checkpoint(ObjectNode state)
    {
        return new Draft(state, true, 0, 0, List.of());
    }

    public static Draft change(ObjectNode change)
    {
        return new Draft(change, false, 0, 0, List.of());
    }

    public static Draft expiry(long oldestVersion)
    {
        return new Draft(Json.newObject(), false, oldestVersion, 0, List.of());
    }

    public static Draft fence(long fenceMillis)
    {
        return new Draft(Json.newObject(), false, 0, fenceMillis, List.of());
    }

    static Draft readerFeature(String feature)
    {
        return new Draft(Json.newObject(), false, 0, 0, List.of(feature));
    }
}
