package io.qfc.plugin.external;

import com.google.common.base.Splitter;
import com.google.inject.Inject;
import io.qfc.plugin.storage.LocationSlips;
import io.qfc.plugin.storage.StorageLocation;
import io.trino.filesystem.Location;
import io.trino.spi.TrinoException;
import io.trino.spi.security.AccessDeniedException;
import org.jspecify.annotations.Nullable;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;

import static com.google.common.base.Preconditions.checkArgument;
import static io.trino.spi.StandardErrorCode.CONFIGURATION_INVALID;
import static io.trino.spi.StandardErrorCode.INVALID_ARGUMENTS;
import static java.util.Objects.requireNonNull;

/// Decides where outside files may be read: below `qfc.external-locations`, and never in the
/// warehouse, whose files would give away tables that the user may not read.
final class ExternalLocations
{
    /// The schemes of object stores, and the store that each stands for.
    private static final Map<String, String> STORES = Map.of("s3", "s3", "s3a", "s3", "s3n", "s3", "gs", "gs", "abfs", "azure", "abfss", "azure", "wasb", "azure", "wasbs", "azure");

    private final List<StorageLocation> roots;
    private final StorageLocation warehouse;

    @Inject
    ExternalLocations(ExternalConfig config, StorageLocation warehouse)
    {
        this.roots = config.getExternalLocations().stream().map(ExternalLocations::parseRoot).toList();
        this.warehouse = requireNonNull(warehouse, "warehouse is null");
    }

    private static StorageLocation parseRoot(String text)
    {
        LocationSlips.warn("qfc.external-locations", text);
        try {
            StorageLocation root = StorageLocation.parse(text);
            if (root instanceof StorageLocation.Remote(Location location)) {
                checkArgument(STORES.containsKey(location.scheme().orElseThrow()), "it must be a plain path, or a file, S3, GCS or Azure URI");
            }
            return root;
        }
        catch (IllegalArgumentException e) {
            throw new TrinoException(CONFIGURATION_INVALID, "qfc.external-locations cannot have %s: %s".formatted(text, e.getMessage()), e);
        }
    }

    static StorageLocation parse(@Nullable String text)
    {
        if (text == null || text.isBlank()) {
            throw new TrinoException(INVALID_ARGUMENTS, "location must name a file or a folder");
        }
        try {
            return StorageLocation.parse(text);
        }
        catch (IllegalArgumentException e) {
            throw new TrinoException(INVALID_ARGUMENTS, "%s is not a valid location: %s".formatted(text, e.getMessage()), e);
        }
    }

    /// Where `path` leads once links are followed, which is the path to read.
    ///
    /// @throws AccessDeniedException if it may not be read, whether or not it exists
    Path check(Path path)
            throws IOException
    {
        Path real = resolve(path);
        boolean allowed = false;
        for (StorageLocation root : roots) {
            allowed |= root instanceof StorageLocation.Local(Path directory) && real.startsWith(resolve(directory));
        }
        check(path, allowed, warehouse instanceof StorageLocation.Local(Path directory) && real.startsWith(resolve(directory)));
        return real;
    }

    /// The real path of as much of `path` as exists, followed by the rest.
    private static Path resolve(Path path)
            throws IOException
    {
        Path parent = path.getParent();
        return parent == null || Files.exists(path) ? path.toRealPath() : resolve(parent).resolve(path.getFileName());
    }

    void check(Location location)
    {
        // A store takes such parts as they are, but a gateway in front of it may resolve them
        boolean plain = Splitter.onPattern("[/\\\\]").splitToStream(location.path()).noneMatch(part -> part.equals(".") || part.equals(".."))
                && !("/" + location.path()).contains("//");
        boolean allowed = plain && roots.stream().anyMatch(root -> root instanceof StorageLocation.Remote(Location prefix) && isBelow(location, prefix) && location.host().equals(prefix.host()) && location.port().equals(prefix.port()));
        check(location, allowed, warehouse instanceof StorageLocation.Remote(Location prefix) && isBelow(location, prefix));
    }

    private static boolean isBelow(Location location, Location prefix)
    {
        String directory = prefix.path().isEmpty() || prefix.path().endsWith("/") ? prefix.path() : prefix.path() + "/";
        return bucket(location).equals(bucket(prefix)) && (location.path() + "/").startsWith(directory);
    }

    /// The same for all the names of one bucket. Azure has several hosts for an account, which is their first label.
    private static List<String> bucket(Location location)
    {
        String store = STORES.getOrDefault(location.scheme().orElse(""), "");
        String host = location.host().orElse("");
        return List.of(store, location.userInfo().orElse(""), (store.equals("azure") ? host.replaceFirst("\\..*", "") : host).toLowerCase(Locale.ROOT));
    }

    private void check(Object location, boolean allowed, boolean inWarehouse)
    {
        if (!allowed) {
            throw new AccessDeniedException("Cannot read %s: %s".formatted(location, roots.isEmpty() ? "the catalog sets no qfc.external-locations" : "it leads outside qfc.external-locations"));
        }
        if (inWarehouse) {
            throw new AccessDeniedException("Cannot read %s: it leads into the warehouse".formatted(location));
        }
    }
}
