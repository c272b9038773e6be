package io.qfc.format.qfc1;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import io.airlift.slice.Slice;
import io.airlift.slice.Slices;
import io.qfc.format.schema.Field;
import io.qfc.format.schema.Schema;
import org.jspecify.annotations.Nullable;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/// A version 1 file and the rows that it is known to hold. The project has a few such files of its own, and
/// more, written by queryforge, are used where `../shared/qfc1` lies beside the checkout.
///
/// @param schema with the nullable flags as they were given to the writer
/// @param rows of `Boolean`, `Long`, `Double` and `String`
public record Qfc1Sample(Path path, Schema schema, int rowGroups, List<List<@Nullable Object>> rows)
{
    private static final JsonMapper JSON = new JsonMapper();

    public static List<Qfc1Sample> all()
    {
        return Stream.of(root().resolve("test-resources/qfc1"), shared()).flatMap(Qfc1Sample::filesIn).map(Qfc1Sample::load).toList();
    }

    /// One of the project's own files.
    public static Qfc1Sample golden(String name)
    {
        return load(root().resolve("test-resources/qfc1/" + name + ".qfc"));
    }

    /// The damaged files of `../shared/qfc1`, if it is there.
    public static List<Path> sharedCorruptFiles()
    {
        return filesIn(shared().resolve("corrupt")).toList();
    }

    public static Path shared()
    {
        return root().resolveSibling("shared").resolve("qfc1");
    }

    private static Path root()
    {
        return Stream.iterate(Path.of("").toAbsolutePath(), Objects::nonNull, Path::getParent)
                .filter(directory -> Files.isDirectory(directory.resolve("test-resources")))
                .findFirst()
                .orElseThrow();
    }

    private static Stream<Path> filesIn(Path directory)
    {
        if (!Files.isDirectory(directory)) {
            return Stream.empty();
        }
        try (Stream<Path> files = Files.list(directory)) {
            return files.filter(file -> file.toString().endsWith(".qfc")).sorted().toList().stream();
        }
        catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static Qfc1Sample load(Path file)
    {
        try {
            List<JsonNode> lines = JSON.readerFor(JsonNode.class).<JsonNode>readValues(Files.readAllBytes(Path.of(file.toString().replaceFirst("qfc$", "expected.jsonl")))).readAll();
            List<Qfc1Type> types = new ArrayList<>();
            List<Field> fields = new ArrayList<>();
            for (JsonNode column : lines.getFirst().get("columns")) {
                types.add(Qfc1Type.valueOf(column.get("type").asText()));
                fields.add(Field.of(column.get("name").asText(), types.getLast().dataType()).withNullable(column.get("nullable").asBoolean()));
            }
            List<List<@Nullable Object>> rows = new ArrayList<>();
            for (JsonNode line : lines.subList(1, lines.size())) {
                List<@Nullable Object> row = new ArrayList<>();
                line.forEach(value -> row.add(value.isNull() ? null : parse(types.get(row.size()), value)));
                rows.add(row);
            }
            return new Qfc1Sample(file, Schema.of(fields), lines.getFirst().get("rowGroups").asInt(), rows);
        }
        catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static Object parse(Qfc1Type type, JsonNode value)
    {
        return switch (type) {
            case BOOLEAN -> value.asBoolean();
            case INT64 -> value.asLong();
            case FLOAT64 -> Double.valueOf(value.asText());
            case UTF8 -> value.asText();
        };
    }

    public Slice bytes()
            throws IOException
    {
        return Slices.wrappedBuffer(Files.readAllBytes(path));
    }

    @Override
    public String toString()
    {
        return String.valueOf(path.getFileName());
    }
}
