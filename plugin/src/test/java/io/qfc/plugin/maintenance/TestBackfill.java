package io.qfc.plugin.maintenance;

import io.qfc.plugin.AbstractQfcTest;
import io.qfc.plugin.CatalogSetup;
import io.qfc.plugin.QfcQueryRunner;
import io.qfc.plugin.ScanReport;
import io.trino.testing.DistributedQueryRunner;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Set;

import static io.trino.testing.assertions.Assert.assertEventually;
import static org.assertj.core.api.Assertions.assertThat;

final class TestBackfill
        extends AbstractQfcTest
{
    private static final String TOTALS = "SELECT sum(id), max(reading), count(note) FROM ";

    @TempDir
    private static Path outside;

    @Override
    protected void configure(CatalogSetup catalogs)
    {
        catalogs.addCatalogProperty("qfc.external-locations", outside.toString());
    }

    @Test
    void testAnalyzeMakesQueriesReadLess()
            throws IOException
    {
        importReadings(getDistributedQueryRunner(), "qfc", "readings");
        ScanReport before = ScanReport.of(getQueryRunner(), getSession(), TOTALS + "readings");
        assertThat(before.bytesRead()).isPositive();
        Set<Object> files = computeActual("SELECT \"$path\" FROM readings").getOnlyColumnAsSet();

        assertUpdate("ANALYZE readings", 1000);
        ScanReport after = ScanReport.of(getQueryRunner(), getSession(), TOTALS + "readings");
        assertThat(after.bytesRead()).isZero();
        assertThat(after.result().getMaterializedRows()).isEqualTo(before.result().getMaterializedRows());
        assertThat(distinctNotes("readings")).isEqualTo(10.0);
        assertThat(computeActual("SELECT \"$path\" FROM readings").getOnlyColumnAsSet()).isEqualTo(files);
    }

    @Test
    void testAnalyzeKeepsDeletionsAndFollowsTheSchema()
            throws IOException
    {
        importReadings(getDistributedQueryRunner(), "qfc", "changed");
        assertUpdate("DELETE FROM changed WHERE id < 10", 10);
        assertUpdate("ALTER TABLE changed DROP COLUMN reading");
        assertUpdate("ALTER TABLE changed ADD COLUMN spare integer");
        assertUpdate("ALTER TABLE changed ADD COLUMN reading double");
        assertUpdate("ANALYZE changed", 990);
        assertThat(query(TOTALS + "changed")).matches("VALUES (BIGINT '499455', CAST(NULL AS double), BIGINT '990')");
    }

    @Test
    void testAnalyzeForgetsFilesThatAreGone()
    {
        assertUpdate("CREATE TABLE rolling (note varchar)");
        assertUpdate("ANALYZE rolling", 0);
        assertUpdate("INSERT INTO rolling VALUES 'a', 'b', 'c'", 3);
        assertUpdate("INSERT INTO rolling VALUES 'z', 'z', 'z', 'z'", 4);
        assertUpdate("DELETE FROM rolling WHERE note < 'z'", 3);
        assertUpdate("ANALYZE rolling", 4);
        assertThat(distinctNotes("rolling")).isEqualTo(1.0);
    }

    @Test
    void testBackgroundBackfill(@TempDir Path warehouse)
            throws IOException
    {
        QfcQueryRunner.createCatalog(getQueryRunner(), "background", Map.of(
                "qfc.warehouse", warehouse.toString(),
                "qfc.external-locations", outside.toString(),
                "qfc.statistics.backfill-enabled", "true",
                "qfc.statistics.backfill-interval", "20ms"));
        assertUpdate("CREATE SCHEMA background.tpch");
        importReadings(getDistributedQueryRunner(), "background", "unattended");
        assertEventually(() -> assertThat(ScanReport.of(getQueryRunner(), getSession(), TOTALS + "background.tpch.unattended").bytesRead()).isZero());
    }

    /// Imports a version 1 file, in which a NaN hides the bounds of `reading`.
    private static void importReadings(DistributedQueryRunner runner, String catalog, String table)
            throws IOException
    {
        runner.execute(
                """
                CREATE TABLE %s_source WITH (format_version = 1) AS
                SELECT i AS id, IF(i = 0, nan(), i / 2e0) AS reading, CAST(i %% 10 AS varchar) AS note FROM UNNEST(sequence(0, 999)) u(i)""".formatted(table));
        Path file = Files.copy(Path.of((String) runner.execute("SELECT DISTINCT \"$path\" FROM %s_source".formatted(table)).getOnlyValue()), outside.resolve(table + ".qfc"));
        runner.execute("CALL %s.system.import_files('tpch', '%s', '%s')".formatted(catalog, table, file));
    }

    private @Nullable Object distinctNotes(String table)
    {
        return computeActual("SHOW STATS FOR " + table).getMaterializedRows().stream().filter(row -> "note".equals(row.getField(0))).findFirst().orElseThrow().getField(2);
    }
}
