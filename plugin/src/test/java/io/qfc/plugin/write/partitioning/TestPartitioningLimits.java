package io.qfc.plugin.write.partitioning;

import io.qfc.plugin.AbstractQfcTest;
import io.trino.Session;
import org.junit.jupiter.api.Test;

import java.util.List;

import static org.assertj.core.api.Assertions.assertThat;

/// Whatever `partitioning` accepts can be written and read.
final class TestPartitioningLimits
        extends AbstractQfcTest
{
    @Override
    protected int nodeCount()
    {
        return 3;
    }

    @Test
    void testMoreBucketsThanTheEngineTakes()
    {
        assertUpdate("CREATE TABLE most (x) WITH (partitioning = ARRAY['bucket(x, 1000000)']) AS VALUES 1, 2, 2, NULL", 4);
        assertUpdate("INSERT INTO most SELECT x + 1 FROM most WHERE x = 2", 2);
        assertUpdate("UPDATE most SET x = 3 WHERE x = 1", 1);
        computeActual("ALTER TABLE most EXECUTE optimize");
        assertThat(computeScalar("SELECT count(*) FROM \"most$files\"")).isEqualTo(3L);

        Session partitioned = Session.builder(getSession()).setSystemProperty("join_distribution_type", "PARTITIONED").build();
        assertThat(query(partitioned, "SELECT x, count(*) FROM most a JOIN most b USING (x) GROUP BY x")).matches("VALUES (2, BIGINT '4'), (3, 9)");
    }

    @Test
    void testLargestArguments()
    {
        for (String partitioning : List.of("'bucket(x, 999999)'", "'bucket(x, 1000000)', 'truncate(x, 2147483647)'")) {
            assertUpdate("CREATE OR REPLACE TABLE largest (x) WITH (partitioning = ARRAY[%s]) AS VALUES -1, 1".formatted(partitioning), 2);
            assertThat(query("SELECT x FROM largest WHERE x IN (-1, 1)")).matches("VALUES -1, 1");
        }
    }
}
