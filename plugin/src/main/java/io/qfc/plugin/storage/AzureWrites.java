package io.qfc.plugin.storage;

import com.google.common.collect.ImmutableMap;
import io.airlift.log.Logger;

import java.util.Map;

/// Keeps commits on Azure atomic.
///
/// Trino's multipart writer stages the blocks of a large file under the ids 0, 1, 2 and so on. Two writers that race for one
/// log entry would overwrite each other's blocks, and the winner could commit the loser's bytes. The default writer
/// uploads blocks in parallel too, but under random ids.
public final class AzureWrites
{
    private static final Logger log = Logger.get(AzureWrites.class);
    private static final String MULTIPART_WRITES = "azure.multipart-write-enabled";

    private AzureWrites() {}

    /// The catalog's properties, with Trino's multipart writer turned off.
    public static Map<String, String> withoutMultipartWrites(String catalogName, Map<String, String> properties)
    {
        if (properties.getOrDefault(MULTIPART_WRITES, "false").equalsIgnoreCase("false")) {
            return properties;
        }
        log.warn("Catalog %s ignores %s, since it could mix up the commits of racing writers", catalogName, MULTIPART_WRITES);
        return ImmutableMap.<String, String>builder().putAll(properties).put(MULTIPART_WRITES, "false").buildKeepingLast();
    }
}
