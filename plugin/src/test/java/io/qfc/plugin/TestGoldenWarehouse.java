package io.qfc.plugin;

import com.google.common.io.MoreFiles;
import io.trino.Session;
import io.trino.spi.type.TimeZoneKey;
import io.trino.testing.DistributedQueryRunner;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

/// Queries and then changes a copy of the warehouse that the first release wrote. It and its answers are never regenerated.
final class TestGoldenWarehouse
{
    private static final Path GOLDEN = Path.of("../test-resources/warehouse");

    @Test
    void testAnswers(@TempDir Path directory)
            throws Exception
    {
        Path original = GOLDEN.resolve("v1");
        Path copy = directory.resolve("copy");
        for (Path path : MoreFiles.fileTraverser().depthFirstPreOrder(original)) {
            Files.copy(path, copy.resolve(original.relativize(path)));
        }

        List<String> answers = new ArrayList<>();
        try (SharedTrino trino = SharedTrino.borrow(1, new CatalogSetup().addCatalogProperty("qfc.warehouse", copy.toString()))) {
            DistributedQueryRunner runner = trino.runner();
            Session session = Session.builder(runner.getDefaultSession()).setSchema("shop").setTimeZoneKey(TimeZoneKey.UTC_KEY).build();
            for (SqlCase.Statement statement : SqlCase.read(GOLDEN.resolve("v1.queries.sql")).statements()) {
                answers.add("-- " + statement.sql().lines().findFirst().orElseThrow());
                runner.execute(session, statement.sql()).getMaterializedRows().forEach(row -> answers.addAll(show(row.getFields()).lines().toList()));
            }
        }
        assertThat(answers).containsExactlyElementsOf(Files.readAllLines(GOLDEN.resolve("v1.answers.txt")));
    }

    private static String show(Object value)
    {
        return switch (value) {
            case List<?> values -> values.stream().map(TestGoldenWarehouse::show).collect(joining(", ", "[", "]"));
            case byte[] bytes -> HexFormat.of().formatHex(bytes);
            case null, default -> String.valueOf(value);
        };
    }
}
