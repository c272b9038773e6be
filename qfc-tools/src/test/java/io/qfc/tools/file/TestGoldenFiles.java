package io.qfc.tools.file;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.google.common.base.Splitter;
import com.google.common.io.MoreFiles;
import io.qfc.format.file.QfcFile;
import io.qfc.format.segment.ByteSource;
import io.qfc.format.segment.Codec;
import io.qfc.tools.server.Checkout;
import org.junit.jupiter.api.Test;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

/// Reads the version 2 files that releases wrote. Neither they nor their expected rows are ever regenerated.
final class TestGoldenFiles
{
    private static final Path DIRECTORY = Checkout.current().root().resolve("test-resources/qfc2");

    @Test
    void testRowsAndStatistics()
            throws IOException
    {
        for (Path file : files()) {
            assertThat(ToolRun.of(VerifyCommand::new, file).success()).contains("OK");
            try (InputStream expected = new GZIPInputStream(Files.newInputStream(file.resolveSibling(MoreFiles.getNameWithoutExtension(file) + ".jsonl.gz")))) {
                Iterator<String> rows = ToolRun.of(CatCommand::new, file, "--format", "jsonl").success().lines().iterator();
                new String(expected.readAllBytes(), UTF_8).lines().forEach(row -> assertThat(rows.next()).as("%s", file).isEqualTo(row));
                assertThat(rows).isExhausted();
            }
        }
    }

    @Test
    void testEveryEncodingLayoutAndCodecIsThere()
            throws IOException
    {
        Set<String> found = new HashSet<>();
        for (Path path : files()) {
            JsonNode layout = new JsonMapper().readTree(ToolRun.of(InspectCommand::new, path, "--json").success()).get("layout");
            found.addAll(layout.findValuesAsText("kind"));
            layout.findValuesAsText("encoding").forEach(cascade -> found.addAll(Splitter.onPattern("\\W+").splitToList(cascade)));
            try (ByteSource source = ByteSource.open(path)) {
                QfcFile file = QfcFile.open(source);
                IntStream.range(0, file.segmentCount()).forEach(id -> found.add(file.segment(id).codec().name()));
            }
        }
        assertThat(found)
                .contains("plain", "constant", "nullable", "list", "struct", "bitpacked", "run_length", "delta", "dictionary", "alp", "fsst", "halves")
                .contains("flat", "chunked", "flat-struct", "zoned", "bloom")
                .containsAll(Stream.of(Codec.values()).map(Codec::name).toList());
    }

    @Test
    void testRollup()
            throws IOException
    {
        JsonNode rollups = new JsonMapper().readTree(ToolRun.of(InspectCommand::new, DIRECTORY.resolve("rollups.qfc"), "--json").success()).get("rollups");
        assertThat(rollups).singleElement().satisfies(rollup -> {
            assertThat(rollup.get("id").asText()).isEqualTo("0123456789abcdef");
            assertThat(rollup.get("rows").asLong()).isEqualTo(3);
        });
    }

    private static List<Path> files()
            throws IOException
    {
        List<Path> files = MoreFiles.listFiles(DIRECTORY).stream().filter(file -> file.toString().endsWith(".qfc")).toList();
        assertThat(files).isNotEmpty();
        return files;
    }
}
