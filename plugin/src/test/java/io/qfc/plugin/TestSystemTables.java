package io.qfc.plugin;

import io.trino.testing.DistributedQueryRunner;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

import static io.trino.spi.StandardErrorCode.NOT_SUPPORTED;
import static io.trino.spi.StandardErrorCode.TABLE_NOT_FOUND;
import static org.assertj.core.api.Assertions.assertThat;

final class TestSystemTables
        extends AbstractQfcTest
{
    @BeforeAll
    void createTables()
    {
        DistributedQueryRunner runner = getDistributedQueryRunner();
        runner.execute("CREATE TABLE t (x, s, l) WITH (compression = 'SMALL') AS VALUES (1, VARCHAR 'a', ARRAY[1]), (2, NULL, NULL), (3, 'b', NULL)");
        runner.execute("INSERT INTO t VALUES (4, 'c', NULL)");
        runner.execute("DELETE FROM t WHERE x = 3");
    }

    @Test
    void testSnapshots()
    {
        assertQuery(
                "SELECT snapshot_id, parent_id, operation, element_at(summary, 'added-records'), committed_at <= now() FROM \"t$snapshots\"",
                "VALUES (1, NULL, 'create', '3', true), (2, 1, 'append', '1', true), (3, 2, 'delete', NULL, true)");
    }

    @Test
    void testFiles()
    {
        assertQuery("SELECT file_format, record_count, deleted_record_count FROM \"t$files\"", "VALUES ('QFC2', 3, 1), ('QFC2', 1, 0)");
        assertThat(query("SELECT file_path FROM \"t$files\"")).matches("SELECT DISTINCT \"$path\" FROM t");
    }

    @Test
    void testPartitions()
    {
        assertThat(computeActual("TABLE \"t$partitions\"").getColumnNames()).containsExactly("partition", "record_count", "file_count", "total_size", "data");
        assertQuery("SELECT partition IS NULL, record_count, file_count, data.x.min, data.x.max FROM \"t$partitions\"", "VALUES (true, 3, 2, 1, 4)");
    }

    @Test
    void testPartitionValues()
    {
        assertUpdate("CREATE TABLE parted (p, d, x) WITH (partitioning = ARRAY['p', 'day(d)']) AS VALUES ('a', DATE '2026-03-01', 1), (NULL, DATE '2026-03-02', 2)", 2);
        assertUpdate("INSERT INTO parted VALUES ('a', DATE '2026-03-01', 5)", 1);
        assertQuery(
                "SELECT partition.p, partition.d_day, record_count, file_count, data.x.max FROM \"parted$partitions\"",
                "VALUES ('a', DATE '2026-03-01', 2, 2, 5), (NULL, DATE '2026-03-02', 1, 1, 2)");
        assertQuery("SELECT partition.p FROM \"parted$files\"", "VALUES 'a', 'a', NULL");
    }

    @Test
    void testProperties()
    {
        assertQuery("TABLE \"t$properties\"", "VALUES ('compression', 'SMALL'), ('format_version', '2'), ('layout', 'STRUCT_OF_CHUNKS')");
    }

    @Test
    void testColumns()
    {
        assertUpdate("CREATE TABLE described AS SELECT nationkey, nullif(regionkey, 0) region FROM tpch.tiny.nation", 25);
        assertUpdate("ALTER TABLE described ADD COLUMN since date DEFAULT DATE '2020-01-02' FIRST");
        assertQuery(
                "SELECT column_name, data_type, size_bytes > 0, cardinality(encodings) > 0, null_count, distinct_count, min, max FROM \"described$columns\"",
                """
                VALUES
                    ('since', 'date', false, false, 0, 1, '2020-01-02', '2020-01-02'),
                    ('nationkey', 'bigint', true, true, 0, 25, '0', '24'),
                    ('region', 'bigint', true, true, 5, 4, '1', '4')
                """);
    }

    @Test
    void testNames()
    {
        assertThat(query("TABLE \"absent$files\"")).failure().hasErrorCode(TABLE_NOT_FOUND);
        assertThat(query("CREATE TABLE \"absent$files\" (x bigint)")).failure().hasErrorCode(NOT_SUPPORTED).hasMessageContaining("is reserved");
        assertUpdate("CREATE TABLE \"us$ prices\" AS SELECT 1 x", 1);
        assertQuery("SELECT record_count FROM \"us$ prices$files\"", "VALUES 1");
    }
}
