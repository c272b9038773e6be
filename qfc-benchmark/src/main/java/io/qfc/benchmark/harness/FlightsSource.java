package io.qfc.benchmark.harness;

import com.google.common.hash.Hashing;
import com.google.common.io.MoreFiles;
import io.qfc.tools.console.CommandException;
import io.qfc.tools.console.Progress;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;

import static com.google.common.io.RecursiveDeleteOption.ALLOW_INSECURE;

/// The flights data (US Bureau of Transportation Statistics): a Parquet file of an npm package, read through a Hive catalog.
record FlightsSource(Catalog catalog)
{
    static final String TABLE = "source.files.flights";

    private static final String PACKAGE = "vega-datasets";
    private static final String VERSION = "3.2.1";
    private static final String MEMBER = "package/data/flights-3m.parquet";
    private static final String SHA_256 = "dbeb920c90f59b6ccaff823dcc3d08f25a97fa1ce128d93f40be4e931f5900b0";

    static FlightsSource in(Path directory)
    {
        return new FlightsSource(Catalog.hive("source", directory));
    }

    Path folder()
    {
        return catalog.directory().resolve("flights").toAbsolutePath();
    }

    /// Makes [#TABLE] readable, fetching the file if need be.
    void prepare(QueryClient client)
            throws IOException, InterruptedException, SQLException
    {
        Path file = folder().resolve("flights-3m.parquet");
        if (!Files.exists(file)) {
            fetch(file);
        }
        if (!MoreFiles.asByteSource(file).hash(Hashing.sha256()).toString().equals(SHA_256)) {
            throw new CommandException("%s has the wrong checksum: delete it to fetch it again".formatted(file));
        }
        client.execute(catalog, "CREATE SCHEMA IF NOT EXISTS files");
        client.execute(catalog,
                """
                CREATE TABLE IF NOT EXISTS %s ("date" timestamp(6), delay bigint, distance bigint, origin varchar, destination varchar)
                WITH (format = 'PARQUET', external_location = 'local:///flights')
                """.formatted(TABLE));
    }

    private void fetch(Path file)
            throws IOException, InterruptedException
    {
        Path download = Files.createTempDirectory(catalog.directory(), "download");
        try (var _ = new Progress("Fetching the flights data with npm")) {
            Subprocess.run(download, "npm", "pack", "--loglevel=error", "--ignore-scripts", PACKAGE + "@" + VERSION);
            Subprocess.run(download, "tar", "xzf", "%s-%s.tgz".formatted(PACKAGE, VERSION), MEMBER);
            Files.createDirectories(file.getParent());
            Files.move(download.resolve(MEMBER), file);
        }
        catch (IOException e) {
            throw new CommandException("cannot fetch the flights data: %s%nInstall npm, or save %s of the npm package %s@%s as %s".formatted(e.getMessage(), MEMBER, PACKAGE, VERSION, file), e);
        }
        finally {
            MoreFiles.deleteRecursively(download, ALLOW_INSECURE);
        }
    }
}
