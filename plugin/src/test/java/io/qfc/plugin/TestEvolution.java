package io.qfc.plugin;

import io.qfc.metastore.manifest.TableDirectory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

import static io.qfc.plugin.error.QfcErrorCode.QFC_CORRUPT_FILE;
import static io.trino.spi.StandardErrorCode.NOT_SUPPORTED;
import static org.assertj.core.api.Assertions.assertThat;

final class TestEvolution
        extends AbstractQfcTest
{
    /// The old row gets its values from the connector's reading of the literals, and the new row from the engine's.
    @Test
    void testOldRowsTakeTheDefault()
    {
        List<String> columns = List.of(
                "boolean DEFAULT true",
                "tinyint DEFAULT -7",
                "bigint DEFAULT 0x1_E",
                "integer DEFAULT 2.5",
                "real DEFAULT 0.1",
                "double DEFAULT -1e-3",
                "double DEFAULT DOUBLE 'NaN'",
                "decimal(30,3) DEFAULT 12.5",
                "number DEFAULT NUMBER '1e50'",
                "varchar DEFAULT 'it''s\n''é'' '",
                "varchar DEFAULT NULL",
                "char(5) DEFAULT 'ab'",
                "varbinary DEFAULT X'00 FF'",
                "json DEFAULT JSON '{\"b\": 1, \"a\": 2}'",
                "uuid DEFAULT UUID '12151fd2-7586-11e9-8f9e-2a86e4085a59'",
                "date DEFAULT '2020-01-02'",
                "time(6) with time zone DEFAULT TIME '01:02:03.4 -05:00'",
                "timestamp(9) DEFAULT TIMESTAMP '1969-01-02 03:04:05.123456789'",
                "timestamp(3) with time zone DEFAULT TIMESTAMP '2020-01-02 03:04 Asia/Tokyo'",
                "timestamp(3) with time zone DEFAULT TIMESTAMP '2020-01-02 03:04:05'",
                "interval day to second DEFAULT INTERVAL -'1 2:03:04.5' DAY TO SECOND",
                "interval year to month DEFAULT INTERVAL '-1-2' YEAR TO MONTH");
        assertUpdate("CREATE TABLE defaults AS SELECT 1 id", 1);
        for (int i = 0; i < columns.size(); i++) {
            assertUpdate("ALTER TABLE defaults ADD COLUMN c%s %s".formatted(i, columns.get(i)));
        }
        assertUpdate("INSERT INTO defaults (id) VALUES 1", 1);
        var rows = computeActual("TABLE defaults").getMaterializedRows();
        assertThat(rows).hasSize(2);
        assertThat(rows.getFirst()).isEqualTo(rows.getLast());
    }

    @Test
    void testDefaultHasStatisticsAndOutlivesItsChange()
    {
        assertUpdate("CREATE TABLE added (id) AS VALUES 1, 2", 2);
        assertUpdate("ALTER TABLE added ADD COLUMN n integer DEFAULT 7 NOT NULL FIRST");
        assertUpdate("ALTER TABLE added ALTER COLUMN n SET DEFAULT 9");
        assertUpdate("ALTER TABLE added ALTER COLUMN n SET DATA TYPE bigint");
        assertUpdate("INSERT INTO added (id) VALUES 3", 1);
        assertThat(query("TABLE added")).matches("VALUES (BIGINT '7', 1), (7, 2), (9, 3)");
        assertThat(query("SELECT id FROM added WHERE n = 7")).matches("VALUES 1, 2");
        assertThat(query("SELECT min(n), max(n), sum(n), count(n) FROM added")).matches("VALUES (BIGINT '7', BIGINT '9', BIGINT '23', BIGINT '3')");
        assertThat(query("SHOW STATS FOR (SELECT n FROM added)")).result()
                .projected("distinct_values_count", "nulls_fraction", "low_value", "high_value")
                .skippingTypesCheck()
                .containsAll("VALUES (2e0, 0e0, '7', '9')");
    }

    @Test
    void testNarrowingIsRefused()
    {
        assertUpdate("CREATE TABLE narrowed (x bigint, r row(s varchar))");
        assertThat(query("ALTER TABLE narrowed ALTER COLUMN x SET DATA TYPE integer")).failure().hasErrorCode(NOT_SUPPORTED).hasMessageContaining("Cannot change 'x' to integer");
        assertThat(query("ALTER TABLE narrowed ALTER COLUMN r.s SET DATA TYPE varchar(3)")).failure().hasErrorCode(NOT_SUPPORTED).hasMessageContaining("Cannot change 'r.s' to varchar(3)");
    }

    @Test
    void testDamagedTableLeavesListingsWhole(@TempDir Path warehouse)
            throws IOException
    {
        QfcQueryRunner.createCatalog(getQueryRunner(), "writer", Map.of("qfc.warehouse", warehouse.toString()));
        QfcQueryRunner.createCatalog(getQueryRunner(), "reader", Map.of("qfc.warehouse", warehouse.toString()));
        assertUpdate("CREATE SCHEMA writer.web");
        assertUpdate("CREATE TABLE writer.web.damaged (a bigint)");
        try (Stream<Path> files = Files.walk(warehouse.resolve(TableDirectory.TABLES))) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                Files.writeString(file, "{");
            }
        }
        assertUpdate("CREATE TABLE writer.web.intact (b bigint) COMMENT 'fine'");

        assertThat(query("SELECT table_name, column_name FROM reader.information_schema.columns WHERE table_schema = 'web'"))
                .skippingTypesCheck().matches("VALUES ('intact', 'b')");
        assertThat(query("SELECT table_name, comment FROM system.metadata.table_comments WHERE catalog_name = 'reader' AND schema_name = 'web'"))
                .skippingTypesCheck().matches("VALUES ('intact', 'fine'), ('damaged', NULL)");
        assertThat(query("TABLE reader.web.damaged")).failure().hasErrorCode(QFC_CORRUPT_FILE).hasMessageContaining("web.damaged");
        assertUpdate("DROP TABLE reader.web.damaged");
        assertThat(query("SHOW TABLES FROM reader.web")).skippingTypesCheck().matches("VALUES 'intact'");
    }
}
