package io.qfc.plugin.storage;

import io.trino.filesystem.Location;

import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.util.regex.Pattern;

import static com.google.common.base.Preconditions.checkArgument;

/// A place as a user names it: a plain path, a `file:` URI, or the URI of an object store.
public sealed interface StorageLocation
{
    /// @param path absolute and normalised
    record Local(Path path)
            implements StorageLocation
    {
        public Local
        {
            path = path.toAbsolutePath().normalize();
        }

        @Override
        public String toString()
        {
            return path.toString();
        }
    }

    record Remote(Location location)
            implements StorageLocation
    {
        private static final Pattern SYNTAX = Pattern.compile("[a-zA-Z][a-zA-Z0-9+.-]+://.*");

        @Override
        public String toString()
        {
            return location.toString();
        }
    }

    /// A relative path starts at the server's working directory.
    ///
    /// @throws IllegalArgumentException if `text` is none of the three forms
    static StorageLocation parse(String text)
    {
        if (text.regionMatches(true, 0, "file:", 0, "file:".length())) {
            return new Local(filePath(text));
        }
        if (Remote.SYNTAX.matcher(text).matches()) {
            return new Remote(Location.of(text));
        }
        // As relative paths, these would quietly put the data somewhere else
        checkArgument(!text.startsWith("\"") && !text.startsWith("'"), "a location is written without quotes: %s", text);
        checkArgument(!text.startsWith("~"), "~ is not expanded, so give the whole path: %s", text);
        return new Local(Path.of(text));
    }

    /// A well-formed URI is decoded. One that is not, as when it has spaces, is taken as typed.
    private static Path filePath(String uri)
    {
        String path = uri.substring("file:".length());
        if (path.startsWith("//")) {
            path = path.replaceFirst("^//(localhost(?=/))?", "");
            checkArgument(path.startsWith("/"), "a file URI cannot name a host, so an absolute path needs three slashes: %s", uri);
        }
        try {
            URI parsed = new URI(path);
            return Path.of(path.equals(parsed.getRawPath()) ? parsed.getPath() : path);
        }
        catch (URISyntaxException _) {
            return Path.of(path);
        }
    }
}
