package io.qfc.plugin.external;

import com.google.common.base.Splitter;
import com.google.common.io.MoreFiles;
import io.qfc.plugin.foreign.ListedFile;
import io.qfc.plugin.storage.ClientCalls;
import io.qfc.plugin.storage.StorageLocation;
import io.trino.filesystem.FileEntry;
import io.trino.filesystem.FileIterator;
import io.trino.filesystem.Location;
import io.trino.filesystem.TrinoFileSystem;
import io.trino.spi.TrinoException;

import java.io.FileNotFoundException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.function.Supplier;

import static io.qfc.plugin.error.QfcErrorCode.QFC_LIMIT_EXCEEDED;

/// Finds the files that a location stands for: itself, or if it is a folder the files of some kind in it at any
/// depth. Files and folders whose names start with a dot or an underscore are passed over, as Hadoop's tools do.
final class FileListing
{
    /// The description of every file is held while a query is planned.
    static final int MAX_FILES = 10_000;

    private final ExternalLocations locations;
    private final Predicate<String> wanted;
    private final SortedMap<String, ListedFile> files = new TreeMap<>();
    private final Set<Path> visitedFolders = new HashSet<>();

    private FileListing(ExternalLocations locations, Predicate<String> wanted)
    {
        this.locations = locations;
        this.wanted = wanted;
    }

    /// The files in order of their locations. One that links lead to twice is listed once.
    ///
    /// @param wanted judges the name of a file in a folder
    static List<ListedFile> list(StorageLocation location, ExternalLocations locations, Supplier<TrinoFileSystem> fileSystem, Predicate<String> wanted)
            throws IOException
    {
        FileListing listing = new FileListing(locations, wanted);
        switch (location) {
            case StorageLocation.Local(Path path) -> listing.addLocal(path, path);
            case StorageLocation.Remote(Location remote) -> {
                locations.check(remote);
                listing.addRemote(fileSystem.get(), remote);
            }
        }
        return List.copyOf(listing.files.values());
    }

    /// @param below the path from the location, which is absolute for the location itself
    private void addLocal(Path path, Path below)
            throws IOException
    {
        Path real = locations.check(path);
        if (!Files.isDirectory(real)) {
            long size = Files.size(real);
            if (!Files.isRegularFile(real)) {
                throw new IOException(path + " is not a regular file");
            }
            add(real.toString(), String.valueOf(below.isAbsolute() ? below.getFileName() : below), size);
        }
        else if (visitedFolders.add(real)) {
            for (Path child : MoreFiles.listFiles(real)) {
                String name = String.valueOf(child.getFileName());
                if (!isHidden(name) && (wanted.test(name) || Files.isDirectory(child))) {
                    addLocal(child, below.isAbsolute() ? Path.of(name) : below.resolve(name));
                }
            }
        }
    }

    private void addRemote(TrinoFileSystem fileSystem, Location location)
            throws IOException
    {
        if (!location.path().isEmpty() && !location.path().endsWith("/")) {
            try {
                add(location.toString(), location.fileName(), ClientCalls.call(() -> fileSystem.newInputFile(location).length()));
                return;
            }
            catch (FileNotFoundException _) {
                // It may be a folder, which an object store knows only by the files in it
            }
        }
        for (FileIterator entries = fileSystem.listFiles(location); entries.hasNext(); ) {
            FileEntry file = entries.next();
            String below = file.location().path().substring(location.path().length());
            if (!below.endsWith("/") && wanted.test(below.substring(below.lastIndexOf('/') + 1)) && Splitter.on('/').splitToStream(below).noneMatch(FileListing::isHidden)) {
                locations.check(file.location());
                add(file.location().toString(), below, file.length());
            }
        }
    }

    private void add(String location, String path, long size)
    {
        files.put(location, new ListedFile(location, path, size));
        if (files.size() > MAX_FILES) {
            throw new TrinoException(QFC_LIMIT_EXCEEDED, "A location may hold at most %s files; name the folders within it one at a time".formatted(MAX_FILES));
        }
    }

    private static boolean isHidden(String name)
    {
        return name.startsWith(".") || name.startsWith("_");
    }
}
