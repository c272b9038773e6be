package io.qfc.plugin;

import com.google.inject.Key;
import com.google.inject.Module;
import com.google.inject.util.Modules;
import io.airlift.units.Duration;
import io.trino.connector.ConnectorServicesProvider;
import io.trino.connector.system.GlobalSystemConnector;
import io.trino.execution.QueryManager;
import io.trino.metadata.CatalogManager;
import io.trino.server.BasicQueryInfo;
import io.trino.server.testing.TestingTrinoServer;
import io.trino.spi.catalog.CatalogName;
import io.trino.testing.DistributedQueryRunner;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

import static com.google.common.io.MoreFiles.deleteDirectoryContents;
import static com.google.common.io.RecursiveDeleteOption.ALLOW_INSECURE;
import static io.airlift.testing.Closeables.closeAllSuppress;
import static io.trino.testing.assertions.Assert.assertEventually;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

/// A Trino in this process that tests borrow one after another, which saves its start and keeps its compiled code.
///
/// Each borrower gets new catalogs on an empty warehouse, so nothing of the connector carries over.
/// Plugins and functions that a borrower installs do stay.
public final class SharedTrino
        implements AutoCloseable
{
    private static final List<SharedTrino> IDLE = new ArrayList<>();

    private final DistributedQueryRunner runner;
    // Workers read this when they first meet a catalog
    private volatile Module connectorExtension = Modules.EMPTY_MODULE;
    private OpenStreams streams = new OpenStreams();

    private SharedTrino(int nodeCount)
            throws Exception
    {
        runner = QfcQueryRunner.builder().setNodeCount(nodeCount).buildWithoutCatalogs(binder -> binder.install(connectorExtension));
        runner.getCoordinator().getBaseDataDir().toFile().deleteOnExit();
    }

    /// @param nodeCount counts the coordinator, which also runs splits
    public static SharedTrino borrow(int nodeCount, CatalogSetup catalogs)
            throws Exception
    {
        Optional<SharedTrino> idle = takeIdle(nodeCount);
        SharedTrino trino = idle.isPresent() ? idle.orElseThrow() : new SharedTrino(nodeCount);
        try {
            trino.connectorExtension = catalogs.connectorExtension();
            trino.streams = catalogs.openStreams();
            catalogs.createCatalogs(trino.runner);
            return trino;
        }
        catch (Throwable e) {
            closeAllSuppress(e, trino.runner);
            throw e;
        }
    }

    private static Optional<SharedTrino> takeIdle(int nodeCount)
    {
        synchronized (IDLE) {
            Optional<SharedTrino> found = IDLE.stream().filter(trino -> trino.runner.getNodeCount() == nodeCount).findFirst();
            found.ifPresent(IDLE::remove);
            return found;
        }
    }

    /// The borrower must not close it.
    public DistributedQueryRunner runner()
    {
        return runner;
    }

    /// Gives the server back. Fails if a query, a task, reserved memory or an open file is left over,
    /// and then stops the server, so that the next borrower is not blamed.
    @Override
    public void close()
            throws IOException
    {
        try {
            // Tasks outlive their query for a moment
            assertEventually(new Duration(30, SECONDS), new Duration(50, MILLISECONDS), this::assertNothingRuns);
            dropCatalogs();
            streams.close();
            runner.getAccessControl().reset();
            deleteDirectoryContents(runner.getCoordinator().getBaseDataDir(), ALLOW_INSECURE);
        }
        catch (Throwable e) {
            closeAllSuppress(e, runner);
            throw e;
        }
        synchronized (IDLE) {
            IDLE.add(this);
        }
    }

    private void assertNothingRuns()
    {
        QueryManager queries = runner.getCoordinator().getQueryManager();
        assertThat(queries.getQueries())
                .filteredOn(query -> !query.getState().isDone() || !queries.getFullQueryInfo(query.getQueryId()).isFinalQueryInfo())
                .map(BasicQueryInfo::getQuery)
                .as("unfinished queries")
                .isEmpty();
        for (TestingTrinoServer server : runner.getServers()) {
            assertThat(server.getTaskManager().getAllTaskInfo())
                    .filteredOn(task -> !task.taskStatus().state().isDone())
                    .map(task -> task.taskStatus().taskId())
                    .as("unfinished tasks")
                    .isEmpty();
            assertThat(server.getLocalMemoryManager().getMemoryPool().getReservedBytes()).as("memory reserved on a node").isZero();
        }
        assertThat(runner.getCoordinator().getClusterMemoryManager().getClusterTotalMemoryReservation()).as("memory reserved in the cluster").isZero();
    }

    private void dropCatalogs()
    {
        CatalogManager catalogs = runner.getCoordinator().getInstance(Key.get(CatalogManager.class));
        for (CatalogName name : List.copyOf(catalogs.getCatalogNames())) {
            if (!name.toString().equals(GlobalSystemConnector.NAME)) {
                catalogs.dropCatalog(name, false);
            }
        }
        // Trino keeps a dropped connector for some seconds, and would use it again for a catalog with the same name and properties
        for (TestingTrinoServer server : runner.getServers()) {
            ConnectorServicesProvider connectors = server.getInstance(Key.get(ConnectorServicesProvider.class));
            connectors.pruneCatalogs(connectors.getPrunableState(), catalogs.getReachableDynamicCatalogs());
        }
    }
}
