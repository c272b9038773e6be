package io.qfc.plugin.external;

import com.google.common.base.Ascii;
import com.google.inject.Inject;
import io.airlift.slice.Slice;
import io.qfc.format.container.FormatVersion;
import io.qfc.format.segment.ByteSource;
import io.qfc.plugin.foreign.FileFormat;
import io.qfc.plugin.foreign.ListedFile;
import io.qfc.plugin.foreign.text.FileCompression;
import io.qfc.plugin.storage.ByteSources;
import io.qfc.plugin.storage.StorageLocation;
import io.trino.filesystem.TrinoFileSystemFactory;
import io.trino.spi.TrinoException;
import io.trino.spi.connector.ConnectorSession;
import org.jspecify.annotations.Nullable;

import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

import static io.airlift.slice.Slices.utf8Slice;
import static io.qfc.plugin.error.QfcErrorCode.QFC_MISSING_FILE;
import static io.trino.spi.StandardErrorCode.INVALID_ARGUMENTS;
import static java.util.Objects.requireNonNull;

/// Finds the files that a location stands for and their format, under the identity of the session.
final class FileFinder
{
    private static final Slice PARQUET_MAGIC = utf8Slice("PAR1");

    private final ExternalLocations locations;
    private final TrinoFileSystemFactory fileSystems;
    private final ByteSources sources;

    /// @param files at least one, in order of their locations
    record Found(String location, FileFormat format, List<ListedFile> files) {}

    @Inject
    FileFinder(ExternalLocations locations, TrinoFileSystemFactory fileSystems, ByteSources sources)
    {
        this.locations = requireNonNull(locations, "locations is null");
        this.fileSystems = requireNonNull(fileSystems, "fileSystems is null");
        this.sources = requireNonNull(sources, "sources is null");
    }

    Found find(ConnectorSession session, @Nullable String location, Optional<FileFormat> given)
            throws IOException
    {
        StorageLocation place = ExternalLocations.parse(location);
        // A folder that has .qfc files stands for those, whatever else lies in it.
        FileFormat first = given.orElse(FileFormat.QFC);
        List<ListedFile> files = list(session, place, name -> FileFormat.ofFile(name).equals(Optional.of(first)));
        if (!files.isEmpty()) {
            return new Found(place.toString(), given.isPresent() ? first : formatOf(session, files.getFirst()), files);
        }
        if (given.isEmpty()) {
            return ofOneFormat(place, list(session, place, name -> FileFormat.ofFile(name).isPresent()));
        }
        // Hive and others write files without an extension.
        files = first == FileFormat.QFC ? List.of() : list(session, place, name -> FileFormat.ofFile(name).isEmpty());
        if (files.isEmpty()) {
            throw new TrinoException(QFC_MISSING_FILE, "There is no .%s file at %s".formatted(first, place));
        }
        return new Found(place.toString(), first, files);
    }

    private static Found ofOneFormat(StorageLocation place, List<ListedFile> files)
    {
        List<FileFormat> formats = files.stream().flatMap(file -> FileFormat.ofFile(file.path()).stream()).distinct().sorted().toList();
        if (formats.isEmpty()) {
            throw new TrinoException(QFC_MISSING_FILE, "There is no .qfc file at %s, nor a .parquet, .csv or .json one. For files with other names, set the argument format".formatted(place));
        }
        if (formats.size() > 1) {
            throw new TrinoException(INVALID_ARGUMENTS, "%s has files of the formats %s. Choose one with the argument format".formatted(place, formats));
        }
        return new Found(place.toString(), formats.getFirst(), files);
    }

    /// Tells the format from the first bytes and the name. A file that is not recognised is taken for qfc, whose reader then reports what is wrong.
    private FileFormat formatOf(ConnectorSession session, ListedFile file)
            throws IOException
    {
        Optional<FileFormat> named = FileFormat.ofFile(file.path());
        if (named.equals(Optional.of(FileFormat.QFC)) || file.sizeBytes() < PARQUET_MAGIC.length()) {
            return named.orElse(FileFormat.QFC);
        }
        try (ByteSource source = sources.open(session.getIdentity(), file.location(), file.sizeBytes())) {
            Slice magic = source.read(0, PARQUET_MAGIC.length());
            if (Arrays.stream(FormatVersion.values()).anyMatch(version -> magic.equals(utf8Slice("QFC" + version.number())))) {
                return FileFormat.QFC;
            }
            boolean text = Ascii.toLowerCase(FileCompression.plainName(file.path())).endsWith(".txt");
            return named.orElse(magic.equals(PARQUET_MAGIC) ? FileFormat.PARQUET : text ? FileFormat.CSV : FileFormat.QFC);
        }
    }

    private List<ListedFile> list(ConnectorSession session, StorageLocation place, Predicate<String> wanted)
            throws IOException
    {
        try {
            return FileListing.list(place, locations, () -> fileSystems.create(session), wanted);
        }
        catch (IllegalArgumentException e) {
            throw new IOException("%s is on no file system that the catalog enables: %s".formatted(place, e.getMessage()), e);
        }
    }
}
