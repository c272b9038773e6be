package io.qfc.plugin.metadata.view;

import io.qfc.metastore.table.Operation;
import io.qfc.metastore.table.Table;
import io.qfc.plugin.AbstractQfcTest;
import io.qfc.plugin.QfcQueryRunner;
import io.qfc.plugin.metadata.view.RefreshRecord.SourceTable;
import io.trino.Session;
import io.trino.server.testing.TestingTrinoServer;
import io.trino.spi.type.TimeZoneKey;
import org.junit.jupiter.api.Test;

import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

import static org.assertj.core.api.Assertions.assertThat;

/// A materialized view is fresh only if its query, run in the session that asks, would give the stored rows.
final class TestFreshness
        extends AbstractQfcTest
{
    private static final String NO_GRACE = "GRACE PERIOD INTERVAL '0' SECOND";

    @Test
    void testViewOverStaleViews()
    {
        assertUpdate("CREATE TABLE nested AS SELECT 1 a", 1);
        createAndRefresh("low", NO_GRACE, "SELECT a FROM nested");
        createAndRefresh("middle", NO_GRACE, "SELECT a FROM low");
        createAndRefresh("high", NO_GRACE, "SELECT count(*) n FROM middle");
        assertFreshness("high", "FRESH");

        assertUpdate("INSERT INTO nested VALUES 2", 1);
        assertFreshness("high", "STALE");
        assertThat(computeScalar("TABLE high")).isEqualTo(2L);
        assertUpdate("REFRESH MATERIALIZED VIEW high", 1);
        assertFreshness("high", "FRESH");
        assertThat(computeScalar("TABLE \"high$materialized_view_storage\"")).isEqualTo(2L);

        assertUpdate("INSERT INTO nested VALUES 3", 1);
        assertThat(computeScalar("TABLE high")).isEqualTo(3L);
    }

    @Test
    void testViewOverViewWithinItsGracePeriod()
    {
        assertUpdate("CREATE TABLE lagging AS SELECT 1 a", 1);
        createAndRefresh("tolerant", "GRACE PERIOD INTERVAL '1' HOUR", "SELECT a FROM lagging");
        createAndRefresh("strict", NO_GRACE, "SELECT count(*) n FROM tolerant");
        assertUpdate("INSERT INTO lagging VALUES 2", 1);

        assertFreshness("strict", "FRESH");
        assertThat(query("TABLE strict")).matches("SELECT count(*) FROM tolerant").matches("VALUES BIGINT '1'");

        Session later = Session.builder(getSession()).setSystemProperty(TestingTrinoServer.SESSION_START_TIME_PROPERTY, Instant.now().plusSeconds(7200).toString()).build();
        assertThat(computeScalar(later, "TABLE strict")).isEqualTo(2L);
    }

    @Test
    void testRowsOfTwoZonesAreNeverMixed()
    {
        Session utc = inZone("UTC");
        Session tokyo = inZone("Asia/Tokyo");
        assertUpdate("CREATE TABLE moments AS SELECT TIMESTAMP '1970-01-02 00:00:00' ts", 1);
        assertUpdate("CREATE MATERIALIZED VIEW epochs %s AS SELECT CAST(to_unixtime(ts) AS integer) s FROM moments".formatted(NO_GRACE));
        assertUpdate(utc, "REFRESH MATERIALIZED VIEW epochs", 1);
        assertUpdate("INSERT INTO moments VALUES TIMESTAMP '1970-01-03 00:00:00'", 1);

        assertUpdate(tokyo, "REFRESH MATERIALIZED VIEW epochs", 2);
        assertThat(freshness(tokyo, "epochs")).isEqualTo("FRESH");
        assertThat(query(tokyo, "TABLE epochs")).matches("VALUES 54000, 140400");
        assertThat(freshness(utc, "epochs")).isEqualTo("UNKNOWN");
        assertThat(query(utc, "TABLE epochs")).matches("VALUES 86400, 172800");

        // In the same zone only the new row is read
        assertUpdate("INSERT INTO moments VALUES TIMESTAMP '1970-01-04 00:00:00'", 1);
        assertUpdate(tokyo, "REFRESH MATERIALIZED VIEW epochs", 1);
        assertThat(query(tokyo, "TABLE epochs")).matches("VALUES 54000, 140400, 226800");
    }

    @Test
    void testRowsOfTwoLanguagesAreNeverMixed()
    {
        Session german = Session.builder(getSession()).setLocale(Locale.GERMAN).build();
        assertUpdate("CREATE TABLE dated AS SELECT TIMESTAMP '2001-03-01 00:00:00' ts", 1);
        createAndRefresh("months", NO_GRACE, "SELECT date_format(ts, '%M') m FROM dated");
        assertThat(freshness(german, "months")).isEqualTo("UNKNOWN");
        assertUpdate("INSERT INTO dated VALUES TIMESTAMP '2001-05-01 00:00:00'", 1);
        assertUpdate(german, "REFRESH MATERIALIZED VIEW months", 2);
        assertThat(computeActual(german, "TABLE months").getOnlyColumnAsSet()).containsExactlyInAnyOrder("März", "Mai");
    }

    @Test
    void testViewThatIgnoresTheZoneIsFreshInEveryZone()
    {
        assertUpdate("CREATE TABLE visits AS SELECT 'pt' country, DATE '2001-01-01' d, TIMESTAMP '2001-01-01 00:00:00 UTC' seen", 1);
        createAndRefresh("daily", NO_GRACE + " WHEN STALE FAIL", "SELECT country, d, count(*) n FROM visits GROUP BY 1, 2");
        assertThat(freshness(inZone("Asia/Tokyo"), "daily")).isEqualTo("FRESH");
        createAndRefresh("compared", NO_GRACE, "SELECT country FROM visits WHERE seen > d");
        assertThat(freshness(inZone("Asia/Tokyo"), "compared")).isEqualTo("UNKNOWN");
    }

    @Test
    void testPinnedSnapshot()
    {
        assertUpdate("CREATE TABLE versioned AS SELECT 1 a", 1);
        createAndRefresh("pinned", NO_GRACE + " WHEN STALE FAIL", "SELECT a FROM versioned FOR VERSION AS OF 1");
        createAndRefresh("added", NO_GRACE, "SELECT a FROM versioned EXCEPT SELECT a FROM versioned FOR VERSION AS OF 1");

        assertUpdate("INSERT INTO versioned VALUES 2", 1);
        assertFreshness("pinned", "FRESH");
        assertThat(query("TABLE pinned")).matches("VALUES 1");
        assertFreshness("added", "STALE");
        assertUpdate("REFRESH MATERIALIZED VIEW added", 1);
        assertFreshness("added", "FRESH");

        assertUpdate("DROP TABLE versioned");
        assertUpdate("CREATE TABLE versioned AS SELECT 7 a", 1);
        assertFreshness("pinned", "STALE");
    }

    @Test
    void testSamplesAreNeverFresh()
    {
        assertUpdate("CREATE TABLE sampled AS SELECT 1 a", 1);
        for (String method : List.of("BERNOULLI", "SYSTEM")) {
            createAndRefresh("by_" + method, NO_GRACE, "SELECT a FROM sampled TABLESAMPLE %s (50)".formatted(method));
            assertFreshness("by_" + method.toLowerCase(Locale.ENGLISH), "UNKNOWN");
        }
    }

    @Test
    void testPathsChangeWithOptimize()
    {
        assertUpdate("CREATE TABLE moved AS SELECT 1 a", 1);
        assertUpdate("INSERT INTO moved VALUES 2", 1);
        createAndRefresh("paths", NO_GRACE, "SELECT \"$path\" p FROM moved");
        assertFreshness("paths", "FRESH");

        computeActual("ALTER TABLE moved EXECUTE optimize");
        assertFreshness("paths", "STALE");
        assertUpdate("REFRESH MATERIALIZED VIEW paths", 2);
        assertFreshness("paths", "FRESH");
        assertThat(query("TABLE paths")).matches("SELECT \"$path\" FROM moved");
    }

    @Test
    void testRecordOfOlderServerClaimsOnlyWhatItProves()
    {
        assertUpdate("CREATE TABLE inherited AS SELECT 1 a, TIMESTAMP '2001-01-01 00:00:00' ts", 1);
        assertFreshnessOfOlderRecord("old_plain", "SELECT a, ts FROM inherited", "FRESH");
        assertFreshnessOfOlderRecord("old_zoned", "SELECT to_unixtime(ts) s FROM inherited", "UNKNOWN");
        assertFreshnessOfOlderRecord("old_sample", "SELECT a FROM inherited TABLESAMPLE BERNOULLI (50)", "UNKNOWN");
        assertFreshnessOfOlderRecord("old_paths", "SELECT \"$path\" p FROM inherited", "STALE");

        // Its rows may be of several zones, so none is kept
        assertUpdate("INSERT INTO inherited (a) VALUES 2", 1);
        assertUpdate("REFRESH MATERIALIZED VIEW old_zoned", 2);
        assertFreshness("old_zoned", "FRESH");
    }

    private void assertFreshnessOfOlderRecord(String view, String sql, String expected)
    {
        createAndRefresh(view, NO_GRACE, sql);
        Table storage = QfcQueryRunner.table(getQueryRunner(), view);
        RefreshRecord record = RefreshRecord.of(storage.snapshot()).orElseThrow();
        List<SourceTable> tables = record.tables().stream()
                .map(table -> new SourceTable(
                        table.schema(),
                        table.name(),
                        table.tableId(),
                        table.version(),
                        table.dataVersion(),
                        table.columns(),
                        Optional.empty(),
                        Optional.empty()))
                .toList();
        String json = new RefreshRecord(record.startMillis(), true, tables, record.views(), Optional.empty(), Optional.empty()).toJson();
        assertThat(json).doesNotContain("timeZone", "locale", "pinned", "paths");
        storage.begin(storage.snapshot(), Operation.APPEND, "older server").putSummary(RefreshRecord.SUMMARY_KEY, json).commit();
        assertFreshness(view, expected);
    }

    private void createAndRefresh(String view, String options, String sql)
    {
        assertUpdate("CREATE MATERIALIZED VIEW %s %s AS %s".formatted(view, options, sql));
        computeActual("REFRESH MATERIALIZED VIEW " + view);
    }

    private void assertFreshness(String view, String expected)
    {
        assertThat(freshness(getSession(), view)).as(view).isEqualTo(expected);
    }

    private Object freshness(Session session, String view)
    {
        return computeScalar(
                session,
                "SELECT freshness FROM system.metadata.materialized_views WHERE catalog_name = 'qfc' AND schema_name = 'tpch' AND name = '%s'".formatted(view));
    }

    private Session inZone(String zone)
    {
        return Session.builder(getSession()).setTimeZoneKey(TimeZoneKey.getTimeZoneKey(zone)).build();
    }
}
