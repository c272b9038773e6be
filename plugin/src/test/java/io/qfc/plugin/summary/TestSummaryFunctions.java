package io.qfc.plugin.summary;

import io.qfc.format.schema.FieldDataType;
import io.qfc.plugin.AbstractQfcTest;
import io.qfc.plugin.type.StateKind;
import io.qfc.plugin.type.TypeMapping;
import io.trino.Session;
import io.trino.spi.ErrorCodeSupplier;
import io.trino.spi.type.VarbinaryType;
import org.junit.jupiter.api.Test;

import java.util.Map;

import static io.trino.spi.StandardErrorCode.EXCEEDED_LOCAL_MEMORY_LIMIT;
import static io.trino.spi.StandardErrorCode.FUNCTION_NOT_FOUND;
import static io.trino.spi.StandardErrorCode.INVALID_ARGUMENTS;
import static io.trino.spi.StandardErrorCode.INVALID_CAST_ARGUMENT;
import static io.trino.spi.StandardErrorCode.INVALID_FUNCTION_ARGUMENT;
import static io.trino.spi.StandardErrorCode.NOT_SUPPORTED;
import static io.trino.spi.StandardErrorCode.NUMERIC_VALUE_OUT_OF_RANGE;
import static io.trino.spi.StandardErrorCode.TYPE_MISMATCH;
import static org.assertj.core.api.Assertions.assertThat;

final class TestSummaryFunctions
        extends AbstractQfcTest
{
    private static final String KLL = "summary_agg(1, CAST(NULL AS kll(200)))";

    @Test
    void testEmptyInputGivesNull()
    {
        assertThat(query("SELECT summary_agg(x, CAST(NULL AS kll(200))) IS NULL, summary_value(summary_agg(x, CAST(NULL AS exact_count))) IS NULL FROM (VALUES CAST(NULL AS double)) t(x)"))
                .matches("VALUES (true, true)");
        assertThat(query("SELECT summary_merge(CAST(NULL AS hll(12))) IS NULL")).matches("VALUES true");
    }

    @Test
    void testEqualNumbersAreOneItem()
    {
        String states =
                """
                (SELECT summary_agg(TINYINT '7', CAST(NULL AS cms_heap(64, 3, 4))) s
                 UNION ALL SELECT summary_agg(7e0, CAST(NULL AS cms_heap(64, 3, 4)))
                 UNION ALL SELECT summary_agg(REAL '7', CAST(NULL AS cms_heap(64, 3, 4)))
                 UNION ALL SELECT summary_agg(CAST(7 AS decimal(30, 5)), CAST(NULL AS cms_heap(64, 3, 4))))""";
        assertThat(query("SELECT summary_frequency(summary_merge(s), BIGINT '7'), summary_top_items(summary_merge(s))[1].item FROM " + states))
                .matches("VALUES (BIGINT '4', VARCHAR '7')");
    }

    @Test
    void testItemTypes()
    {
        Map.of(
                        "''", "",
                        "true", "true",
                        "X'0A0B'", "0a0b",
                        "DECIMAL '1.50'", "1.5",
                        "DATE '2024-02-29'", "2024-02-29",
                        "TIMESTAMP '2024-02-29 01:02:03.123456789'", "2024-02-29 01:02:03.123456789",
                        "IPADDRESS '10.0.0.1'", "10.0.0.1",
                        "ROW(1, 'a', ARRAY[2, NULL])", "[1, a, [2, null]]")
                .forEach((item, label) -> assertThat(query(
                        "SELECT summary_frequency(s, %1$s), summary_top_items(s)[1].item FROM (SELECT summary_agg(%1$s, CAST(NULL AS cms_heap(64, 3, 4))) s FROM (VALUES 1, 2))".formatted(item)))
                        .matches("VALUES (BIGINT '2', VARCHAR '%s')".formatted(label)));
        assertThat(query("SELECT summary_cardinality(summary_agg(ROW(a, b), CAST(NULL AS kmv(16)))) FROM (VALUES (1, 2), (2, 1), (1, 2), (1, NULL), (NULL, 1)) t(a, b)"))
                .matches("VALUES BIGINT '4'");
    }

    @Test
    void testDecimalsAreRescaledExactly()
    {
        assertThat(query("SELECT summary_value(summary_agg(x, CAST(NULL AS exact_sum_decimal(3)))) FROM (VALUES 1.25, -0.5) t(x)")).matches("VALUES CAST(0.75 AS decimal(38, 3))");
        assertFails("SELECT summary_agg(1.25, CAST(NULL AS exact_sum_decimal(1)))", NUMERIC_VALUE_OUT_OF_RANGE, "Cannot build exact_sum_decimal(1) state: 1.25 does not fit decimal(38,1)");
    }

    @Test
    void testRateOverZonedTimes()
    {
        assertThat(query("SELECT summary_value(summary_agg(v, t, CAST(NULL AS exact_rate))) FROM (VALUES (10, TIMESTAMP '2024-01-01 01:00:00.5 +01:00'), (13, TIMESTAMP '2024-01-01 00:00:02 UTC')) t(v, t)"))
                .matches("VALUES 2e0");
    }

    @Test
    void testWindowsAndPatterns()
    {
        assertThat(query("SELECT summary_quantile(summary_agg(x, CAST(NULL AS kll(8))) OVER (ORDER BY x ROWS 1 PRECEDING), ARRAY[0, NULL, 1]) FROM (VALUES 1, 2, 3) t(x)"))
                .matches("VALUES ARRAY[1e0, NULL, 1e0], ARRAY[1e0, NULL, 2e0], ARRAY[2e0, NULL, 3e0]");
        assertThat(query("SELECT n FROM (VALUES 1, 2, 3) t(x) MATCH_RECOGNIZE (ORDER BY x MEASURES count(*) AS n PATTERN ((a | b)+) DEFINE a AS summary_value(summary_agg(x, CAST(NULL AS exact_count))) < 3, b AS false)"))
                .matches("VALUES BIGINT '2', 1");
    }

    @Test
    void testStateIsNoPlainValue()
    {
        assertFails("SELECT %1$s = %1$s".formatted(KLL), TYPE_MISMATCH, "Cannot apply operator: kll(200) = kll(200)");
        assertFails("SELECT %s s ORDER BY s".formatted(KLL), TYPE_MISMATCH, "Type kll(200) is not orderable");
        assertFails("SELECT s FROM (SELECT %s s) GROUP BY s".formatted(KLL), TYPE_MISMATCH, "kll(200) is not comparable");
        assertFails("SELECT %s UNION ALL SELECT CAST(NULL AS kll(100))".formatted(KLL), TYPE_MISMATCH, "incompatible types: kll(200), kll(100)");
        assertFails("SELECT CAST(%s AS kll(100))".formatted(KLL), TYPE_MISMATCH, "Cannot cast kll(200) to kll(100)");
        assertFails("SELECT length(%s)".formatted(KLL), FUNCTION_NOT_FOUND, "Unexpected parameters (kll(200))");
        assertFails("SELECT summary_cardinality(%s)".formatted(KLL), FUNCTION_NOT_FOUND, "summary_cardinality(hll(precision))");
        assertFails("SELECT summary_merge(X'00')", FUNCTION_NOT_FOUND, "Unexpected parameters (varbinary)");
        assertFails("SELECT summary_agg('text', CAST(NULL AS kll(200)))", FUNCTION_NOT_FOUND, "Unexpected parameters (varchar(4), kll(200))");
        assertFails("SELECT summary_agg(s, CAST(NULL AS hll(12))) FROM (SELECT CAST(NULL AS hll(12)) s)", FUNCTION_NOT_FOUND, "Unexpected parameters (hll(12), hll(12))");
        assertFails("SELECT summary_intersection(CAST(NULL AS theta(16)), CAST(NULL AS theta(32)))", FUNCTION_NOT_FOUND, "Unexpected parameters (theta(16), theta(32))");
    }

    @Test
    void testBadParameters()
    {
        assertFails("SELECT CAST(NULL AS kll(4))", INVALID_ARGUMENTS, "Invalid type kll(4): kll k must be from 8 to 65535, but is 4");
        assertFails("SELECT CAST(NULL AS hll(99999999999))", INVALID_ARGUMENTS, "hll precision must be from 4 to 21");
        assertFails("SELECT CAST(NULL AS ddsketch(1))", INVALID_ARGUMENTS, "from 100 to 500000 parts per million");
        assertFails("SELECT CAST(NULL AS cms(4000000, 30))", INVALID_ARGUMENTS, "width * depth must be from 1 to 4194304");
        assertFails("SELECT CAST(NULL AS cms)", INVALID_ARGUMENTS, "Type cms takes integer parameters: cms(width, depth), such as cms(2048, 5)");
        assertFails("SELECT CAST(NULL AS kll(double))", INVALID_ARGUMENTS, "Type kll takes integer parameters");
    }

    @Test
    void testBadValues()
    {
        assertFails("SELECT summary_quantile(%s, 99)".formatted(KLL), INVALID_FUNCTION_ARGUMENT, "Cannot read kll(200) state: a quantile must be from 0 to 1, but is 99.0");
        assertFails("SELECT summary_agg(nan(), CAST(NULL AS kll(200)))", INVALID_FUNCTION_ARGUMENT, "a value must be finite");
        assertFails("SELECT summary_agg(-1, CAST(NULL AS haar(8, 64)))", INVALID_FUNCTION_ARGUMENT, "holds values from 0 to 63, but one is -1");
        assertFails("SELECT summary_frequency(summary_agg(7, CAST(NULL AS cms(8, 2))), '7')", INVALID_FUNCTION_ARGUMENT, "state built from number items cannot be used with text items");
        assertFails("SELECT summary_agg(JSON '1', CAST(NULL AS hll(12)))", NOT_SUPPORTED, "A sketch cannot count values of type json");
        assertFails("SELECT summary_value(summary_agg(x, CAST(NULL AS exact_sum_bigint))) FROM (VALUES 9223372036854775807, 1) t(x)", NUMERIC_VALUE_OUT_OF_RANGE, "the sum does not fit");
        assertFails(
                "SELECT summary_merge(s) FROM (SELECT summary_agg(x, from_unixtime(x), CAST(NULL AS exact_increase)) s FROM (VALUES 1, 2, 3, 4) t(x) GROUP BY x % 2)",
                INVALID_FUNCTION_ARGUMENT,
                "two states overlap at 1970-01-01T00:00:02Z");
    }

    @Test
    void testCastsValidate()
    {
        String bytes = "CAST(%s AS varbinary)".formatted(KLL);
        assertThat(query("SELECT summary_quantile(CAST(from_hex(to_hex(%s)) AS kll(200)), 0.5), TRY_CAST(X'0102' AS kll(200)) IS NULL".formatted(bytes))).matches("VALUES (1e0, true)");
        assertFails("SELECT CAST(%s AS kll(100))".formatted(bytes), INVALID_CAST_ARGUMENT, "the state is of type kll(200), not kll(100)");
        assertFails("SELECT CAST(substr(%s, 2) AS kll(200))".formatted(bytes), INVALID_CAST_ARGUMENT, "the bytes are not summary state, or are damaged");
    }

    @Test
    void testMemoryIsAccounted()
    {
        Session limited = Session.builder(getSession()).setSystemProperty("query_max_memory_per_node", "8MB").build();
        String sql = "SELECT max(summary_quantile(s, 0.5)) FROM (SELECT summary_agg(totalprice, CAST(NULL AS kll(%s))) s FROM tpch.tiny.orders GROUP BY custkey)";
        assertThat(query(limited, sql.formatted(8))).succeeds();
        assertThat(query(limited, sql.formatted(8000))).failure().hasErrorCode(EXCEEDED_LOCAL_MEMORY_LIMIT);
    }

    @Test
    void testEveryKindMapsToItsStateAndBack()
    {
        TypeMapping mapping = new TypeMapping(getQueryRunner().getPlannerContext().getTypeManager());
        assertThat(StateKind.ALL).map(StateKind::example).allSatisfy(type -> assertThat(mapping.toTrinoType(TypeMapping.toFieldType(type))).isEqualTo(type));
        assertThat(mapping.toTrinoType(new FieldDataType.StatisticalModel("gamma"))).isEqualTo(VarbinaryType.VARBINARY);
    }

    private void assertFails(String sql, ErrorCodeSupplier code, String message)
    {
        assertThat(query(sql)).failure().hasErrorCode(code).hasMessageContaining(message);
    }
}
