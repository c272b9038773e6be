package io.qfc.benchmark.report;

import com.google.common.hash.Hasher;
import com.google.common.hash.Hashing;
import io.qfc.benchmark.harness.Subprocess;
import io.qfc.tools.console.Escapes;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

/// The code that is measured.
///
/// @param id the commit. Sources that differ from their commit, or have none, get an id of their own, so that their
///         figures are never taken for a commit's or for those of other edits.
/// @param sourceDigest of the files that the server and the benchmark are built from; documentation and tests are not among them
public record Revision(String id, String sourceDigest)
{
    static final String MODIFIED = "-modified-";
    private static final String UNVERSIONED = "unversioned-";
    private static final int DIGEST_LENGTH = 12;

    public Revision
    {
        requireNonNull(id, "id is null");
        requireNonNull(sourceDigest, "sourceDigest is null");
    }

    public static Revision of(Path checkout)
            throws IOException, InterruptedException
    {
        List<String> sources = sourcePaths(checkout);
        String digest = digest(checkout, sources);
        // Git would otherwise answer for a repository that merely contains an unpacked archive of ours
        if (!Files.exists(checkout.resolve(".git"))) {
            return new Revision(UNVERSIONED + digest, digest);
        }
        try {
            String commit = Subprocess.run(checkout, "git", "rev-parse", "HEAD").lines().toList().getLast();
            List<String> status = new ArrayList<>(List.of("git", "--no-optional-locks", "status", "--porcelain", "--untracked-files=all", "--"));
            status.addAll(sources);
            boolean modified = !Subprocess.run(checkout, status.toArray(String[]::new)).isEmpty();
            return new Revision(modified ? commit + MODIFIED + digest : commit, digest);
        }
        catch (IOException e) {
            System.err.println("qfc: cannot tell which commit this is: " + Escapes.lines(String.valueOf(e.getMessage())));
            return new Revision(UNVERSIONED + digest, digest);
        }
    }

    String describe()
    {
        if (id.startsWith(UNVERSIONED)) {
            return "sources of no known commit (%s)".formatted(sourceDigest);
        }
        if (id.contains(MODIFIED)) {
            return "uncommitted changes (%s) to commit %s".formatted(sourceDigest, id.substring(0, id.indexOf(MODIFIED)));
        }
        return "commit " + id;
    }

    private static List<String> sourcePaths(Path checkout)
            throws IOException
    {
        List<String> paths = new ArrayList<>(List.of("pom.xml", ".mvn", "etc"));
        try (Stream<Path> children = Files.list(checkout)) {
            for (Path module : children.filter(child -> Files.exists(child.resolve("pom.xml"))).sorted().toList()) {
                paths.add(module.getFileName() + "/pom.xml");
                paths.add(module.getFileName() + "/src/main");
            }
        }
        return paths;
    }

    private static String digest(Path checkout, List<String> sources)
            throws IOException
    {
        Hasher hasher = Hashing.sha256().newHasher();
        for (Path source : sources.stream().map(checkout::resolve).filter(Files::exists).toList()) {
            try (Stream<Path> files = Files.walk(source)) {
                for (Path file : files.filter(Files::isRegularFile).sorted().toList()) {
                    byte[] content = Files.readAllBytes(file);
                    hasher.putString(checkout.relativize(file).toString(), UTF_8).putInt(content.length).putBytes(content);
                }
            }
        }
        return hasher.hash().toString().substring(0, DIGEST_LENGTH);
    }
}
