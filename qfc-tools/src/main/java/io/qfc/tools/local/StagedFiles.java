package io.qfc.tools.local;

import com.google.common.collect.Streams;
import com.google.common.io.MoreFiles;
import io.qfc.tools.console.CommandException;

import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

import static com.google.common.collect.ImmutableSet.toImmutableSet;
import static com.google.common.io.RecursiveDeleteOption.ALLOW_INSECURE;
import static java.util.stream.Collectors.joining;

/// A user's files, made to appear for a while in the one folder that the local server may read. They are linked, or copied
/// where the disk allows no link.
final class StagedFiles
        implements Closeable
{
    private static final Pattern EXTENSION = Pattern.compile("\\.([^.]+?)(\\.(gz|gzip|zst|zstd))?$", Pattern.CASE_INSENSITIVE);
    private static final Set<String> DATA_EXTENSIONS = Set.of("csv", "json", "jsonl", "ndjson", "parquet", "qfc", "tsv");

    private final Path directory;
    private final Map<Path, Path> originals = new LinkedHashMap<>();

    private StagedFiles(Path directory)
    {
        this.directory = directory;
    }

    /// The server reads files of one format from a folder, so it would pass over any other of several.
    static void check(List<Path> paths)
            throws IOException
    {
        for (Path path : paths) {
            if (!Files.isDirectory(path.toRealPath()) && !Files.isRegularFile(path)) {
                throw new CommandException(path + ": is not a regular file");
            }
        }
        Set<String> kinds = paths.stream().map(path -> Files.isDirectory(path) ? kindOfFolder(path) : kindOf(path)).collect(toImmutableSet());
        if (kinds.size() > 1) {
            throw new CommandException("files that are loaded together need the same extension, but these are " + kinds);
        }
    }

    private static String kindOf(Path path)
    {
        Matcher extension = EXTENSION.matcher(String.valueOf(path.getFileName()));
        return extension.find() ? extension.group(1).toLowerCase(Locale.ROOT) : "none";
    }

    private static String kindOfFolder(Path folder)
    {
        return Streams.stream(MoreFiles.fileTraverser().breadthFirst(folder.resolve(".")))
                .filter(path -> Files.isRegularFile(path) && !isHidden(path))
                .map(StagedFiles::kindOf)
                .filter(DATA_EXTENSIONS::contains)
                .distinct()
                .sorted()
                .reduce((left, right) -> left + " and " + right)
                .orElse("none");
    }

    private static boolean isHidden(Path path)
    {
        String name = String.valueOf(path.getFileName());
        return name.startsWith(".") || name.startsWith("_");
    }

    static StagedFiles create(List<Path> paths, Path filesDirectory)
            throws IOException
    {
        // The dot hides it from whoever reads the whole folder meanwhile.
        StagedFiles staged = new StagedFiles(Files.createTempDirectory(filesDirectory.toRealPath(), ".load"));
        Runtime.getRuntime().addShutdownHook(new Thread(staged::close));
        for (Path path : paths) {
            // The number keeps the order, and keeps a name from being hidden. An equals sign would make a folder a column.
            Path target = staged.directory.resolve("%05d-%s".formatted(staged.originals.size(), Files.isDirectory(path) ? "folder" : path.getFileName()));
            staged.originals.put(target, path);
            staged.add(path.toRealPath(), target, new HashSet<>());
        }
        return staged;
    }

    private void add(Path source, Path target, Set<Path> visitedFolders)
            throws IOException
    {
        if (Files.isRegularFile(source)) {
            try {
                Files.createLink(target, source.toRealPath());
            }
            catch (FileSystemException _) {
                Files.copy(source, target);
            }
        }
        else if (Files.isDirectory(source) && !source.toRealPath().startsWith(directory) && visitedFolders.add(source.toRealPath())) {
            Files.createDirectory(target);
            for (Path child : MoreFiles.listFiles(source)) {
                if (!isHidden(child)) {
                    add(child, target.resolve(String.valueOf(child.getFileName())), visitedFolders);
                }
            }
        }
    }

    /// What the server is to read.
    Path location()
    {
        return originals.size() == 1 ? originals.keySet().iterator().next() : directory;
    }

    /// A message of the server's, with the paths that the user knows.
    String withOriginalPaths(String message)
    {
        String restored = message;
        for (Map.Entry<Path, Path> file : originals.entrySet()) {
            restored = restored.replace(file.getKey().toString(), file.getValue().toString());
        }
        return restored.replace(directory.toString(), originals.values().stream().map(Path::toString).collect(joining(", ")));
    }

    @Override
    public synchronized void close()
    {
        try {
            if (Files.exists(directory)) {
                MoreFiles.deleteRecursively(directory, ALLOW_INSECURE);
            }
        }
        catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
