package io.qfc.plugin;

import com.google.common.collect.Ordering;
import io.trino.jdbc.TrinoResultSet;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.Stream;

import static org.assertj.core.api.Assertions.assertThat;

/// Replays, through the JDBC driver, what Superset 4.1 sends for the dashboard of the manual. The answers must be those of the
/// engine alone, and `recent_scans` must show that the work was pushed, or why it was not. Where a limit could cut
/// through a tie, a sort key has been added.
final class TestSupersetDashboard
        extends AbstractQfcTest
{
    private static final String TIME_RANGE = "date >= TIMESTAMP '2001-01-01 00:00:00.000000' AND date < TIMESTAMP '2001-07-01 00:00:00.000000'";
    private static final String DEPARTURES = "(SELECT f.*, a.state, a.city FROM air.flights f JOIN air.airports a ON f.origin = a.iata) AS virtual_table";

    @BeforeAll
    void createTables()
    {
        computeActual("CREATE SCHEMA air");
        computeActual(
                """
                CREATE TABLE air.flights AS
                SELECT TIMESTAMP '2000-12-30 00:00:00.000000' + n * INTERVAL '13' MINUTE AS date, n * 7 % 90 - 20 AS delay, n * 11 % 2000 AS distance,
                    CAST(format('A%02d', CAST(sqrt(n * 2) AS bigint)) AS varchar) AS origin, CAST(format('A%02d', n % 17) AS varchar) AS destination
                FROM TABLE(sequence(0, 20999)) t(n)""");
        computeActual(
                """
                CREATE TABLE air.airports AS
                SELECT CAST(format('A%02d', n) AS varchar) AS iata, format('City %s', n) AS city, ARRAY['CA', 'TX', 'WA'][1 + n % 3] AS state FROM TABLE(sequence(0, 299)) t(n)""");
    }

    @Test
    void testTotalAndFilterValues()
            throws SQLException
    {
        assertThat(replay("SELECT COUNT(*) AS count FROM air.flights WHERE %s LIMIT 50000".formatted(TIME_RANGE))).contains("aggregation count(*): taken");
        assertThat(replay("SELECT origin AS origin FROM air.flights GROUP BY origin ORDER BY origin ASC LIMIT 1000")).contains("aggregation GROUP BY origin: taken");
    }

    @Test
    void testTimeGrains()
            throws SQLException
    {
        List<String> grains = new ArrayList<>(Stream.of("second", "minute", "hour", "day", "week", "month", "quarter", "year").map("date_trunc('%s', CAST(date AS TIMESTAMP))"::formatted).toList());
        grains.add("date_trunc('week', CAST(date AS TIMESTAMP) + interval '1' day) - interval '1' day");
        grains.add("date_trunc('week', CAST(date AS TIMESTAMP) + interval '1' day) + interval '5' day");
        grains.add("date_trunc('week', CAST(date AS TIMESTAMP)) + interval '6' day");
        for (String grain : grains) {
            String sql = "SELECT %1$s AS date, AVG(delay) AS minutes FROM air.flights WHERE %2$s AND distance > 1500 GROUP BY %1$s ORDER BY minutes DESC LIMIT 10000";
            assertThat(replay(sql.formatted(grain, TIME_RANGE))).as(grain).containsPattern("aggregation avg\\(delay\\) GROUP BY .*: taken");
        }
    }

    @Test
    void testJoinedDataset()
            throws SQLException
    {
        String cities = "SELECT city AS city, COUNT(*) AS count, count(DISTINCT destination) AS destinations, max(delay) AS \"worst delay\" FROM %s WHERE %s GROUP BY city ORDER BY count DESC, city LIMIT 10";
        assertThat(replay(cities.formatted(DEPARTURES, TIME_RANGE))).contains("join air.airports: taken", "max(delay) GROUP BY airports.city: taken");

        String states =
                """
                SELECT date_trunc('month', CAST(date AS TIMESTAMP)) AS date, state AS state, COUNT(*) AS count FROM %s
                WHERE %s AND delay > 15 AND state IN ('CA', 'TX', 'IL', 'FL', 'NY')
                GROUP BY date_trunc('month', CAST(date AS TIMESTAMP)), state ORDER BY count DESC LIMIT 10000""";
        assertThat(replay(states.formatted(DEPARTURES, TIME_RANGE))).contains("join air.airports: taken", "CAST(date AS timestamp(3))): taken", "Compute the expression in a subquery");
    }

    /// The way around that the manual gives for the chart above.
    @Test
    void testTimeGrainBelowJoin()
            throws SQLException
    {
        String sql =
                """
                SELECT month AS month, state AS state, COUNT(*) AS count
                FROM (SELECT f.*, a.state FROM (SELECT *, date_trunc('month', date) AS month FROM air.flights) f JOIN air.airports a ON f.origin = a.iata) AS virtual_table
                WHERE %s AND delay > 15 GROUP BY month, state ORDER BY count DESC LIMIT 10000""";
        assertThat(replay(sql.formatted(TIME_RANGE))).containsPattern("aggregation count\\(\\*\\) GROUP BY .*state.*: taken");
    }

    @Test
    void testSeriesLimit()
            throws SQLException
    {
        String sql =
                """
                SELECT date_trunc('week', CAST(date AS TIMESTAMP) + interval '1' day) - interval '1' day AS date, origin AS origin, COUNT(*) AS count
                FROM air.flights JOIN (
                    SELECT origin AS origin__, COUNT(*) AS mme_inner__ FROM air.flights WHERE %1$s GROUP BY origin ORDER BY mme_inner__ DESC, origin LIMIT 5) AS series_limit ON origin = origin__
                WHERE %1$s
                GROUP BY date_trunc('week', CAST(date AS TIMESTAMP) + interval '1' day) - interval '1' day, origin ORDER BY count DESC LIMIT 10000""";
        assertThat(replay(sql.formatted(TIME_RANGE))).contains("aggregation count(*) GROUP BY origin: taken", "Trino joins its rows");
    }

    /// Checks the query's answer, and returns its rows of `recent_scans` as text.
    private String replay(String sql)
            throws SQLException
    {
        String url = "jdbc:trino://%s/qfc".formatted(getDistributedQueryRunner().getCoordinator().getBaseUrl().getAuthority());
        try (Connection connection = DriverManager.getConnection(url, "superset", null); Statement statement = connection.createStatement()) {
            ResultSet pushed = statement.executeQuery(sql);
            String queryId = pushed.unwrap(TrinoResultSet.class).getQueryId();
            List<String> answer = rows(pushed);
            List<String> offers = rows(statement.executeQuery("SELECT offer || ': ' || IF(taken, 'taken', reason), advice FROM system.recent_scans WHERE query_id = '%s'".formatted(queryId)));

            statement.execute("SET SESSION allow_pushdown_into_connectors = false");
            assertThat(Ordering.natural().sortedCopy(answer)).as(sql).isNotEmpty().isEqualTo(Ordering.natural().sortedCopy(rows(statement.executeQuery(sql))));
            return String.join("\n", offers);
        }
    }

    private static List<String> rows(ResultSet result)
            throws SQLException
    {
        List<String> rows = new ArrayList<>();
        while (result.next()) {
            StringJoiner row = new StringJoiner(" | ");
            for (int column = 1; column <= result.getMetaData().getColumnCount(); column++) {
                row.add(result.getString(column));
            }
            rows.add(row.toString());
        }
        return rows;
    }
}
