package io.qfc.tools.file;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.google.common.collect.Streams;
import com.google.common.io.MoreFiles;
import io.qfc.format.array.ColumnArrays;
import io.qfc.format.array.LongArray;
import io.qfc.format.array.RecordBatch;
import io.qfc.format.array.Scalar;
import io.qfc.format.container.FormatVersion;
import io.qfc.format.file.QfcWriter;
import io.qfc.format.file.WriterOptions;
import io.qfc.format.schema.DataType;
import io.qfc.format.schema.Field;
import io.qfc.format.schema.PhysicalType;
import io.qfc.format.schema.Schema;
import io.qfc.format.schema.SchemaJson;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.stream.DoubleStream;

import static io.airlift.slice.Slices.utf8Slice;
import static org.assertj.core.api.Assertions.assertThat;

final class TestFileCommands
{
    private static final Schema SCHEMA = Schema.timeSeries(
            List.of(
                    Field.of("id", DataType.Primitive.INT64).withNullable(false),
                    Field.of("note, long", DataType.Utf8.UNBOUNDED),
                    Field.of("load", DataType.Primitive.FLOAT64).withTable("cpu")),
            0);

    @TempDir
    static Path directory;

    @Test
    void testTable()
            throws IOException
    {
        assertThat(ToolRun.of(CatCommand::new, write(FormatVersion.V1), "-n", 3).success()).isEqualTo(
                """
                | id | note, long | load |
                |---:|------------|------|
                |  1 | say "é"    | 0.5  |
                |  2 |            | NaN  |
                |  3 | NULL       | -0.0 |
                """);
    }

    @Test
    void testCsvAndJsonLines()
            throws IOException
    {
        Path file = write(FormatVersion.V2);
        assertThat(ToolRun.of(CatCommand::new, file, "--format", "csv", "--limit", 3).success()).isEqualTo("id,\"note, long\",load\n1,\"say \"\"é\"\"\",0.5\n2,\"\",NaN\n3,,-0.0\n");
        assertThat(ToolRun.of(CatCommand::new, file, "--format", "jsonl", "--limit", 3).success()).isEqualTo(
                """
                {"id":1,"note, long":"say \\"é\\"","load":0.5}
                {"id":2,"note, long":"","load":"NaN"}
                {"id":3,"note, long":null,"load":-0.0}
                """);
    }

    @Test
    void testColumnReferences()
            throws IOException
    {
        Path file = write(FormatVersion.V2);
        assertThat(ToolRun.of(CatCommand::new, file, "-f", "csv", "-n", 0, "-c", "cpu.load,\"note, long\",$value", "-c", "*").success())
                .isEqualTo("load,\"note, long\",load,id,\"note, long\",load\n");
        assertThat(ToolRun.of(CatCommand::new, file, "-c", "disk.load")).isEqualTo(new ToolRun(1, "", "qfc: %s has no column disk.load; it has [id, note, long, load]%n".formatted(file)));
    }

    @Test
    void testDataCannotDriveTheTerminal()
            throws IOException
    {
        Path file = write(FormatVersion.V2);
        for (RowFormat format : RowFormat.values()) {
            assertThat(ToolRun.of(CatCommand::new, file, "-f", format).success()).doesNotContain("\033", "\233").containsIgnoringCase("\\u001b[2J\\u009b");
        }
        assertThat(ToolRun.of(InspectCommand::new, file).success()).doesNotContain("\033", "\233");
        assertThat(ToolRun.of(InspectCommand::new, file, "--json").success()).doesNotContain("\033", "\233");
        assertThat(ToolRun.of(CatCommand::new, file, "-f", "csv", "--raw").success()).contains("\033[2J\233");
    }

    @Test
    void testInspect()
            throws IOException
    {
        Path file = write(FormatVersion.V1);
        assertThat(ToolRun.of(InspectCommand::new, file).success())
                .startsWith(file + ": version 1, 4 rows, " + Files.size(file) + " bytes")
                .containsPattern("\\| id +\\| int64 not null \\| +10 \\| +0 \\| <= 4 +\\| +1 \\| 4 +\\| 2 x plain")
                .contains("    id: qfc1-chunk, 3 rows, plain, 6 bytes, segment 0\n");
        assertThat(ToolRun.of(InspectCommand::new, file, "--no-layout").success()).doesNotContain("qfc1-chunk");
    }

    @Test
    void testInspectAsJson()
            throws IOException
    {
        Path file = write(FormatVersion.V2);
        JsonNode report = new JsonMapper().readTree(ToolRun.of(InspectCommand::new, file, "--json").success());
        assertThat(SchemaJson.readSchema(report.get("schema"))).isEqualTo(SCHEMA);
        assertThat(report.at("/columns/0/max").asLong()).isEqualTo(4);
        assertThat(report.at("/columns/1/nulls").asLong()).isEqualTo(1);
        assertThat(report.at("/layout/children/2/name").asText()).isEqualTo("load");
        long dataBytes = Files.size(file) - report.get("footer_bytes").asLong() - 12;
        assertThat(report.at("/layout/bytes").asLong()).isEqualTo(dataBytes);
        assertThat(report.get("columns").valueStream().mapToLong(column -> column.get("bytes").asLong()).sum()).isEqualTo(dataBytes);
    }

    @Test
    void testVerifyJudgesEveryFile()
            throws IOException
    {
        Path sound = write(FormatVersion.V2);
        assertThat(ToolRun.of(VerifyCommand::new, sound).success()).isEqualTo("OK %s: 4 rows\n".formatted(sound));

        byte[] bytes = Files.readAllBytes(sound);
        bytes[5] ^= 1;
        Path damaged = Files.write(directory.resolve("damaged.qfc"), bytes);
        ToolRun run = ToolRun.of(VerifyCommand::new, damaged, directory.resolve("absent.qfc"), sound);
        assertThat(run.exitCode()).isEqualTo(1);
        assertThat(run.output().lines()).satisfiesExactly(
                line -> assertThat(line).startsWith("FAILED " + damaged).contains("checksum"),
                line -> assertThat(line).startsWith("FAILED ").endsWith("absent.qfc: no such file or directory"),
                line -> assertThat(line).startsWith("OK "));
    }

    @Test
    void testVerifyWarehouse()
            throws IOException
    {
        Path golden = Path.of("../test-resources/warehouse/v1");
        Path copy = directory.resolve("warehouse");
        for (Path path : MoreFiles.fileTraverser().depthFirstPreOrder(golden)) {
            Files.copy(path, copy.resolve(golden.relativize(path)));
        }
        assertThat(ToolRun.of(VerifyCommand::new, copy).success().lines()).allMatch(line -> line.startsWith("OK ")).anyMatch(line -> line.startsWith("OK shop.orders: "));

        Path lost = Streams.stream(MoreFiles.fileTraverser().depthFirstPreOrder(copy)).filter(path -> path.toString().endsWith(".qfc")).findFirst().orElseThrow();
        Files.delete(lost);
        ToolRun run = ToolRun.of(VerifyCommand::new, copy, copy.resolve("tables"));
        assertThat(run.exitCode()).isEqualTo(1);
        assertThat(run.output().lines().filter(line -> line.startsWith("FAILED"))).satisfiesExactly(
                line -> assertThat(line).endsWith(lost + " is missing"),
                line -> assertThat(line).endsWith("tables: is a directory, but no warehouse"));
    }

    @Test
    void testBadInputGetsOneLine()
            throws IOException
    {
        Path text = Files.writeString(directory.resolve("notes.txt"), "These are not the bytes of a table.");
        for (Function<OutputStream, FileCommand> command : List.<Function<OutputStream, FileCommand>>of(CatCommand::new, InspectCommand::new)) {
            for (Path path : List.of(text, directory, directory.resolve("absent.qfc"))) {
                ToolRun run = ToolRun.of(command, path);
                assertThat(run.exitCode()).isEqualTo(1);
                assertThat(run.errors()).startsWith("qfc: " + path + ": ").hasLineCount(1);
            }
            assertThat(ToolRun.of(command).exitCode()).isEqualTo(2);
        }
        for (String option : List.of("--limit=-1", "--format=xml", "--columns=a.b.c")) {
            ToolRun run = ToolRun.of(CatCommand::new, text, option);
            assertThat(run.exitCode()).as(option).isEqualTo(2);
            assertThat(run.errors()).doesNotContain("Exception");
        }
    }

    private static Path write(FormatVersion version)
            throws IOException
    {
        Path file = Files.createTempFile(directory, "rows", ".qfc");
        try (OutputStream output = Files.newOutputStream(file)) {
            QfcWriter writer = QfcWriter.create(output, SCHEMA, WriterOptions.builder().version(version).rowGroupRows(3).build());
            writer.write(RecordBatch.of(
                    new LongArray(new long[] {1, 2, 3, 4}, null),
                    ColumnArrays.of(PhysicalType.BINARY, Arrays.asList(text("say \"é\""), text(""), null, text("z\033[2J\233"))),
                    new LongArray(DoubleStream.of(0.5, Double.NaN, -0.0, 1e100).mapToLong(Double::doubleToRawLongBits).toArray(), null)));
            writer.finish();
        }
        return file;
    }

    private static Scalar text(String value)
    {
        return Scalar.of(utf8Slice(value));
    }
}
