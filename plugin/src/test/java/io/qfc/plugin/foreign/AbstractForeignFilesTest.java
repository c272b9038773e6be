package io.qfc.plugin.foreign;

import com.google.common.collect.Streams;
import com.google.common.io.MoreFiles;
import io.qfc.plugin.AbstractQfcTest;
import io.qfc.plugin.CatalogSetup;
import io.trino.spi.ErrorCodeSupplier;
import io.trino.testing.MaterializedResult;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;

import static com.google.common.io.RecursiveDeleteOption.ALLOW_INSECURE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

/// Reads files that the test writes to a folder which the catalog allows.
abstract class AbstractForeignFilesTest
        extends AbstractQfcTest
{
    private final AtomicInteger folderCount = new AtomicInteger();
    Path root;

    @Override
    protected void configure(CatalogSetup catalogs)
            throws IOException
    {
        root = Files.createTempDirectory("foreign").toRealPath();
        closeAfterClass(() -> MoreFiles.deleteRecursively(root, ALLOW_INSECURE));
        catalogs.addCatalogProperty("qfc.external-locations", root.toString()).addCatalogProperty("qfc.export-directory", root.resolve("exports").toString());
    }

    Path newFolder()
    {
        return root.resolve("folder" + folderCount.incrementAndGet());
    }

    Path file(String name, String text)
    {
        return write(newFolder().resolve(name), text.getBytes(UTF_8));
    }

    static Path write(Path file, byte[] bytes)
    {
        try {
            MoreFiles.createParentDirectories(file);
            return Files.write(file, bytes);
        }
        catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /// @param arguments each as `name => value`
    static String relation(Path location, String... arguments)
    {
        return Stream.concat(Stream.of("location => '%s'".formatted(location)), Stream.of(arguments)).collect(joining(", ", "TABLE(qfc.system.read_files(", "))"));
    }

    static String select(Path location, String... arguments)
    {
        return "SELECT * FROM " + relation(location, arguments);
    }

    /// The columns with their types, and then the rows in order of their text.
    String read(Path location, String... arguments)
    {
        MaterializedResult result = computeActual(select(location, arguments));
        String columns = Streams.zip(result.getColumnNames().stream(), result.getTypes().stream(), (name, type) -> name + " " + type.getDisplayName()).collect(joining(", "));
        return result.getMaterializedRows().stream().map(row -> row.getFields().toString()).sorted().collect(joining(" ", columns + ": ", ""));
    }

    void assertRefused(ErrorCodeSupplier code, String message, Path location, String... arguments)
    {
        assertThat(query(select(location, arguments))).failure().hasErrorCode(code).hasMessageContaining(message);
    }
}
