package io.qfc.tools.sql;

import io.qfc.tools.sql.SqlScript.Entry;
import org.junit.jupiter.api.Test;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

final class TestSqlScript
{
    @Test
    void testTitleIsLastCommentBeforeStatement()
    {
        assertThat(SqlScript.parse("-- about the file\n\n-- first\nSELECT 1;\nSELECT\n  2; -- the end\n"))
                .containsExactly(new Entry("first", "SELECT 1"), new Entry("", "SELECT\n  2"));
    }

    @Test
    void testSemicolonInsideQuotesOrComments()
    {
        String sql = "SELECT 'it''s; so' AS \"a;b\" -- isn't; the end\n/* nor;\nthis */ FROM t";
        assertThat(SqlScript.parse(sql + ";")).containsExactly(new Entry("", sql));
    }

    @Test
    void testUnfinishedStatement()
    {
        assertThatThrownBy(() -> SqlScript.parse("SELECT 1; SELECT 2")).hasMessage("Statement does not end in a semicolon: SELECT 2");
    }
}
