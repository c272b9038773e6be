package io.qfc.plugin.storage;

import com.google.inject.Inject;
import com.google.inject.Injector;
import io.qfc.metastore.catalog.Catalog;
import io.qfc.metastore.store.LocalStore;
import io.qfc.plugin.AbstractQfcTest;
import io.qfc.plugin.CatalogSetup;
import io.trino.filesystem.TrinoFileSystemFactory;
import io.trino.filesystem.azure.AzureFileSystemConfig;
import io.trino.filesystem.memory.MemoryFileSystem;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;

import java.io.IOException;
import java.io.Reader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.logging.Handler;
import java.util.logging.Level;
import java.util.logging.LogRecord;
import java.util.logging.Logger;

import static io.trino.spi.StandardErrorCode.CONFIGURATION_INVALID;
import static io.trino.testing.assertions.TrinoExceptionAssert.assertTrinoExceptionThrownBy;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.parallel.ExecutionMode.SAME_THREAD;

@Execution(SAME_THREAD)
final class TestWarehouseSetup
        extends AbstractQfcTest
{
    private static final TrinoFileSystemFactory NO_FILE_SYSTEMS = _ -> new MemoryFileSystem();

    private Injector lastConnector;

    @Override
    protected void configure(CatalogSetup catalogs)
    {
        catalogs.setConnectorExtension(binder -> binder.requestInjection(new Object()
        {
            @Inject
            void capture(Injector injector)
            {
                lastConnector = injector;
            }
        }));
    }

    @Test
    void testSlips()
            throws IOException
    {
        assertSlips("variables are not expanded", "$HOME/qfc", "${HOME}/qfc", "/home/$USER/qfc", "$(pwd)/qfc", "`pwd`/qfc", "%USERPROFILE%/qfc", "{{ lake }}");
        assertSlips("a comment after a value", "/data/qfc # the lake", "/data/qfc\t#lake", "/data/qfc ; the lake", "/data/qfc // the lake", "file:///data/qfc # the lake");
        assertSlips("Windows path", "C:\\data\\qfc", "C:\\temp\\new", "C:\\\\data\\\\qfc", "d:/data/qfc", "\\\\server\\share", "file:///C:/data");
        assertSlips("without quotes", "\"/data/qfc\"", "/data/qfc\"", "\u201C/data/qfc\u201D", "\u2018/data/qfc\u2019");
        assertSlips("~ is not expanded", "~/qfc");
        for (String text : List.of("/data/No\u00EB", "/data/\u041D\u0435\u043C\u0443", "/data/\u8E0C\u5D07", "/data/\uD83D\uDCBB", "\u201C/data\u201D")) {
            assertSlips("garbles UTF-8", new String(text.getBytes(UTF_8), ISO_8859_1));
        }
        assertSlips("placeholder", "/data/<name>");
        assertSlips("ends with a space", "/data/qfc ");
        assertSlips("ends with a separator", "/data/qfc;", "/data/qfc,");
        assertSlips("looks like a list", "/data/a,/data/b", "/data/a, /data/b");
        assertSlips("part of a property", "=/data/qfc", "qfc.warehouse=/data/qfc", "/data/qfc qfc.security=FILE");
        assertSlips("needs :// after its scheme", "s3:/bucket/qfc", "s3//bucket/qfc", "gs:bucket", "file///data/qfc");
        assertSlips("'<U+00A0>/data/qfc': it has the unprintable character U+00A0", "\u00A0/data/qfc");
        assertSlips("unprintable character U+200B", "/data/qfc\u200B");
        assertSlips("'/data/<U+001B>[2J'", "/data/\u001B[2J");
        assertThat(LocationSlips.find("s3://bucket/qfc # the lake")).isPresent();
        assertThat(LocationSlips.find("s3://bucket/$USER")).isPresent();
    }

    @Test
    void testOddNamesAreNoSlips()
    {
        List<String> locations = List.of(
                "/data/my lake 100%#?\u00E9",
                "var/lake",
                "/mnt/c$/qfc",
                "/data/o'brien/a,b",
                "/data/env=prod/12:30",
                "s3/lake",
                "file:/data/qfc",
                "file:///data/%C3%A9%C3%A9%20lake",
                "s3://bucket/qfc",
                "abfss://lake@account.dfs.core.windows.net/qfc");
        assertThat(locations).allSatisfy(location -> assertThat(LocationSlips.find(location)).isEmpty());
    }

    @Test
    void testWarehouseAtSlipKeepsOpening(@TempDir Path directory)
    {
        Path slip = directory.resolve("qfc # the lake");
        assertThatThrownBy(() -> createCatalog("refused", slip))
                .hasMessageContaining("qfc.warehouse cannot be '%s': a comment after a value is part of the value; put it on a line of its own", slip);
        assertThat(slip).doesNotExist();

        new Catalog(new LocalStore(slip), 0).createSchema("kept", Map.of());
        createCatalog("accepted", slip);
        assertThat(computeActual("SHOW SCHEMAS FROM accepted").getOnlyColumn()).contains("kept");
    }

    @Test
    void testRegularFile(@TempDir Path directory)
            throws IOException
    {
        Path file = Files.createFile(directory.resolve("lake.db"));
        assertThatThrownBy(() -> createCatalog("on_file", file)).hasMessage("qfc.warehouse cannot be '%s': it is a file, and must be a directory", file);
    }

    @Test
    void testLogSaysWhereWarehouseIs(@TempDir Path directory)
    {
        Path missing = directory.resolve("mistyped");
        assertThat(logOf(() -> createCatalog("missing", missing)))
                .anyMatch(line -> line.startsWith("WARNING Catalog missing has an empty warehouse at %s, which does not exist. ".formatted(missing)));
        assertThat(logOf(() -> createCatalog("unmounted", directory)))
                .anyMatch(line -> line.startsWith("WARNING Catalog unmounted has an empty warehouse at %s. ".formatted(directory)));
        assertUpdate("CREATE SCHEMA unmounted.s");
        assertThat(logOf(() -> createCatalog("filled", directory)))
                .filteredOn(line -> line.contains("Catalog filled"))
                .containsExactly("INFO Catalog filled uses the warehouse at " + directory);
    }

    @Test
    void testSlipsInOtherLocationsAreLogged(@TempDir Path directory)
    {
        Map<String, String> properties = Map.of(
                "qfc.warehouse", directory.toString(),
                "qfc.sort-spill-directory", "$TMPDIR/spill",
                "qfc.external-locations", "/data/in,/data/more # imports");
        assertThat(logOf(() -> getQueryRunner().createCatalog("others", "qfc", properties)))
                .anyMatch(line -> line.startsWith("WARNING qfc.sort-spill-directory has '$TMPDIR/spill', which looks like a slip: variables"))
                .anyMatch(line -> line.startsWith("WARNING qfc.external-locations has '/data/more # imports', which looks like a slip: a comment"));
    }

    /// The warehouse is local, so the client is configured but never used.
    @Test
    void testAzureMultipartWriterIsTurnedOff(@TempDir Path directory)
    {
        Map<String, String> properties = Map.of(
                "qfc.warehouse", directory.toString(),
                "fs.azure.enabled", "true",
                "azure.auth-type", "ACCESS_KEY",
                "azure.access-key", "dGVzdA==",
                "azure.multipart-write-enabled", "true");
        assertThat(logOf(() -> getQueryRunner().createCatalog("azure", "qfc", properties)))
                .anyMatch(line -> line.startsWith("WARNING Catalog azure ignores azure.multipart-write-enabled"));
        assertThat(lastConnector.getInstance(AzureFileSystemConfig.class).isMultipartWriteEnabled()).isFalse();
    }

    /// @param typed as they stand in a properties file
    private static void assertSlips(String cause, String... typed)
            throws IOException
    {
        for (String text : typed) {
            Properties properties = new Properties();
            properties.load(Reader.of("qfc.warehouse=" + text));
            assertTrinoExceptionThrownBy(() -> Stores.locate(properties.getProperty("qfc.warehouse"), NO_FILE_SYSTEMS))
                    .hasErrorCode(CONFIGURATION_INVALID)
                    .hasMessageStartingWith("qfc.warehouse ")
                    .hasMessageContaining(cause);
        }
    }

    private void createCatalog(String name, Path warehouse)
    {
        getQueryRunner().createCatalog(name, "qfc", Map.of("qfc.warehouse", warehouse.toString()));
    }

    private static List<String> logOf(Runnable action)
    {
        List<String> lines = new CopyOnWriteArrayList<>();
        Handler handler = new Handler()
        {
            @Override
            public void publish(LogRecord record)
            {
                lines.add(record.getLevel() + " " + record.getMessage());
            }

            @Override
            public void flush() {}

            @Override
            public void close() {}
        };
        Logger logger = Logger.getLogger(Stores.class.getPackageName());
        Level level = logger.getLevel();
        logger.setLevel(Level.INFO);
        logger.addHandler(handler);
        try {
            action.run();
        }
        finally {
            logger.removeHandler(handler);
            logger.setLevel(level);
        }
        return lines;
    }
}
