package io.qfc.plugin;

import io.trino.spi.Plugin;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;

import static java.nio.charset.StandardCharsets.UTF_8;

/// Refuses a Trino whose SPI is not the one that qfc was compiled against.
///
/// This class must load in any Trino, so of the SPI it names only [Plugin]. `ConnectorContext.getSpiVersion` would come
/// too late: Trino links the plugin's types and functions before it creates a catalog.
final class TrinoVersion
{
    private static final String SUPPORTED = "483";
    private static final String VERSION_RESOURCE = "io/trino/spi/trino-spi-version.txt";

    private TrinoVersion() {}

    static void check()
    {
        String version = serverVersion();
        // A vendor's build of a release adds a suffix to its number
        if (!version.matches(SUPPORTED + "(\\D.*)?")) {
            String server = version.isEmpty() ? "does not state its version" : "is Trino " + version;
            throw new IllegalStateException(
                    "This qfc plugin is built for Trino %1$s, but the server %2$s. Run Trino %1$s, or install a qfc that is built for this server."
                            .formatted(SUPPORTED, server));
        }
    }

    /// Empty if the SPI does not say.
    private static String serverVersion()
    {
        try (InputStream resource = Plugin.class.getClassLoader().getResourceAsStream(VERSION_RESOURCE)) {
            return resource == null ? "" : new String(resource.readAllBytes(), UTF_8).strip();
        }
        catch (IOException e) {
            throw new UncheckedIOException("Cannot read the version of Trino from " + VERSION_RESOURCE, e);
        }
    }
}
