package io.qfc.plugin.planning;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import com.google.common.collect.Multisets;
import io.qfc.plugin.AbstractQfcTest;
import io.trino.Session;
import io.trino.testing.MaterializedRow;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

import static io.trino.spi.type.TimeZoneKey.getTimeZoneKey;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

/// Has the scan and the engine compute the same expressions for the same rows.
final class TestComputedColumns
        extends AbstractQfcTest
{
    @BeforeAll
    void createTables()
    {
        computeActual(
                """
                CREATE TABLE mixed AS SELECT i AS id,
                    IF(i % 5 > 0, CAST(i % 41 - 20 AS integer)) AS n,
                    IF(i % 7 > 0, CAST((i % 53 - 26) * 0.25 AS decimal(9, 2))) AS price,
                    ARRAY[NULL, nan(), -0e0, 0e0, 1.5e0, -2.5e0, infinity()][1 + i % 7] AS d,
                    ARRAY[NULL, '', ' Ab/cd/é ', 'https://h.org:81/p/q?a=1&b=%20#f', '{"a":{"b":7}}', '12', '2024-02-30', 'xxaxx'][1 + i % 8] AS t,
                    CAST(ARRAY[NULL, 'ab', 'c'][1 + i % 3] AS varchar) AS u,
                    ARRAY[NULL, JSON '{"a": "x"}', JSON '[1]'][1 + i % 3] AS j,
                    IF(i % 11 > 0, DATE '2023-12-25' + INTERVAL '1' DAY * (i % 100)) AS day
                FROM UNNEST(sequence(1, 1000)) s(i)""");

        // Thirteen weeks in order, nearly, across the end of a year, of February, and of Sao Paulo's summer time at midnight.
        computeActual(
                """
                CREATE TABLE ordered AS SELECT id, zoned, CAST(zoned AS timestamp(3) with time zone) AS narrow, CAST(zoned AS timestamp(6)) AS plain, CAST(to_unixtime(zoned) AS bigint) AS epoch
                FROM (SELECT i AS id, TIMESTAMP '2017-12-10 23:59:59.999600 America/Sao_Paulo' + INTERVAL '5' MINUTE * (i - i % 3 + (i + 1) % 3) AS zoned FROM TABLE(sequence(0, 26000)) s(i))""");
    }

    @Test
    void testChoices()
    {
        assertComputed(
                "mixed",
                "coalesce(n, 0)",
                "coalesce(t, u, 'none')",
                "coalesce(d, n)",
                "coalesce(price, n)",
                "nullif(n, 3)",
                "nullif(d, 0e0)",
                "nullif(u, lower(t))",
                "nullif(n + 1, n * 2)",
                "greatest(n, 0, id % 9)",
                "least(t, u)",
                "try(id / 3)",
                "CAST(n > 0 AS bigint) * id");
    }

    @Test
    void testNumbers()
    {
        assertComputed("mixed", "abs(n)", "abs(price)", "abs(d)", "mod(n, 7)", "mod(d, 2e0)", "floor(n / 10.0) * 10.0", "ceil(price * n)", "round(price * (1 - price), 1)", "pow(n, 2)", "price % 0.75");
        assertComputed("mixed", "width_bucket(n, ARRAY[-1, 0, 2.5e0])");
    }

    @Test
    void testText()
    {
        assertComputed(
                "mixed",
                "upper(t)",
                "trim(t)",
                "trim(BOTH 'x ' FROM t)",
                "ltrim(t, 'x')",
                "length(t)",
                "substr(t, 2, 3)",
                "substring(t FROM -2)",
                "t || '-' || u",
                "replace(t, 'x')",
                "split_part(t, '/', 1)",
                "split_part(t, '/', 2)",
                "split_part(t || '///', '//', 3)",
                "split_part(t || 'éé', 'é', 3)",
                "split_part(t, 'x', 9223372036854775807)",
                "position('a' IN t)",
                "starts_with(t, 'x')",
                "regexp_like(t, '\\d')",
                "regexp_extract(t, '(\\w+)/', 1)",
                "regexp_replace(t, '[aeiou]+', '<$0>')",
                "regexp_count(t, 'x')",
                "regexp_position(t, 'a')",
                "url_extract_host(t)",
                "url_extract_path(t)",
                "url_extract_port(t)",
                "url_extract_protocol(t)",
                "url_extract_query(t)",
                "url_extract_fragment(t)",
                "url_extract_parameter(t, 'b')",
                "json_extract_scalar(t, '$.a.b')",
                "json_extract_scalar(j, '$.a')");
    }

    @Test
    void testCasts()
    {
        assertComputed("mixed", "try_cast(t AS integer)", "try_cast(t AS date)", "try_cast(d AS tinyint)", "try_cast(n * 10 AS tinyint)", "try_cast(n AS smallint)", "CAST(n AS varchar)", "CAST(day AS varchar)", "CAST(d AS varchar)");
    }

    @Test
    void testDates()
    {
        assertComputed("mixed", "day + INTERVAL '1' DAY", "day - INTERVAL '1' MONTH", "date_add('week', n, day)", "date_diff('month', day, DATE '2024-02-29')", "date_format(day, '%b %Y')", "to_unixtime(day)");
    }

    @Test
    void testBucketsOfOrderedTimes()
    {
        for (String time : List.of("zoned", "narrow", "plain")) {
            assertComputed("ordered", Stream.of(
                            "date_trunc('day', T)",
                            "date_trunc('day', CAST(T AS timestamp))",
                            "date(T)",
                            "day_of_week(T)",
                            "month(T)",
                            "year_of_week(T)",
                            "from_unixtime(floor(to_unixtime(T) / 86400) * 86400)",
                            "date_add('day', -1, date_trunc('week', date_add('day', 1, T AT TIME ZONE 'America/New_York')))",
                            "date_trunc('week', T + INTERVAL '1' DAY) - INTERVAL '1' DAY",
                            "date_trunc('day', T + INTERVAL '1' MONTH)",
                            "date_trunc('day', from_unixtime(epoch, 'Asia/Kathmandu'))",
                            "date_format(T, '%Y')",
                            "date_format(T, '%Y-%m')",
                            "date_format(T, '%W %v')",
                            "format_datetime(T, 'MMMM')",
                            "format_datetime(T, 'xxxx-ww')")
                    .map(expression -> expression.replaceAll("\\bT\\b", time))
                    .toArray(String[]::new));
        }
    }

    /// Each letter that the engine knows is shown alone, so one that is taken for too coarse a unit gives other text.
    @Test
    void testEveryLetterOfAPattern()
    {
        computeActual("CREATE TABLE instants AS SELECT 1 id, ts FROM UNNEST(ARRAY[TIMESTAMP '2021-03-17 14:35:46.7896 Asia/Tokyo', TIMESTAMP '2020-12-31 23:59:59.9996 Asia/Tokyo', TIMESTAMP '2021-01-02 13:00:00.0000 UTC']) u(ts)");
        String table = "instants";
        for (Session session : List.of(getSession(), Session.builder(getSession()).setLocale(Locale.GERMAN).build())) {
            assertAgree(session, "SELECT %s FROM %s".formatted("abcdeHhIijklMmpvxWYy".chars().mapToObj("date_format(ts, '%%%c')"::formatted).collect(joining(", ")), table));
            assertAgree(session, "SELECT %s FROM %s".formatted("GCYxweEyDMdaKhHk".chars().mapToObj("format_datetime(ts, '%c')"::formatted).collect(joining(", ")), table));
        }
        assertComputed("instants", "date_format(ts, '%f')", "date_format(ts, '%r')", "date_format(ts, '%T')", "date_format(ts, '%s')", "format_datetime(ts, 'ss')", "format_datetime(ts, 'mm')", "format_datetime(ts, 'S ZZZ')");
    }

    @Test
    void testBranchThatNoRowTakesNeverFails()
    {
        for (String failing : List.of("split_part(t, '/', 0)", "regexp_extract(t, 'a', 3)", "date_format(day, '%U')", "CAST(CAST(t AS integer) AS varchar)", "CAST(width_bucket(d, 0, 1, 2) AS varchar)", "CAST(id / n AS varchar)")) {
            assertThat(query("SELECT count(IF(id < 0, %s)) FROM mixed".formatted(failing))).matches("VALUES BIGINT '0'");
            String sql = "SELECT count(%s) FROM mixed".formatted(failing);
            Throwable expected = catchThrowable(() -> computeActual(withoutPushdown(getSession()), sql));
            assertThatThrownBy(() -> computeActual(sql)).hasSameClassAs(expected).hasMessage(expected.getMessage());
        }
    }

    /// The engine turns the comparison into a range of a named operand, and offers that range without the operand.
    @Test
    void testPartThatReadsANamedOperand()
    {
        computeActual("CREATE TABLE stays AS SELECT CAST(ROW(TIMESTAMP '2026-01-01 12:00:00' + i * INTERVAL '1' DAY) AS row(began timestamp(6))) AS stay FROM TABLE(sequence(0, 4)) s(i)");
        String sql = "SELECT year(stay.began), count_if(CAST(stay.began AS date) IS DISTINCT FROM DATE '2026-01-02') FROM stays GROUP BY 1";
        assertThat(query(sql)).matches("VALUES (BIGINT '2026', BIGINT '4')");
    }

    @Test
    void testCastThatRoundsUpToAMillisecondFailsAsInTheEngine()
    {
        computeActual("CREATE TABLE picos AS SELECT * FROM (VALUES TIMESTAMP '2026-01-01 00:00:00', TIMESTAMP '2026-01-01 00:00:00.999999999999') t(ts)");
        String sql = "SELECT count(DISTINCT CAST(ts AS timestamp(9) with time zone)) FROM picos";
        Throwable expected = catchThrowable(() -> computeActual(withoutPushdown(getSession()), sql));
        assertThatThrownBy(() -> computeActual(sql)).hasMessage(expected.getMessage());
    }

    @Test
    void testLongTextIsLeftToTheEngineToRefuse()
    {
        computeActual("CREATE TABLE pages AS SELECT rpad('a', 600000, 'b') AS body");
        assertQueryFails("SELECT max(length(body || body)) FROM pages", "Concatenated string is too large");
    }

    /// The text is short on average, and over a megabyte in all.
    @Test
    void testOneLongTextIsLeftToTheEngineToRefuse()
    {
        computeActual("CREATE TABLE notes AS SELECT i AS id, rpad('', 100, 'a') AS body, CAST(ROW('b') AS row(body varchar)) AS nested FROM TABLE(sequence(1, 20000)) s(i)");
        List<String> calls = List.of("body || body", "upper(body) || coalesce(body, '')", "nested.body || nested.body");
        assertComputed("notes", calls.toArray(String[]::new));

        computeActual("INSERT INTO notes VALUES (0, rpad('', 600000, 'a'), ROW(rpad('', 600000, 'b')))");
        for (String call : calls) {
            assertQueryFails("SELECT max(length(%s)) FROM notes".formatted(call), "Concatenated string is too large");
            assertThat(query("SELECT count(IF(id > 0, %s)) FROM notes".formatted(call))).matches("VALUES BIGINT '20000'");
        }
        assertComputed("notes", "body || '.'");
        assertQueryFails("SELECT max(length(replace(body, 'a', 'aa') || '.')) FROM notes", "Concatenated string is too large");
    }

    @Test
    void testValuesThatHardlyRepeatAreNotInterpreted()
    {
        assertThat((String) computeScalar("EXPLAIN SELECT max(CAST(id AS varchar)) FROM ordered")).contains("Aggregate[");
        assertThat((String) computeScalar("EXPLAIN SELECT max(CAST(id % 100 AS varchar)) FROM ordered")).doesNotContain("Aggregate[");
    }

    private void assertComputed(String table, String... expressions)
    {
        String sql = "SELECT id, %s FROM %s".formatted(String.join(", ", expressions), table);
        assertAgree(Session.builder(getSession()).setTimeZoneKey(getTimeZoneKey("America/Sao_Paulo")).build(), sql);
    }

    private void assertAgree(Session session, String sql)
    {
        assertThat((String) computeActual(session, "EXPLAIN " + sql).getOnlyValue()).as(sql).doesNotContain("Project[");
        Multiset<MaterializedRow> actual = HashMultiset.create(computeActual(session, sql).getMaterializedRows());
        Multiset<MaterializedRow> expected = HashMultiset.create(computeActual(withoutPushdown(session), sql).getMaterializedRows());
        assertThat(actual.size()).isEqualTo(expected.size());
        assertThat(Multisets.difference(actual, expected).stream().limit(3)).as("rows that the engine does not give for %s", sql).isEmpty();
    }

    private static Session withoutPushdown(Session session)
    {
        return Session.builder(session).setSystemProperty("allow_pushdown_into_connectors", "false").build();
    }
}
