package io.qfc.plugin.durability;

import com.google.common.io.MoreFiles;
import com.google.inject.Module;
import io.qfc.plugin.QfcQueryRunner;
import io.trino.Session;
import io.trino.execution.FailureInjector.InjectedFailureType;
import io.trino.operator.RetryPolicy;
import io.trino.spi.ErrorType;
import io.trino.spi.QueryId;
import io.trino.testing.BaseFailureRecoveryTest;
import io.trino.testing.QueryFailedException;
import io.trino.testing.QueryRunner;
import io.trino.tpch.TpchTable;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;

import static com.google.common.io.RecursiveDeleteOption.ALLOW_INSECURE;
import static org.assertj.core.api.Assertions.assertThat;

/// Trino's suite of injected task failures, with the file-system exchange on a local folder.
@Tag("long")
abstract class AbstractTestQfcFailureRecovery
        extends BaseFailureRecoveryTest
{
    AbstractTestQfcFailureRecovery(RetryPolicy retryPolicy)
    {
        super(retryPolicy);
    }

    @Override
    protected QueryRunner createQueryRunner(List<TpchTable<?>> tables, Map<String, String> properties, Map<String, String> coordinatorProperties, Module failureInjection)
            throws Exception
    {
        Path exchange = Files.createTempDirectory("exchange");
        closeAfterClass(() -> MoreFiles.deleteRecursively(exchange, ALLOW_INSECURE));
        return QfcQueryRunner.builder()
                .setNodeCount(3)
                .setTpchTables(tables)
                .setExtraProperties(properties)
                .setCoordinatorProperties(coordinatorProperties)
                .setAdditionalModule(failureInjection)
                .withExchange("filesystem", Map.of("exchange.base-directories", exchange.toString()))
                .build();
    }

    @Override
    protected boolean areWriteRetriesSupported()
    {
        return true;
    }

    @Test
    void testOptimize()
    {
        Session session = Session.builder(getSession()).setTraceToken(Optional.of("optimize")).build();
        assertUpdate("CREATE TABLE optimized AS SELECT * FROM orders", 15_000);
        assertUpdate("INSERT INTO optimized SELECT * FROM orders", 15_000);
        assertUpdate("DELETE FROM optimized WHERE orderkey = 1", 2);
        getQueryRunner().injectTaskFailure("optimize", 1, 0, 0, InjectedFailureType.TASK_FAILURE, Optional.of(ErrorType.INTERNAL_ERROR));
        try {
            QueryId id = getDistributedQueryRunner().executeWithPlan(session, "ALTER TABLE optimized EXECUTE optimize").queryId();
            assertThat(getDistributedQueryRunner().getCoordinator().getFullQueryInfo(id).getQueryStats().getFailedTasks()).isPositive();
        }
        catch (QueryFailedException e) {
            // Trino cannot retry such a query whole once its splits have been listed
            assertThat(getRetryPolicy()).isEqualTo(RetryPolicy.QUERY);
            assertThat(e).hasMessageStartingWith("splitsInfo already set");
        }
        assertQuery("SELECT * FROM optimized", "SELECT o.* FROM orders o, (VALUES 1, 2) WHERE orderkey <> 1");
    }
}
