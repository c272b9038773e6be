package io.qfc.plugin;

import com.google.common.collect.ImmutableSet;
import com.google.inject.Inject;
import com.google.inject.Provider;
import io.airlift.bootstrap.LifeCycleManager;
import io.qfc.plugin.changes.ChangeReaders;
import io.qfc.plugin.error.Failures;
import io.qfc.plugin.foreign.ForeignMetadata;
import io.qfc.plugin.maintenance.TableProcedures;
import io.qfc.plugin.metadata.property.TableProperties;
import io.qfc.plugin.read.page.QfcPageSourceProvider;
import io.qfc.plugin.security.DerivedTableAccessControl;
import io.qfc.plugin.security.RestrictionRecorder;
import io.qfc.plugin.transaction.QfcTransactionManager;
import io.qfc.plugin.write.MergeSinks;
import io.qfc.plugin.write.partitioning.QfcNodePartitioningProvider;
import io.trino.plugin.base.classloader.ClassLoaderSafeConnectorMetadata;
import io.trino.plugin.base.classloader.ClassLoaderSafeConnectorPageSinkProvider;
import io.trino.plugin.base.classloader.ClassLoaderSafeConnectorPageSourceProvider;
import io.trino.plugin.base.classloader.ClassLoaderSafeConnectorSplitManager;
import io.trino.plugin.base.classloader.ClassLoaderSafeNodePartitioningProvider;
import io.trino.plugin.base.session.SessionPropertiesProvider;
import io.trino.spi.classloader.ThreadContextClassLoader;
import io.trino.spi.connector.Connector;
import io.trino.spi.connector.ConnectorAccessControl;
import io.trino.spi.connector.ConnectorCapabilities;
import io.trino.spi.connector.ConnectorMetadata;
import io.trino.spi.connector.ConnectorNodePartitioningProvider;
import io.trino.spi.connector.ConnectorPageSinkProvider;
import io.trino.spi.connector.ConnectorPageSourceProviderFactory;
import io.trino.spi.connector.ConnectorSession;
import io.trino.spi.connector.ConnectorSplitManager;
import io.trino.spi.connector.ConnectorTransactionHandle;
import io.trino.spi.connector.TableProcedureMetadata;
import io.trino.spi.function.FunctionProvider;
import io.trino.spi.function.table.ConnectorTableFunction;
import io.trino.spi.procedure.Procedure;
import io.trino.spi.session.PropertyMetadata;
import io.trino.spi.transaction.IsolationLevel;

import java.util.List;
import java.util.Optional;
import java.util.Set;

import static com.google.common.collect.ImmutableList.toImmutableList;
import static io.trino.spi.connector.ConnectorCapabilities.DEFAULT_COLUMN_VALUE;
import static io.trino.spi.connector.ConnectorCapabilities.MATERIALIZED_VIEW_GRACE_PERIOD;
import static io.trino.spi.connector.ConnectorCapabilities.MATERIALIZED_VIEW_WHEN_STALE_BEHAVIOR;
import static io.trino.spi.connector.ConnectorCapabilities.NOT_NULL_COLUMN_CONSTRAINT;

final class QfcConnector
        implements Connector
{
    private static final ClassLoader CLASS_LOADER = QfcConnector.class.getClassLoader();

    private final LifeCycleManager lifeCycleManager;
    private final QfcMetadataFactory metadataFactory;
    private final QfcTransactionManager transactions;
    private final ConnectorSplitManager splitManager;
    private final Provider<QfcPageSourceProvider> pageSourceProviders;
    private final ConnectorPageSinkProvider pageSinkProvider;
    private final MergeSinks mergeSinks;
    private final List<PropertyMetadata<?>> sessionProperties;
    private final TableProperties tableProperties;
    private final Optional<ConnectorAccessControl> accessControl;
    private final TableProcedures tableProcedures;
    private final Set<Procedure> procedures;
    private final Set<ConnectorTableFunction> tableFunctions;
    private final FunctionProvider functionProvider;

    @Inject
    QfcConnector(
            LifeCycleManager lifeCycleManager,
            QfcMetadataFactory metadataFactory,
            QfcTransactionManager transactions,
            ConnectorSplitManager splitManager,
            Provider<QfcPageSourceProvider> pageSourceProviders,
            ConnectorPageSinkProvider pageSinkProvider,
            MergeSinks mergeSinks,
            Set<SessionPropertiesProvider> sessionProperties,
            TableProperties tableProperties,
            Set<ConnectorTableFunction> tableFunctions,
            Optional<ConnectorAccessControl> accessControl,
            TableProcedures tableProcedures,
            Set<Procedure> procedures,
            ChangeReaders changeReaders)
    {
        this.functionProvider = changeReaders;
        this.lifeCycleManager = lifeCycleManager;
        this.metadataFactory = metadataFactory;
        this.transactions = transactions;
        this.splitManager = new ClassLoaderSafeConnectorSplitManager(splitManager, CLASS_LOADER);
        this.pageSourceProviders = pageSourceProviders;
        this.pageSinkProvider = new ClassLoaderSafeConnectorPageSinkProvider(pageSinkProvider, CLASS_LOADER);
        this.mergeSinks = mergeSinks;
        this.sessionProperties = sessionProperties.stream().flatMap(provider -> provider.getSessionProperties().stream()).collect(toImmutableList());
        this.tableProperties = tableProperties;
        this.accessControl = accessControl.map(rules -> new RestrictionRecorder(new DerivedTableAccessControl(rules), transactions));
        this.tableProcedures = tableProcedures;
        this.procedures = procedures;
        this.tableFunctions = tableFunctions;
    }

    /// Every level gets snapshot isolation. One that asks for more is refused when it writes.
    @Override
    public ConnectorTransactionHandle beginTransaction(IsolationLevel isolationLevel, boolean readOnly, boolean autoCommit)
    {
        return transactions.begin(autoCommit, isolationLevel);
    }

    @Override
    public boolean isSingleStatementWritesOnly()
    {
        return false;
    }

    @Override
    public ConnectorMetadata getMetadata(ConnectorSession session, ConnectorTransactionHandle transaction)
    {
        ConnectorMetadata tables = metadataFactory.create(transactions.get(transaction));
        ConnectorMetadata foreignFiles = new ForeignMetadata();
        ConnectorMetadata metadata = Failures.translating(ConnectorMetadata.class, arguments -> ForeignMetadata.answers(arguments) ? foreignFiles : tables);
        return new ClassLoaderSafeConnectorMetadata(metadata, CLASS_LOADER);
    }

    @Override
    public void commit(ConnectorTransactionHandle transaction)
    {
        try (var _ = new ThreadContextClassLoader(CLASS_LOADER)) {
            // Attempts that failed and were retried have left their merge sinks running
            mergeSinks.end(transaction);
            Failures.run("commit", () -> transactions.commit(transaction));
        }
    }

    @Override
    public void rollback(ConnectorTransactionHandle transaction)
    {
        try (var _ = new ThreadContextClassLoader(CLASS_LOADER)) {
            mergeSinks.end(transaction);
            transactions.rollback(transaction);
        }
    }

    @Override
    public ConnectorSplitManager getSplitManager()
    {
        return splitManager;
    }

    @Override
    public ConnectorPageSourceProviderFactory getPageSourceProviderFactory()
    {
        return () -> new ClassLoaderSafeConnectorPageSourceProvider(pageSourceProviders.get(), CLASS_LOADER);
    }

    @Override
    public ConnectorPageSinkProvider getPageSinkProvider()
    {
        return pageSinkProvider;
    }

    @Override
    public ConnectorNodePartitioningProvider getNodePartitioningProvider()
    {
        return new ClassLoaderSafeNodePartitioningProvider(new QfcNodePartitioningProvider(), CLASS_LOADER);
    }

    @Override
    public List<PropertyMetadata<?>> getSessionProperties()
    {
        return sessionProperties;
    }

    @Override
    public List<PropertyMetadata<?>> getTableProperties()
    {
        return tableProperties.metadata();
    }

    @Override
    public List<PropertyMetadata<?>> getMaterializedViewProperties()
    {
        return tableProperties.metadata();
    }

    @Override
    public ConnectorAccessControl getAccessControl()
    {
        return accessControl.orElseThrow(UnsupportedOperationException::new);
    }

    @Override
    public Set<TableProcedureMetadata> getTableProcedures()
    {
        return tableProcedures.metadata();
    }

    @Override
    public Set<ConnectorTableFunction> getTableFunctions()
    {
        return tableFunctions;
    }

    @Override
    public Optional<FunctionProvider> getFunctionProvider()
    {
        return Optional.of(functionProvider);
    }

    @Override
    public Set<Procedure> getProcedures()
    {
        return procedures;
    }

    @Override
    public Set<ConnectorCapabilities> getCapabilities()
    {
        return ImmutableSet.of(NOT_NULL_COLUMN_CONSTRAINT, DEFAULT_COLUMN_VALUE, MATERIALIZED_VIEW_GRACE_PERIOD, MATERIALIZED_VIEW_WHEN_STALE_BEHAVIOR);
    }

    @Override
    public void shutdown()
    {
        lifeCycleManager.stop();
    }
}
