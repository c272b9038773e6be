package io.qfc.plugin.transaction;

import io.qfc.plugin.AbstractQfcTest;
import io.trino.Session;
import io.trino.testing.DistributedQueryRunner;
import org.junit.jupiter.api.Test;

import static io.trino.testing.TransactionBuilder.transaction;
import static org.assertj.core.api.Assertions.assertThat;

/// What one statement tells the connector does not reach the next of its transaction.
final class TestStatementContext
        extends AbstractQfcTest
{
    @Override
    protected int nodeCount()
    {
        return 3;
    }

    /// The engine refuses a row change in a transaction of several statements even for EXPLAIN, but not an optimize.
    @Test
    void testQueriesAfterOptimize()
    {
        assertUpdate("CREATE TABLE bucketed (x) WITH (partitioning = ARRAY['bucket(x, 8)']) AS VALUES 1, 2, 3", 3);
        Session partitioned = Session.builder(getSession())
                .setSystemProperty("join_distribution_type", "PARTITIONED")
                .setCatalogSessionProperty("qfc", "join_pushdown_enabled", "false")
                .build();
        DistributedQueryRunner runner = getQueryRunner();
        transaction(runner.getTransactionManager(), runner.getPlannerContext().getMetadata(), runner.getAccessControl()).execute(partitioned, session -> {
            computeActual(session, "EXPLAIN (TYPE VALIDATE) ALTER TABLE bucketed EXECUTE optimize");
            // The connector cannot evaluate this filter, for which it refuses an optimize
            assertThat(computeScalar(session, "SELECT count(*) FROM bucketed WHERE to_hex(md5(to_utf8(CAST(x AS varchar)))) <> ''")).isEqualTo(3L);
            assertThat((String) computeScalar(session, "EXPLAIN SELECT * FROM bucketed a JOIN bucketed b USING (x)")).contains("IN 8 BUCKETS OF x");
        });
    }
}
