package io.qfc.plugin.config;

import io.qfc.plugin.QfcQueryRunner;
import io.trino.testing.AbstractTestQueryFramework;
import io.trino.testing.QueryRunner;
import org.junit.jupiter.api.Test;

import java.util.Map;

import static io.trino.spi.StandardErrorCode.INVALID_TABLE_PROPERTY;
import static org.assertj.core.api.Assertions.assertThat;

final class TestSchemaProperties
        extends AbstractTestQueryFramework
{
    @Override
    protected QueryRunner createQueryRunner()
            throws Exception
    {
        return QfcQueryRunner.builder().build();
    }

    @Test
    void testPropertiesFollowRenamesAndDrops()
    {
        assertUpdate("CREATE TABLE evolving (id bigint, host varchar, seen date, spare bigint) WITH (time_index = 'SEEN', unique_keys = ARRAY[ARRAY['id'], ARRAY['host', 'seen']], closed = false)");
        assertUpdate("ALTER TABLE evolving RENAME COLUMN seen TO day");
        assertThat(definitionOf("evolving")).contains("time_index = 'day'", "unique_keys = ARRAY[ARRAY['id'],ARRAY['host','day']]", "closed = false");

        assertUpdate("ALTER TABLE evolving DROP COLUMN day");
        assertUpdate("ALTER TABLE evolving ADD COLUMN day date");
        assertThat(definitionOf("evolving")).contains("unique_keys = ARRAY[ARRAY['id']]", "closed = false").doesNotContain("time_index");

        assertUpdate("ALTER TABLE evolving SET PROPERTIES time_index = 'day', unique_keys = DEFAULT, closed = DEFAULT");
        assertThat(definitionOf("evolving")).contains("time_index = 'day'").doesNotContain("unique_keys", "closed");
    }

    @Test
    void testBadProperties()
    {
        Map.of(
                        "time_index = 'absent'", "time_index names column 'absent', which does not exist",
                        "time_index = 'host'", "time_index must be a date, a timestamp or an integer",
                        "unique_keys = ARRAY[ARRAY['host', NULL]]", "unique_keys names column 'null'",
                        "unique_keys = ARRAY[ARRAY[]]", "Each of unique_keys needs a column",
                        "unique_keys = ARRAY[ARRAY['wait']]", "column 'wait', which holds summary state")
                .forEach((property, message) -> assertThat(query("CREATE TABLE refused (host varchar, wait kll(200)) WITH (%s)".formatted(property)))
                        .failure()
                        .hasErrorCode(INVALID_TABLE_PROPERTY)
                        .hasMessageContaining(message));
    }

    private String definitionOf(String table)
    {
        return (String) computeScalar("SHOW CREATE TABLE " + table);
    }
}
