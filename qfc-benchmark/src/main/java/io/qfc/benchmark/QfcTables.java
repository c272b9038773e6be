package io.qfc.benchmark;

import com.google.common.hash.Hashing;
import com.google.common.io.MoreFiles;
import io.qfc.benchmark.harness.Catalog;
import io.qfc.benchmark.harness.Plan;
import io.qfc.benchmark.report.Revision;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.TreeMap;

import static com.google.common.io.RecursiveDeleteOption.ALLOW_INSECURE;
import static java.nio.charset.StandardCharsets.UTF_8;

/// The qfc tables that earlier runs have left. Those of another build would hide what has changed in the writer,
/// so a file beside them says what wrote them.
///
/// @param writer stands for this run's sources, and for those of its settings that may change what is written
record QfcTables(Path directory, String writer)
{
    private static final String SEVERAL_WRITERS = "several";

    static QfcTables of(Plan plan, Revision revision)
    {
        Catalog qfc = plan.qfc();
        List<Object> writer = List.of(
                revision.sourceDigest(),
                new TreeMap<>(qfc.properties()),
                new TreeMap<>(qfc.tableProperties()),
                new TreeMap<>(plan.sessionProperties()),
                plan.nodeCount(),
                plan.jvmOptions());
        return new QfcTables(qfc.directory(), Hashing.sha256().hashString(writer.toString(), UTF_8).toString());
    }

    /// Whether there are tables that this run might have written differently.
    boolean areOfOtherWriter()
            throws IOException
    {
        return Files.exists(directory) && !(Files.exists(writerFile()) && Files.readString(writerFile()).equals(writer));
    }

    /// Deletes the tables of another writer, unless told to keep them.
    void prepare(boolean keep)
            throws IOException
    {
        boolean ofOtherWriter = areOfOtherWriter();
        // From here on the tables are no longer all the other writer's, even if this run dies
        Files.writeString(writerFile(), SEVERAL_WRITERS);
        if (ofOtherWriter && keep) {
            return;
        }
        if (ofOtherWriter) {
            MoreFiles.deleteRecursively(directory, ALLOW_INSECURE);
        }
        Files.writeString(writerFile(), writer);
    }

    private Path writerFile()
    {
        return directory.resolveSibling(directory.getFileName() + ".writer");
    }
}
