package io.qfc.metastore.log;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.qfc.metastore.codec.Json;

/// What a writer wants in the next entry. The oldest version and the fence only ever rise, so zero leaves them alone.
public record Draft(ObjectNode body, boolean checkpoint, long oldestVersion, long fenceMillis)
{
    public static Draft checkpoint(ObjectNode state)
    {
        return new Draft(state, true, 0, 0);
    }

    public static Draft change(ObjectNode change)
    {
        return new Draft(change, false, 0, 0);
    }

    public static Draft expiry(long oldestVersion)
    {
        return new Draft(Json.newObject(), false, oldestVersion, 0);
    }

    public static Draft fence(long fenceMillis)
    {
        return new Draft(Json.newObject(), false, 0, fenceMillis);
    }
}
