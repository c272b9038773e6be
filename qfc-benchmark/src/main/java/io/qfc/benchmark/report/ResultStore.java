package io.qfc.benchmark.report;

import com.fasterxml.jackson.databind.json.JsonMapper;
import com.google.common.io.MoreFiles;
import io.qfc.tools.console.CommandException;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;

/// The saved suites, each in a file `REVISION/SETTINGS/SUITE.json`.
public record ResultStore(Path directory)
{
    private static final JsonMapper JSON = new JsonMapper();
    private static final String DAMAGED = "%s is damaged: delete it and run the suite again";

    /// Replaces an earlier result of the same suite, revision and settings. A crash leaves the one or the other whole.
    public void save(SuiteResult result)
            throws IOException
    {
        Path file = fileOf(result.revision(), result.settings(), result.suite());
        MoreFiles.createParentDirectories(file);
        Path unfinished = file.resolveSibling(result.suite() + ".tmp");
        JSON.writerWithDefaultPrettyPrinter().writeValue(unfinished.toFile(), result);
        Files.move(unfinished, file, ATOMIC_MOVE);
    }

    public boolean contains(Revision revision, Settings settings, String suite)
    {
        return Files.exists(fileOf(revision, settings, suite));
    }

    /// The suites of one revision, under any settings; at least one.
    ///
    /// @param prefix the start of a revision's id. The start of a commit means that commit, and none of the uncommitted changes to it.
    public List<SuiteResult> load(String prefix)
            throws IOException
    {
        List<String> saved = revisionIds();
        List<String> matching = saved.stream()
                .filter(id -> id.startsWith(prefix) && id.contains(Revision.MODIFIED) == prefix.contains(Revision.MODIFIED))
                .toList();
        if (matching.isEmpty()) {
            String others = saved.isEmpty() ? "" : "; there are some for " + String.join(", ", saved);
            throw new CommandException("no suite is saved for %s in %s%s".formatted(prefix, directory, others));
        }
        if (matching.size() > 1) {
            throw new CommandException("%s could be any of %s".formatted(prefix, String.join(", ", matching)));
        }
        List<SuiteResult> results = new ArrayList<>();
        for (Path file : filesOf(matching.getFirst())) {
            results.add(read(file));
        }
        return results;
    }

    private List<String> revisionIds()
            throws IOException
    {
        List<String> ids = new ArrayList<>();
        if (Files.isDirectory(directory)) {
            for (Path revision : MoreFiles.listFiles(directory)) {
                String id = String.valueOf(revision.getFileName());
                if (!filesOf(id).isEmpty()) {
                    ids.add(id);
                }
            }
        }
        return ids.stream().sorted().toList();
    }

    private List<Path> filesOf(String revisionId)
            throws IOException
    {
        try (Stream<Path> files = Files.walk(directory.resolve(revisionId))) {
            return files.filter(file -> file.toString().endsWith(".json")).sorted().toList();
        }
    }

    private SuiteResult read(Path file)
            throws IOException
    {
        byte[] content = Files.readAllBytes(file);
        SuiteResult result;
        try {
            result = JSON.readValue(content, SuiteResult.class);
        }
        catch (IOException e) {
            throw new CommandException(DAMAGED.formatted(file), e);
        }
        if (result == null) {
            throw new CommandException(DAMAGED.formatted(file));
        }
        if (!file.equals(fileOf(result.revision(), result.settings(), result.suite()))) {
            throw new CommandException("%s holds another suite, revision or settings than its path says: move it back or delete it".formatted(file));
        }
        return result;
    }

    private Path fileOf(Revision revision, Settings settings, String suite)
    {
        return directory.resolve(revision.id()).resolve(settings.id()).resolve(suite + ".json");
    }
}
