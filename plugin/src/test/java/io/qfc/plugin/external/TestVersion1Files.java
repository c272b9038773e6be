package io.qfc.plugin.external;

import com.google.common.collect.ImmutableMultiset;
import com.google.common.collect.Lists;
import io.qfc.format.qfc1.DamagedFile;
import io.qfc.format.qfc1.Qfc1Sample;
import io.qfc.plugin.AbstractQfcTest;
import io.qfc.plugin.CatalogSetup;
import io.trino.spi.ErrorCodeSupplier;
import io.trino.testing.MaterializedResult;
import io.trino.testing.MaterializedRow;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;

import static com.google.common.io.MoreFiles.deleteRecursively;
import static com.google.common.io.RecursiveDeleteOption.ALLOW_INSECURE;
import static io.qfc.plugin.error.QfcErrorCode.QFC_CORRUPT_FILE;
import static io.qfc.plugin.error.QfcErrorCode.QFC_LIMIT_EXCEEDED;
import static io.qfc.plugin.error.QfcErrorCode.QFC_UNSUPPORTED_FORMAT;
import static io.trino.spi.StandardErrorCode.DUPLICATE_COLUMN_NAME;
import static io.trino.spi.StandardErrorCode.NOT_SUPPORTED;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

final class TestVersion1Files
        extends AbstractQfcTest
{
    private static final Path GOLDEN = Qfc1Sample.golden("encodings").path();

    private Path damagedFiles;

    @Override
    protected int nodeCount()
    {
        return 2;
    }

    @Override
    protected void configure(CatalogSetup catalogs)
            throws IOException
    {
        damagedFiles = Files.createTempDirectory("damaged");
        closeAfterClass(() -> deleteRecursively(damagedFiles, ALLOW_INSECURE));
        String locations = GOLDEN.getParent() + "," + damagedFiles + "," + Qfc1Sample.shared();
        catalogs.addCatalogProperty("qfc.external-locations", locations);
    }

    @TestFactory
    Stream<DynamicTest> testSamples()
    {
        return Qfc1Sample.all().stream().map(sample -> dynamicTest(sample.toString(), () -> {
            List<String> names = sample.schema().fields().stream().map(field -> field.name().toLowerCase(Locale.ROOT)).toList();
            if (Set.copyOf(names).size() < names.size()) {
                assertThat(query("SELECT * FROM " + readFiles(sample.path()))).failure()
                        .hasErrorCode(DUPLICATE_COLUMN_NAME)
                        .hasMessageContainingAll(sample.toString(), "'Value' and 'value'");
                return;
            }
            String table = "sample_" + sample.toString().replace(".qfc", "");
            assertUpdate("CALL system.import_files('tpch', '%s', '%s')".formatted(table, sample.path()));
            for (String relation : List.of(readFiles(sample.path()), table)) {
                MaterializedResult result = computeActual("SELECT * FROM " + relation);
                assertThat(result.getColumnNames()).isEqualTo(names);
                assertThat(ImmutableMultiset.copyOf(Lists.transform(result.getMaterializedRows(), MaterializedRow::getFields))).isEqualTo(ImmutableMultiset.copyOf(sample.rows()));
            }
        }));
    }

    @TestFactory
    List<DynamicTest> testCorruptFiles()
            throws IOException
    {
        List<DynamicTest> tests = new ArrayList<>();
        for (DamagedFile damaged : DamagedFile.version1()) {
            Path file = damaged.saveIn(damagedFiles);
            tests.add(dynamicTest(damaged.name(), () -> assertRefused(file, damaged.cause())));
        }
        for (Path file : Qfc1Sample.sharedCorruptFiles()) {
            tests.add(dynamicTest(file.getFileName().toString(), () -> assertRefused(file, "")));
        }
        return tests;
    }

    private void assertRefused(Path file, String cause)
    {
        // Nothing tells a damaged version from one that a later release wrote
        ErrorCodeSupplier[] codes = cause.startsWith("unknown format version")
                ? new ErrorCodeSupplier[] {QFC_UNSUPPORTED_FORMAT}
                : new ErrorCodeSupplier[] {QFC_CORRUPT_FILE, QFC_LIMIT_EXCEEDED};
        for (String sql : List.of("SELECT * FROM " + readFiles(file), "CALL system.import_files('tpch', 'corrupt', '%s')".formatted(file))) {
            assertThat(query(sql)).failure().hasErrorCode(codes).hasMessageContainingAll(file.getFileName().toString(), cause);
        }
        assertThat(getQueryRunner().tableExists(getSession(), "corrupt")).isFalse();
    }

    @Test
    void testPushedFiltersMindNanAndZeros()
    {
        for (Qfc1Sample sample : Qfc1Sample.all()) {
            if (sample.toString().equals("extremes.qfc") || sample.toString().equals("float_specials_plain.qfc")) {
                String column = sample.schema().field(1).name();
                for (String condition : List.of("> 2", "< 0", ">= 0", "<= -0e0", "= 0", "<> 1.5", "> 1e308", "IS NULL", "IS NOT DISTINCT FROM nan()")) {
                    // A condition that is only selected is not pushed
                    String test = column + " " + condition;
                    List<Object> expected = computeActual("SELECT id, %s FROM %s".formatted(test, readFiles(sample.path()))).getMaterializedRows().stream()
                            .filter(row -> Objects.equals(row.getField(1), true))
                            .map(row -> row.getField(0))
                            .toList();
                    assertThat(computeActual("SELECT id FROM %s WHERE %s".formatted(readFiles(sample.path()), test)).getOnlyColumn()).as(test).containsExactlyInAnyOrderElementsOf(expected);
                }
            }
        }
    }

    @Test
    void testAggregatesAndOrderingsMatchTheEngine()
    {
        String files = readFiles(Qfc1Sample.golden("extremes").path());
        // Nothing is pushed past a filter that is not deterministic
        String plain = "(SELECT * FROM %s WHERE random() >= 0)".formatted(files);
        for (String sql : List.of(
                "SELECT count(*), count(f), min(f), max(f), min(s), max(s), sum(id), count(\"not null\") FROM %s",
                "SELECT s, count(*), max(f) FROM %s GROUP BY s",
                "SELECT id FROM %s ORDER BY f DESC NULLS LAST, id LIMIT 4",
                "SELECT id FROM %s ORDER BY s NULLS FIRST, id LIMIT 5")) {
            assertThat(computeActual(sql.formatted(files)).getMaterializedRows()).as(sql).containsExactlyInAnyOrderElementsOf(computeActual(sql.formatted(plain)).getMaterializedRows());
        }
    }

    @Test
    void testReadFilesHasTheTablesPushdown()
    {
        String sql = "SELECT name FROM %s WHERE day = 7".formatted(readFiles(GOLDEN));
        assertThat((String) computeScalar("EXPLAIN " + sql)).contains("TableScan[table = qfc:system.read_files WHERE day").doesNotContain("Filter");
        assertThat(computeActual(sql).getRowCount()).isEqualTo(10);
        assertThat((String) computeScalar("EXPLAIN ANALYZE VERBOSE " + sql)).containsPattern("splitsSkipped.*total=2");
    }

    @Test
    void testDistinctCountsAreUpperBounds()
    {
        assertUpdate("CALL system.import_files('tpch', 'bounded', '%s')".formatted(GOLDEN));
        for (String relation : List.of(readFiles(GOLDEN), "bounded")) {
            // Three colours, in each of three row groups
            MaterializedRow colour = computeActual("SHOW STATS FOR (SELECT colour FROM %s)".formatted(relation)).getMaterializedRows().getFirst();
            assertThat(colour.getField(2)).isEqualTo(9.0);
        }
    }

    @Test
    void testNotNullFlagIsNotTrusted()
    {
        assertThat(computeScalar("SELECT id FROM %s WHERE \"not null\" IS NULL".formatted(readFiles(Qfc1Sample.golden("extremes").path())))).isEqualTo(3L);
    }

    @Test
    void testTableWritesTheBytesOfQueryforge()
            throws IOException
    {
        assertUpdate(
                """
                CREATE TABLE rewritten (id bigint NOT NULL, flag boolean, price double, name varchar, colour varchar(4), size bigint, day bigint, stage varchar, nothing double)
                WITH (format_version = 1, row_group_rows = 70)""");
        // The rows of one array reach one writer in order
        assertUpdate(
                "INSERT INTO rewritten SELECT r.* FROM UNNEST((SELECT array_agg(ROW(id, flag, price, name, colour, size, day, stage, nothing) ORDER BY id) FROM %s)) r".formatted(readFiles(GOLDEN)),
                150);
        assertThat(Path.of((String) computeScalar("SELECT DISTINCT \"$path\" FROM rewritten"))).hasSameBinaryContentAs(GOLDEN);
        assertThat(query("SELECT id FROM rewritten WHERE colour = 'grün'")).matches("SELECT id FROM %s WHERE colour = 'grün'".formatted(readFiles(GOLDEN)));
    }

    @Test
    void testVersion1TableChanges()
    {
        assertUpdate("CREATE TABLE nations WITH (format_version = 1, row_group_rows = 10) AS SELECT * FROM tpch.tiny.nation", 25);
        assertUpdate("DELETE FROM nations WHERE regionkey = 1", 5);
        assertUpdate("ALTER TABLE nations ADD COLUMN score double");
        assertUpdate("UPDATE nations SET score = 0.5 WHERE name = 'PERU' OR name = 'KENYA'", 1);
        assertUpdate("ALTER TABLE nations SET PROPERTIES format_version = 2");
        assertUpdate("INSERT INTO nations (nationkey) VALUES 25", 1);
        assertQuery("SELECT count(*), sum(score), max(nationkey) FROM nations", "VALUES (21, 0.5, 25)");
    }

    @Test
    void testTypesThatVersion1Lacks()
    {
        assertUpdate("CREATE TABLE plain (id bigint) WITH (format_version = 1)");
        assertUpdate("CREATE TABLE dated (c date)");
        for (String sql : List.of(
                "CREATE TABLE refused (id bigint, c date) WITH (format_version = 1)",
                "CREATE TABLE refused (c integer) WITH (format_version = 1)",
                "CREATE TABLE refused WITH (format_version = 1) AS SELECT ARRAY[1] AS c",
                "ALTER TABLE plain ADD COLUMN c decimal(10, 2)",
                "ALTER TABLE dated SET PROPERTIES format_version = 1")) {
            assertThat(query(sql)).failure().hasErrorCode(NOT_SUPPORTED).hasMessageContaining("format_version 1 cannot hold column 'c'");
        }
    }

    private static String readFiles(Path location)
    {
        return "TABLE(system.read_files(location => '%s'))".formatted(location);
    }
}
