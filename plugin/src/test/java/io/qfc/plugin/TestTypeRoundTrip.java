package io.qfc.plugin;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

import static io.trino.testing.TestingNames.randomNameSuffix;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

/// Stores values alone and nested, with nulls at every level, and compares what comes back with what went in.
final class TestTypeRoundTrip
        extends AbstractQfcTest
{
    private static final String AS_TEXT = "CAST(%s AS varchar)";
    private static final String AS_BYTES = "to_hex(CAST(%s AS varbinary))";

    @Override
    protected void configure(CatalogSetup catalogs)
    {
        catalogs.withMemoryCatalog();
    }

    static Stream<Sample> samples()
    {
        return Stream.of(
                texts("boolean", "true", "false"),
                texts("tinyint", "-128", "127", "0"),
                texts("smallint", "-32768", "32767"),
                texts("integer", "-2147483648", "2147483647"),
                texts("bigint", "-9223372036854775808", "9223372036854775807"),
                texts("real", "NaN", "-0.0", "0.0", "-Infinity", "1.4E-45", "3.4028235E38").shownAs("to_hex(to_ieee754_32(%s))"),
                texts("double", "NaN", "-0.0", "0.0", "Infinity", "4.9E-324", "0.1").shownAs("to_hex(to_ieee754_64(%s))"),
                texts("decimal(18,4)", "-99999999999999.9999", "0.0001"),
                texts("decimal(38,10)", "-9999999999999999999999999999.9999999999", "9999999999999999999999999999.9999999999", "-0.0000000001"),
                texts("number", "NaN", "-Infinity", "1E+300", "-123456789012345678901234567890123456789012345.678"),
                texts("char(5)", "", " a ", "żółć"),
                texts("varchar(4)", "", "a   ", "😀"),
                texts("varchar", "", "x".repeat(300), "\t"),
                new Sample("varbinary", AS_BYTES, List.of("X''", "X'00FF80'")),
                new Sample("json", "json_format(%s)", List.of("JSON 'null'", "JSON '{\"a\": [1, 2.5, \"é\"]}'")),
                new Sample("variant", "json_format(CAST(%s AS json))", List.of("JSON 'null'", "JSON '{\"a\": [1, \"é\"], \"b\": {\"c\": true}}'", "12.5", "DATE '2020-01-02'")),
                texts("uuid", "00000000-0000-0000-0000-000000000001", "ff151fd2-7586-11e9-8f9e-2a86e4085a59"),
                texts("ipaddress", "10.0.0.255", "2001:db8::ff00:42:8329"),
                texts("date", "-5877641-06-23", "1582-10-10", "5881580-07-11"),
                new Sample("interval year to month", AS_TEXT, List.of("INTERVAL '-1000-11' YEAR TO MONTH", "INTERVAL '0' MONTH")),
                new Sample("interval day to second", AS_TEXT, List.of("INTERVAL '-99999 23:59:59.999' DAY TO SECOND", "INTERVAL '1' SECOND")),
                texts("time(12) with time zone", "23:59:59.999999999999-14:00", "00:00:00.000000000001+05:45"),
                texts("timestamp(12) with time zone", "1969-12-31 23:59:59.999999999999 Asia/Kathmandu", "2024-10-27 02:30:00.000000000001 +01:00"),
                new Sample("HyperLogLog", AS_BYTES, List.of("approx_set(7)")),
                new Sample("P4HyperLogLog", AS_BYTES.formatted("CAST(%s AS HyperLogLog)"), List.of("approx_set(7)")),
                new Sample("SetDigest", AS_BYTES, List.of("make_set_digest(7)")),
                new Sample("tdigest", AS_BYTES, List.of("tdigest_agg(0.5e0)")),
                new Sample("qdigest(bigint)", AS_BYTES, List.of("qdigest_agg(BIGINT '7')")));
    }

    @ParameterizedTest
    @MethodSource("samples")
    void testNested(Sample sample)
    {
        String values = IntStream.range(0, sample.values().size())
                .mapToObj(i -> "SELECT %s, CAST(%s AS %s) UNION ALL ".formatted(i, sample.values().get(i), sample.type()))
                .collect(joining("", "", "SELECT -1, NULL"));
        String source =
                """
                SELECT id, shape, v,
                    CASE shape WHEN 0 THEN NULL WHEN 1 THEN ARRAY[] ELSE ARRAY[v, NULL, v] END a,
                    CASE shape WHEN 1 THEN NULL WHEN 2 THEN map() ELSE map(ARRAY['x', 'y'], ARRAY[NULL, ARRAY[v]]) END m,
                    CAST(CASE shape WHEN 2 THEN NULL WHEN 3 THEN ROW(v, NULL) ELSE ROW(NULL, ARRAY[NULL, ROW(v)]) END AS row(v %1$s, "Rows" array(row(%1$s)))) r
                FROM (%2$s) t(id, v), UNNEST(sequence(0, 20)) s(shape)
                """.formatted(sample.type(), values);
        assertRoundTrip(source, String.join(
                ", ",
                "id, shape, typeof(v), typeof(a), typeof(m), typeof(r), r IS NULL",
                sample.show("v"),
                sample.show("r.v"),
                "transform(a, x -> %s)".formatted(sample.show("x")),
                "transform_values(m, (k, l) -> transform(l, x -> %s))".formatted(sample.show("x")),
                "transform(r.rows, x -> IF(x IS NULL, 'no row', %s))".formatted(sample.show("x[1]"))));
    }

    @Test
    void testEveryPrecision()
    {
        List<String> columns = new ArrayList<>();
        List<String> shown = new ArrayList<>();
        for (int precision = 0; precision <= 12; precision++) {
            for (String type : List.of("time(%s)", "time(%s) with time zone", "timestamp(%s)", "timestamp(%s) with time zone")) {
                String name = "c" + columns.size();
                columns.add("CAST(v AS %s) %s".formatted(type.formatted(precision), name));
                shown.add("typeof(%1$s), CAST(%1$s AS varchar)".formatted(name));
            }
        }
        String values = "TIMESTAMP '1969-12-31 22:58:59.123456789012 America/St_Johns', NULL, TIMESTAMP '9999-01-01 00:00:00.444444444444 +13:45'";
        assertRoundTrip("SELECT %s FROM (VALUES %s) t(v)".formatted(String.join(", ", columns), values), String.join(", ", shown));
    }

    @Test
    void testNestedMapKeys()
    {
        assertRoundTrip("SELECT map(ARRAY[ROW(x, ARRAY['k'])], ARRAY[map(ARRAY[0.5e0], ARRAY[nullif(x, 2)])]) m FROM UNNEST(sequence(1, 3)) t(x)", "map_entries(m), m[ROW(map_keys(m)[1][1], ARRAY['k'])][0.5e0]");
    }

    private void assertRoundTrip(String source, String shown)
    {
        String table = "round_trip_" + randomNameSuffix();
        computeActual("CREATE TABLE memory.default.%s AS %s".formatted(table, source));
        computeActual("CREATE TABLE %1$s AS SELECT * FROM memory.default.%1$s".formatted(table));
        assertThat(computeActual("SELECT %s FROM %s".formatted(shown, table)).getMaterializedRows())
                .isNotEmpty()
                .containsExactlyInAnyOrderElementsOf(computeActual("SELECT %s FROM memory.default.%s".formatted(shown, table)).getMaterializedRows());
    }

    private static Sample texts(String type, String... texts)
    {
        return new Sample(type, AS_TEXT, Stream.of(texts).map(text -> "'" + text + "'").toList());
    }

    /// @param display turns a value into text that tells it from every other
    record Sample(String type, String display, List<String> values)
    {
        Sample shownAs(String display)
        {
            return new Sample(type, display, values);
        }

        String show(String value)
        {
            return display.formatted(value);
        }

        @Override
        public String toString()
        {
            return type;
        }
    }
}
