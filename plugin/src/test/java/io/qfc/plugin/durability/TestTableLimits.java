package io.qfc.plugin.durability;

import io.qfc.format.bytes.Limit;
import io.qfc.plugin.AbstractQfcTest;
import io.trino.Session;
import org.junit.jupiter.api.Test;

import java.util.stream.IntStream;

import static io.qfc.plugin.error.QfcErrorCode.QFC_LIMIT_EXCEEDED;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

/// What is at a limit can be read back, and what is past it is refused by name and changes nothing.
final class TestTableLimits
        extends AbstractQfcTest
{
    @Test
    void testColumns()
    {
        int limit = Limit.COLUMNS.maximum();
        assertUpdate("CREATE TABLE widest (%s)".formatted(columns(limit)));
        assertThat(query("ALTER TABLE widest ADD COLUMN extra date")).failure().hasMessageContaining("from 1 to 16384 columns, not 16385");
        assertThat(query("CREATE TABLE wider (%s)".formatted(columns(limit + 1)))).failure().hasMessageContaining("from 1 to 16384 columns, not 16385");

        assertUpdate("CREATE TABLE wide (%s)".formatted(columns(1000)));
        assertUpdate("INSERT INTO wide (c999) VALUES 7", 1);
        assertQuery("SELECT c0, c999 FROM wide", "VALUES (NULL, 7)");
    }

    private static String columns(int count)
    {
        return IntStream.range(0, count).mapToObj("c%s bigint"::formatted).collect(joining(", "));
    }

    @Test
    void testNesting()
    {
        int limit = Limit.NESTING_DEPTH.maximum();
        assertUpdate("CREATE TABLE deepest AS SELECT %s1%s x".formatted("ARRAY[".repeat(limit), "]".repeat(limit)), 1);
        assertQuery("SELECT x%s FROM deepest".formatted("[1]".repeat(limit)), "VALUES 1");
        assertThat(query("CREATE TABLE deeper (x %sbigint%s)".formatted("array(".repeat(limit + 1), ")".repeat(limit + 1))))
                .failure().hasErrorCode(QFC_LIMIT_EXCEEDED).hasMessageContaining("65 levels of nesting is past the limit of 64");
    }

    @Test
    void testValues()
    {
        // Trino's exchanges cannot carry such a value, so it is made in the task that writes it
        Session session = Session.builder(getSession()).setSystemProperty("redistribute_writes", "false").setSystemProperty("scale_writers", "false").build();
        String megabytes = "INSERT INTO large SELECT transform(sequence(1, regionkey + %s), n -> rpad(CAST(n AS varchar), 1000000, 'x')) FROM tpch.tiny.region WHERE name = 'AFRICA'";
        assertUpdate("CREATE TABLE large (v array(varchar))");
        assertUpdate(session, megabytes.formatted(67), 1);
        assertThat(query(session, megabytes.formatted(68)))
                .failure().hasErrorCode(QFC_LIMIT_EXCEEDED).hasMessageContainingAll("column v", "bytes in one value is past the limit of 67108864");
        assertQuery("SELECT cardinality(v), length(v[67]) FROM large", "VALUES (67, 1000000)");
    }
}
