package io.qfc.benchmark.report;

import io.qfc.benchmark.harness.Comparison;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

final class TestReport
{
    private static final Revision COMMIT = new Revision("abc123", "d1");
    private static final Revision EDITED = new Revision("abc123-modified-d2", "d2");
    private static final Revision OTHER_COMMIT = new Revision("abd456", "d3");
    private static final List<String> CATALOGS = List.of("qfc", "iceberg");
    private static final Settings FULL = new Settings(CATALOGS, "Scale 1.");
    private static final Settings SMALL = new Settings(CATALOGS, "Scale 0.1.");
    private static final List<String> ORDER = List.of("tpch", "star");

    @TempDir
    Path directory;
    private ResultStore store;

    @BeforeEach
    void createStore()
    {
        store = new ResultStore(directory.resolve("results"));
    }

    @Test
    void testSuitesOfSeparateRunsMakeOneReport()
            throws IOException
    {
        store.save(result("star", COMMIT, FULL, 9));
        store.save(result("tpch", COMMIT, FULL, 2));
        store.save(result("star", COMMIT, FULL, 3));
        assertThat(report("abc")).isEqualTo(
                """
                # Benchmark of commit abc123

                ## Settings

                Scale 1.

                | suite | finished             | seconds |
                |-------|----------------------|--------:|
                | tpch  | 2026-01-02T03:04:05Z |      60 |
                | star  | 2026-01-02T03:04:05Z |      60 |

                |             | iceberg/qfc |
                |-------------|------------:|
                | All of tpch |        2.00 |
                | All of star |        3.00 |

                ### tpch

                |   |  qfc | iceberg | iceberg/qfc |
                |---|-----:|--------:|------------:|
                | q | 10.0 |    20.0 |        2.00 |

                ### star

                |   |  qfc | iceberg | iceberg/qfc |
                |---|-----:|--------:|------------:|
                | q | 10.0 |    30.0 |        3.00 |
                """);
    }

    @Test
    void testRevisionsAreNeverMixed()
            throws IOException
    {
        store.save(result("tpch", COMMIT, FULL, 2));
        store.save(result("star", EDITED, FULL, 3));
        store.save(result("star", OTHER_COMMIT, FULL, 4));
        assertThat(report("abc123")).contains("of commit abc123", "2.00").doesNotContain("star");
        assertThat(report(EDITED.id())).contains("of uncommitted changes (d2) to commit abc123", "3.00").doesNotContain("tpch", "4.00");
        assertThat(store.contains(COMMIT, FULL, "tpch")).isTrue();
        assertThat(store.contains(COMMIT, FULL, "star")).isFalse();
        assertThat(store.contains(COMMIT, SMALL, "tpch")).isFalse();

        assertThatThrownBy(() -> report("ab")).hasMessage("ab could be any of abc123, abd456");
        assertThatThrownBy(() -> report("fff")).hasMessageEndingWith("there are some for abc123, abc123-modified-d2, abd456");
        assertThatThrownBy(() -> new Report(List.of(result("tpch", COMMIT, FULL, 2), result("star", EDITED, FULL, 2)), ORDER, Set.of()))
                .hasMessageContaining("exactly one revision");
    }

    @Test
    void testOtherSettingsGetTheirOwnSection()
            throws IOException
    {
        store.save(result("tpch", COMMIT, FULL, 2));
        store.save(result("star", COMMIT, FULL, 3));
        store.save(result("tpch", COMMIT, SMALL, 7));
        assertThat(report("abc")).containsSubsequence("## Settings 1 of 2", "Scale 1.", "2.00", "3.00", "## Settings 2 of 2", "Scale 0.1.", "7.00");
        assertThat(Files.readString(directory.resolve("chart.svg"))).containsSubsequence("2.00×", "with the result cache", "3.00×").doesNotContain("7.00×");
    }

    @Test
    void testRatioToAnotherCatalogIsNotCharted()
            throws IOException
    {
        Files.writeString(directory.resolve("chart.svg"), "of an earlier report");
        store.save(result("tpch", COMMIT, new Settings(List.of("qfc", "hive", "iceberg"), "Scale 1."), 2));
        assertThat(report("abc")).contains("iceberg/qfc").doesNotContain("hive/qfc", "All of tpch");
        assertThat(directory.resolve("chart.svg")).doesNotExist();
    }

    @Test
    void testFiguresSurviveExactly()
            throws IOException
    {
        for (double ratio : new double[] {1 / 3.0, Double.NaN, Double.POSITIVE_INFINITY}) {
            store.save(result("tpch", COMMIT, FULL, ratio));
            assertThat(store.load("abc")).containsExactly(result("tpch", COMMIT, FULL, ratio));
        }
    }

    @Test
    void testDamagedAndMisplacedFilesAreRefused()
            throws IOException
    {
        store.save(result("tpch", COMMIT, FULL, 2));
        store.save(result("star", OTHER_COMMIT, FULL, 2));
        Path file = store.directory().resolve("abc123").resolve(FULL.id()).resolve("star.json");

        Files.writeString(file.resolveSibling("star.tmp"), "{");
        assertThat(store.load("abc")).hasSize(1);

        for (String damaged : List.of("", "{", "{}", "null")) {
            Files.writeString(file, damaged);
            assertThatThrownBy(() -> report("abc")).hasMessage("%s is damaged: delete it and run the suite again", file);
        }
        Files.write(file, Files.readAllBytes(store.directory().resolve("abd456").resolve(FULL.id()).resolve("star.json")));
        assertThatThrownBy(() -> report("abc")).hasMessageStartingWith(file + " holds another suite, revision or settings");
    }

    private String report(String revision)
            throws IOException
    {
        return Files.readString(new Report(store.load(revision), ORDER, Set.of("star")).writeTo(directory));
    }

    private static SuiteResult result(String suite, Revision revision, Settings settings, double ratio)
    {
        Comparison comparison = new Comparison(suite, CATALOGS);
        comparison.add("q", 10, 10 * ratio);
        return new SuiteResult(suite, revision, settings, "2026-01-02T03:04:05Z", 60, List.of(comparison.withHeadline("q", "All of " + suite).figures()));
    }
}
