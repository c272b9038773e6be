package io.qfc.plugin;

import com.google.common.collect.Sets;
import io.trino.Session;
import io.trino.plugin.iceberg.IcebergPlugin;
import io.trino.spi.ErrorCode;
import io.trino.testing.DistributedQueryRunner;
import io.trino.testing.MaterializedRow;
import io.trino.testing.QueryFailedException;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

import static io.trino.spi.ErrorType.USER_ERROR;
import static io.trino.testing.TestingSession.testSessionBuilder;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

/// Runs each case on qfc and on its oracle, and compares the answers. `-Dcases=TEXT` keeps those whose name contains the text.
final class TestSqlCases
        extends AbstractQfcTest
{
    private static final double TOLERANCE = 1e-12;
    /// Cases that list tables name it.
    private static final String SCHEMA = "cases";

    @Override
    protected void configure(CatalogSetup catalogs)
    {
        // The cases have few rows, and their files must have rollups all the same.
        catalogs.withMemoryCatalog().addCatalogProperty("qfc.rollup.min-rows-per-group", "1");
    }

    @BeforeAll
    void createCatalogs()
            throws IOException
    {
        DistributedQueryRunner runner = getDistributedQueryRunner();
        runner.installPlugin(new IcebergPlugin());
        runner.createCatalog("iceberg", "iceberg", Map.of(
                "iceberg.catalog.type", "TESTING_FILE_METASTORE",
                "fs.local.enabled", "true",
                "local.location", Files.createDirectories(runner.getCoordinator().getBaseDataDir().resolve("iceberg")).toString(),
                "hive.metastore.catalog.dir", "local:///"));
        for (String catalog : List.of("qfc", "memory", "iceberg")) {
            assertUpdate("CREATE SCHEMA %s.%s".formatted(catalog, SCHEMA));
        }
    }

    static List<SqlCase> cases()
            throws IOException
    {
        List<SqlCase> cases = new ArrayList<>();
        try (var files = Files.newDirectoryStream(Path.of("../test-resources/cases"), "*%s*.sql".formatted(System.getProperty("cases", "")))) {
            for (Path file : files) {
                cases.add(SqlCase.read(file));
            }
        }
        cases.sort(Comparator.comparing(SqlCase::name));
        return cases;
    }

    @ParameterizedTest
    @MethodSource("cases")
    void testCase(SqlCase sqlCase)
    {
        Session qfc = session("qfc");
        Session oracle = session(sqlCase.oracle());
        boolean hasRollups = sqlCase.statements().stream().anyMatch(statement -> statement.sql().contains("rollups = "));
        Optional<String> shortcut = hasRollups ? Optional.of("rollup") : Optional.of("join").filter(sqlCase.name()::startsWith);
        Set<Object> earlierQueries = shortcut.map(this::queriesThatTook).orElse(Set.of());
        for (SqlCase.Statement statement : sqlCase.statements()) {
            String description = sqlCase + ": " + statement.sql();
            if (statement.fails()) {
                assertSameFailure(description, errorCode(qfc, statement.withProperties()), errorCode(oracle, statement.sql()));
                continue;
            }
            List<List<Object>> expected = rows(oracle, statement.sql(), statement.isOrdered());
            List<List<Object>> actual = rows(qfc, statement.withProperties(), statement.isOrdered());
            if (statement.isQuery()) {
                assertThat(actual).as(description).usingElementComparator((left, right) -> isSame(left, right) ? 0 : 1).containsExactlyElementsOf(expected);
            }
        }
        shortcut.ifPresent(offer -> assertThat(Sets.difference(queriesThatTook(offer), earlierQueries)).as("queries of %s that took a %s", sqlCase, offer).hasSizeGreaterThan(1));
    }

    private Set<Object> queriesThatTook(String offer)
    {
        return computeActual(session("qfc"), "SELECT query_id FROM qfc.system.recent_scans WHERE taken AND offer LIKE '%%%s %%'".formatted(offer)).getOnlyColumnAsSet();
    }

    private static Session session(String catalog)
    {
        return testSessionBuilder().setCatalog(catalog).setSchema(SCHEMA).build();
    }

    private static void assertSameFailure(String description, ErrorCode actual, ErrorCode expected)
    {
        if (expected.getName().startsWith("ICEBERG_")) {
            // No other connector can give one of Iceberg's own codes
            assertThat(actual.getType()).as(description).isEqualTo(USER_ERROR);
            return;
        }
        assertThat(actual).as(description).isEqualTo(expected);
    }

    private ErrorCode errorCode(Session session, String sql)
    {
        QueryFailedException failure = catchThrowableOfType(QueryFailedException.class, () -> computeActual(session, sql));
        assertThat(failure).as("failure of %s", sql).isNotNull();
        return getDistributedQueryRunner().getCoordinator().getDispatchManager().getQueryInfo(failure.getQueryId()).getErrorCode();
    }

    private List<List<Object>> rows(Session session, String sql, boolean ordered)
    {
        Stream<List<Object>> rows = computeActual(session, sql).getMaterializedRows().stream().map(MaterializedRow::getFields);
        return (ordered ? rows : rows.sorted(Comparator.comparing(TestSqlCases::sortKey))).toList();
    }

    /// Values that count as the same sort alike.
    private static String sortKey(List<Object> row)
    {
        return row.stream()
                .map(value -> switch (value) {
                    case null -> "";
                    case Double number -> "%.9e".formatted(number + 0.0);
                    case Float number -> String.valueOf(number + 0.0f);
                    case byte[] bytes -> HexFormat.of().formatHex(bytes);
                    default -> "=" + value;
                })
                .collect(joining("\0"));
    }

    private static boolean isSame(@Nullable Object left, @Nullable Object right)
    {
        if (left instanceof List<?> lefts && right instanceof List<?> rights) {
            return lefts.size() == rights.size() && IntStream.range(0, lefts.size()).allMatch(i -> isSame(lefts.get(i), rights.get(i)));
        }
        if (left instanceof Double first && right instanceof Double second && Double.isFinite(first) && Double.isFinite(second)) {
            return Math.abs(first - second) <= TOLERANCE * Math.abs(second);
        }
        if (left instanceof Float first && right instanceof Float second && first == 0) {
            return second == 0;
        }
        return Objects.deepEquals(left, right);
    }
}
