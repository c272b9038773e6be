package io.qfc.tools.file;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.google.common.collect.ImmutableMap;
import com.google.common.io.Resources;
import io.qfc.tools.SharedServer;
import io.qfc.tools.server.Checkout;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ResourceLock;

import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.parallel.ExecutionMode.CONCURRENT;

/// The packaged jar, under a plain `java -jar`, prints what a real Trino wrote as Trino would.
@Execution(CONCURRENT)
@ExtendWith(SharedServer.Resolver.class)
@ResourceLock(SharedServer.LOCK)
final class TestTrinoValues
{
    private final SharedServer server;

    TestTrinoValues(SharedServer server)
    {
        this.server = server;
    }

    @Test
    void testValuesLookLikeTheirCastToText()
            throws Exception
    {
        List<String> values = List.of(
                "true",
                "TINYINT '-8'",
                "BIGINT '-9223372036854775808'",
                "DECIMAL '-0.050'",
                "DECIMAL '-12345678901234567890.123456789'",
                "NUMBER '-1.25'",
                "NUMBER '1e40'",
                "NUMBER '0'",
                "NUMBER 'NaN'",
                "NUMBER '-Infinity'",
                "DATE '-0001-02-03'",
                "DATE '2024-02-29'",
                "TIME '01:02:00'",
                "TIME '23:59:59.000000000001'",
                "TIME '01:02:03.456-05:30'",
                "TIME '01:02:03.0123456789+14:00'",
                "TIMESTAMP '1969-12-31 23:59:59.999'",
                "TIMESTAMP '1500-01-01 00:00:00.000000000012'",
                "TIMESTAMP '1969-07-20 20:17:40 America/Chicago'",
                "TIMESTAMP '2024-01-01 00:00:00.0012345 -00:01'",
                "INTERVAL '-3' MONTH",
                "INTERVAL '2-11' YEAR TO MONTH",
                "INTERVAL '-1 02:03:04.005' DAY TO SECOND",
                "UUID '12151fd2-7586-11e9-8f9e-2a86e4085a59'",
                "IPADDRESS '10.0.0.1'",
                "IPADDRESS '2001:db8::1'");
        JsonNode row = storeAndPrint("casts", "SELECT " + columns(values.stream().flatMap(value -> Stream.of(value, "CAST(%s AS varchar)".formatted(value))).toList())).getFirst();
        for (int value = 0; value < values.size(); value++) {
            assertThat(row.get("c" + 2 * value).asText()).as(values.get(value)).isEqualTo(row.get("c" + (2 * value + 1)).asText());
        }
    }

    @Test
    void testNestedAndOpaqueValues()
            throws Exception
    {
        Map<String, String> texts = ImmutableMap.<String, String>builder()
                .put("REAL '0.1'", "0.1")
                .put("CAST('é' AS char(3))", "é  ")
                .put("X'00ff'", "00 ff")
                .put("JSON '{\"a\": [1, null]}'", "{\"a\":[1,null]}")
                .put("ARRAY[ARRAY[1, NULL], NULL, ARRAY[]]", "[[1, NULL], NULL, []]")
                .put("MAP(ARRAY[DATE '2024-01-01'], ARRAY[CAST(ROW(1, 'x') AS row(n int, s varchar))])", "{2024-01-01={n=1, s=x}}")
                .put("ROW(1, CAST(NULL AS int))", "{field0=1, field1=NULL}")
                .put("CAST(JSON '{\"b\": [-300, 1.5, true, null], \"a\": \"text\"}' AS variant)", "{\"a\":\"text\",\"b\":[-300,1.5,true,null]}")
                .put("CAST(DECIMAL '-1.50' AS variant)", "-1.50")
                .put("CAST(TIMESTAMP '2024-01-01 01:02:03.123456789' AS variant)", "\"2024-01-01 01:02:03.123456789\"")
                .put("CAST(UUID '12151fd2-7586-11e9-8f9e-2a86e4085a59' AS variant)", "\"12151fd2-7586-11e9-8f9e-2a86e4085a59\"")
                .buildOrThrow();
        JsonNode row = storeAndPrint("nested", "SELECT " + columns(List.copyOf(texts.keySet()))).getFirst();
        assertThat(row.valueStream().map(Values::toText)).containsExactlyElementsOf(texts.values());
    }

    @Test
    void testEveryZone()
            throws Exception
    {
        List<String> zones = Stream.concat(
                        Stream.of("UTC", "-14:00", "-00:01", "+00:01", "+14:00"),
                        Resources.readLines(Resources.getResource(Temporals.class, "zones.txt"), UTF_8).stream().filter(line -> !line.startsWith("#") && !line.equals("-")))
                .toList();
        List<JsonNode> rows = storeAndPrint("zones", "SELECT t, CAST(t AS varchar) AS text FROM (SELECT at_timezone(TIMESTAMP '2020-06-01 12:00:00 UTC', zone) AS t FROM UNNEST(split('%s', ',')) zones(zone))".formatted(String.join(",", zones)));
        assertThat(rows).hasSameSizeAs(zones).allSatisfy(row -> assertThat(row.get("t").asText()).isEqualTo(row.get("text").asText()));
    }

    private static String columns(List<String> values)
    {
        return IntStream.range(0, values.size()).mapToObj(column -> values.get(column) + " AS c" + column).collect(joining(", "));
    }

    private List<JsonNode> storeAndPrint(String schema, String query)
            throws SQLException, IOException, InterruptedException
    {
        try (Connection connection = server.connect(schema); Statement statement = connection.createStatement()) {
            statement.execute("CREATE SCHEMA " + schema);
            statement.execute("CREATE TABLE stored AS " + query);
            try (ResultSet paths = statement.executeQuery("SELECT DISTINCT \"$path\" FROM stored")) {
                assertThat(paths.next()).isTrue();
                String file = paths.getString(1);
                assertThat(runJar("verify", file)).startsWith("OK ");
                assertThat(runJar("inspect", file)).contains("version 2");
                return new JsonMapper().readerFor(JsonNode.class).<JsonNode>readValues(runJar("cat", "--format=jsonl", file)).readAll();
            }
        }
    }

    /// Both output streams, so that a warning of the JVM fails the test.
    private static String runJar(String... arguments)
            throws IOException, InterruptedException
    {
        List<String> command = new ArrayList<>(List.of(Path.of(System.getProperty("java.home"), "bin", "java").toString(), "-jar", Checkout.current().root().resolve("qfc-tools/target/qfc.jar").toString()));
        command.addAll(List.of(arguments));
        Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        assertThat(process.waitFor()).as(output).isZero();
        assertThat(output).doesNotContain("WARNING");
        return output;
    }
}
