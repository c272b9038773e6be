package io.qfc.plugin;

import com.google.common.collect.Lists;
import io.airlift.slice.Slice;
import io.qfc.plugin.external.ReadFiles;
import io.qfc.plugin.maintenance.Backfill;
import io.qfc.plugin.maintenance.Optimize;
import io.qfc.plugin.maintenance.TableProcedures;
import io.qfc.plugin.metadata.NameOperations;
import io.qfc.plugin.metadata.RelationLister;
import io.qfc.plugin.metadata.TableAlterer;
import io.qfc.plugin.metadata.TableDefinitionMapper;
import io.qfc.plugin.metadata.ViewDocument;
import io.qfc.plugin.metadata.system.SystemTableProvider;
import io.qfc.plugin.metadata.view.FreshnessChecker;
import io.qfc.plugin.metadata.view.MaterializedViewRefresher;
import io.qfc.plugin.metadata.view.ViewOperations;
import io.qfc.plugin.plan.OptimizeHandle;
import io.qfc.plugin.plan.QfcColumnHandle;
import io.qfc.plugin.plan.QfcMergeHandle;
import io.qfc.plugin.plan.QfcTableHandle;
import io.qfc.plugin.plan.QfcWriteHandle;
import io.qfc.plugin.plan.RefreshHandle;
import io.qfc.plugin.planning.BucketPushdown;
import io.qfc.plugin.planning.Pushdown;
import io.qfc.plugin.planning.statistics.TableStatisticsEstimator;
import io.qfc.plugin.transaction.QfcTransaction;
import io.qfc.plugin.transaction.StatementContext;
import io.qfc.plugin.transaction.TableFiles;
import io.qfc.plugin.write.InsertCommitter;
import io.qfc.plugin.write.RowChangeCommitter;
import io.qfc.plugin.write.partitioning.WriteLayouts;
import io.trino.spi.RefreshType;
import io.trino.spi.connector.AggregateFunction;
import io.trino.spi.connector.AggregationApplicationResult;
import io.trino.spi.connector.BeginTableExecuteResult;
import io.trino.spi.connector.CatalogSchemaTableName;
import io.trino.spi.connector.ColumnHandle;
import io.trino.spi.connector.ColumnMetadata;
import io.trino.spi.connector.ColumnPosition;
import io.trino.spi.connector.ConnectorAccessControl;
import io.trino.spi.connector.ConnectorAnalyzeMetadata;
import io.trino.spi.connector.ConnectorInsertTableHandle;
import io.trino.spi.connector.ConnectorMaterializedViewDefinition;
import io.trino.spi.connector.ConnectorMergeTableHandle;
import io.trino.spi.connector.ConnectorMetadata;
import io.trino.spi.connector.ConnectorOutputMetadata;
import io.trino.spi.connector.ConnectorOutputTableHandle;
import io.trino.spi.connector.ConnectorPartitioningHandle;
import io.trino.spi.connector.ConnectorSession;
import io.trino.spi.connector.ConnectorTableExecuteHandle;
import io.trino.spi.connector.ConnectorTableHandle;
import io.trino.spi.connector.ConnectorTableLayout;
import io.trino.spi.connector.ConnectorTableMetadata;
import io.trino.spi.connector.ConnectorTableProperties;
import io.trino.spi.connector.ConnectorTableVersion;
import io.trino.spi.connector.ConnectorViewDefinition;
import io.trino.spi.connector.Constraint;
import io.trino.spi.connector.ConstraintApplicationResult;
import io.trino.spi.connector.JoinApplicationResult;
import io.trino.spi.connector.JoinStatistics;
import io.trino.spi.connector.JoinType;
import io.trino.spi.connector.LimitApplicationResult;
import io.trino.spi.connector.MaterializedViewFreshness;
import io.trino.spi.connector.ProjectionApplicationResult;
import io.trino.spi.connector.RelationColumnsMetadata;
import io.trino.spi.connector.RelationCommentMetadata;
import io.trino.spi.connector.RelationType;
import io.trino.spi.connector.RetryMode;
import io.trino.spi.connector.RowChangeParadigm;
import io.trino.spi.connector.SaveMode;
import io.trino.spi.connector.SchemaTableName;
import io.trino.spi.connector.SortItem;
import io.trino.spi.connector.SystemTable;
import io.trino.spi.connector.TableFunctionApplicationResult;
import io.trino.spi.connector.TopNApplicationResult;
import io.trino.spi.connector.WriterScalingOptions;
import io.trino.spi.expression.ConnectorExpression;
import io.trino.spi.function.table.ConnectorTableFunctionHandle;
import io.trino.spi.security.TrinoPrincipal;
import io.trino.spi.statistics.ComputedStatistics;
import io.trino.spi.statistics.TableStatistics;
import io.trino.spi.type.Type;
import org.jspecify.annotations.Nullable;

import java.util.Collection;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.UnaryOperator;

import static io.qfc.metastore.catalog.Relation.Kind.MATERIALIZED_VIEW;
import static io.qfc.metastore.catalog.Relation.Kind.TABLE;
import static io.qfc.metastore.catalog.Relation.Kind.VIEW;
import static io.qfc.plugin.plan.DamagedTableHandle.nameOf;
import static io.qfc.plugin.plan.DamagedTableHandle.readable;

/// Hands each of the engine's calls to the class whose job it is. There is one for each transaction.
final class QfcMetadata
        implements ConnectorMetadata
{
    private final QfcTransaction transaction;
    private final NameOperations names;
    private final RelationLister relations;
    private final TableDefinitionMapper definitions;
    private final SystemTableProvider systemTables;
    private final ViewOperations views;
    private final FreshnessChecker freshness;
    private final MaterializedViewRefresher refreshes;
    private final TableAlterer alterer;
    private final TableStatisticsEstimator estimates;
    private final Pushdown pushdown;
    private final Backfill backfill;
    private final InsertCommitter inserts;
    private final RowChangeCommitter rowChanges;
    private final TableProcedures procedures;
    private final Optimize optimize;

    QfcMetadata(
            QfcTransaction transaction,
            NameOperations names,
            RelationLister relations,
            TableDefinitionMapper definitions,
            SystemTableProvider systemTables,
            ViewOperations views,
            FreshnessChecker freshness,
            MaterializedViewRefresher refreshes,
            TableAlterer alterer,
            TableStatisticsEstimator estimates,
            Pushdown pushdown,
            Backfill backfill,
            InsertCommitter inserts,
            RowChangeCommitter rowChanges,
            TableProcedures procedures,
            Optimize optimize)
    {
        this.transaction = transaction;
        this.names = names;
        this.relations = relations;
        this.definitions = definitions;
        this.systemTables = systemTables;
        this.views = views;
        this.freshness = freshness;
        this.refreshes = refreshes;
        this.alterer = alterer;
        this.estimates = estimates;
        this.pushdown = pushdown;
        this.backfill = backfill;
        this.inserts = inserts;
        this.rowChanges = rowChanges;
        this.procedures = procedures;
        this.optimize = optimize;
    }

    private TableFiles files(ConnectorTableHandle table)
    {
        return transaction.files(readable(table).table());
    }

    private StatementContext statement(ConnectorSession session)
    {
        return transaction.statement(session.getQueryId());
    }

    @Override
    public List<String> listSchemaNames(ConnectorSession session)
    {
        return names.schemas();
    }

    @Override
    public boolean schemaExists(ConnectorSession session, String schema)
    {
        return names.schemaExists(schema);
    }

    @Override
    public void createSchema(ConnectorSession session, String schema, Map<String, Object> properties, TrinoPrincipal owner)
    {
        names.createSchema(schema);
    }

    @Override
    public void dropSchema(ConnectorSession session, String schema, boolean cascade)
    {
        names.dropSchema(schema, cascade);
    }

    @Override
    public void renameSchema(ConnectorSession session, String from, String to)
    {
        names.renameSchema(from, to);
    }

    @Override
    public @Nullable ConnectorTableHandle getTableHandle(ConnectorSession session, SchemaTableName name, Optional<ConnectorTableVersion> startVersion, Optional<ConnectorTableVersion> endVersion)
    {
        return names.findTable(session, name, startVersion, endVersion).orElse(null);
    }

    @Override
    public void dropTable(ConnectorSession session, ConnectorTableHandle table)
    {
        names.drop(nameOf(table), TABLE);
    }

    @Override
    public void renameTable(ConnectorSession session, ConnectorTableHandle table, SchemaTableName to)
    {
        names.rename(nameOf(table), to, TABLE);
    }

    @Override
    public List<SchemaTableName> listTables(ConnectorSession session, Optional<String> schema)
    {
        return List.copyOf(relations.relationTypes(schema).keySet());
    }

    @Override
    public Map<SchemaTableName, RelationType> getRelationTypes(ConnectorSession session, Optional<String> schema)
    {
        return relations.relationTypes(schema);
    }

    @Override
    public Iterator<RelationColumnsMetadata> streamRelationColumns(ConnectorSession session, Optional<String> schema, UnaryOperator<Set<SchemaTableName>> filter)
    {
        return relations.columns(schema, filter).iterator();
    }

    @Override
    public Iterator<RelationCommentMetadata> streamRelationComments(ConnectorSession session, Optional<String> schema, UnaryOperator<Set<SchemaTableName>> filter)
    {
        return relations.comments(schema, filter).iterator();
    }

    @Override
    public SchemaTableName getTableName(ConnectorSession session, ConnectorTableHandle table)
    {
        return nameOf(table);
    }

    @Override
    public ConnectorTableMetadata getTableMetadata(ConnectorSession session, ConnectorTableHandle table)
    {
        return definitions.tableMetadata(readable(table));
    }

    @Override
    public Map<String, ColumnHandle> getColumnHandles(ConnectorSession session, ConnectorTableHandle table)
    {
        return definitions.columnHandles(readable(table));
    }

    @Override
    public ColumnMetadata getColumnMetadata(ConnectorSession session, ConnectorTableHandle table, ColumnHandle column)
    {
        return definitions.columnMetadata(readable(table), (QfcColumnHandle) column);
    }

    @Override
    public Optional<SystemTable> getSystemTable(ConnectorSession session, SchemaTableName name)
    {
        return systemTables.find(session, name);
    }

    @Override
    public Optional<CatalogSchemaTableName> redirectTable(ConnectorSession session, SchemaTableName name)
    {
        return systemTables.redirect(name);
    }

    @Override
    public void createView(ConnectorSession session, SchemaTableName name, ConnectorViewDefinition view, Map<String, Object> properties, boolean replace)
    {
        views.createView(name, view, replace);
    }

    @Override
    public Optional<ConnectorViewDefinition> getView(ConnectorSession session, SchemaTableName name)
    {
        return views.findView(statement(session), name);
    }

    @Override
    public List<SchemaTableName> listViews(ConnectorSession session, Optional<String> schema)
    {
        return views.names(schema, VIEW);
    }

    @Override
    public Map<SchemaTableName, ConnectorViewDefinition> getViews(ConnectorSession session, Optional<String> schema)
    {
        return views.views(schema);
    }

    @Override
    public void refreshView(ConnectorSession session, SchemaTableName name, ConnectorViewDefinition view)
    {
        views.edit(name, VIEW, _ -> ViewDocument.of(view));
    }

    @Override
    public void setViewComment(ConnectorSession session, SchemaTableName name, Optional<String> comment)
    {
        views.edit(name, VIEW, view -> view.withComment(comment));
    }

    @Override
    public void setViewColumnComment(ConnectorSession session, SchemaTableName name, String column, Optional<String> comment)
    {
        views.edit(name, VIEW, view -> view.withColumnComment(column, comment));
    }

    @Override
    public void renameView(ConnectorSession session, SchemaTableName from, SchemaTableName to)
    {
        names.rename(from, to, VIEW);
    }

    @Override
    public void dropView(ConnectorSession session, SchemaTableName name)
    {
        names.drop(name, VIEW);
    }

    @Override
    public void createMaterializedView(ConnectorSession session, SchemaTableName name, ConnectorMaterializedViewDefinition view, Map<String, Object> properties, boolean replace, boolean ignoreExisting)
    {
        views.createMaterializedView(name, view, properties, replace, ignoreExisting);
    }

    @Override
    public Optional<ConnectorMaterializedViewDefinition> getMaterializedView(ConnectorSession session, SchemaTableName name)
    {
        return views.findMaterializedView(statement(session), name);
    }

    @Override
    public List<SchemaTableName> listMaterializedViews(ConnectorSession session, Optional<String> schema)
    {
        return views.names(schema, MATERIALIZED_VIEW);
    }

    @Override
    public Map<SchemaTableName, ConnectorMaterializedViewDefinition> getMaterializedViews(ConnectorSession session, Optional<String> schema)
    {
        return views.materializedViews(schema);
    }

    @Override
    public Map<String, Object> getMaterializedViewProperties(ConnectorSession session, SchemaTableName name, ConnectorMaterializedViewDefinition view)
    {
        return definitions.tableMetadata(names.storageOf(name)).getProperties();
    }

    @Override
    public void setMaterializedViewProperties(ConnectorSession session, SchemaTableName name, Map<String, Optional<Object>> properties)
    {
        alterer.setProperties(names.storageOf(name), properties);
    }

    @Override
    public void setMaterializedViewColumnComment(ConnectorSession session, SchemaTableName name, String column, Optional<String> comment)
    {
        views.edit(name, MATERIALIZED_VIEW, view -> view.withColumnComment(column, comment));
    }

    @Override
    public void renameMaterializedView(ConnectorSession session, SchemaTableName from, SchemaTableName to)
    {
        names.rename(from, to, MATERIALIZED_VIEW);
    }

    @Override
    public void dropMaterializedView(ConnectorSession session, SchemaTableName name)
    {
        names.drop(name, MATERIALIZED_VIEW);
    }

    @Override
    public MaterializedViewFreshness getMaterializedViewFreshness(ConnectorSession session, SchemaTableName name, boolean considerGracePeriod)
    {
        return freshness.of(session, name, considerGracePeriod);
    }

    @Override
    @SuppressWarnings("removal") // The default refuses every refresh
    public boolean delegateMaterializedViewRefreshToConnector(ConnectorSession session, SchemaTableName name)
    {
        // The engine asks this before it analyzes the view's query
        statement(session).setKind(StatementContext.Kind.REFRESH);
        return false;
    }

    @Override
    public ConnectorInsertTableHandle beginRefreshMaterializedView(ConnectorSession session, ConnectorTableHandle storage, List<ConnectorTableHandle> sources, boolean hasForeignSources, RetryMode retryMode, RefreshType type)
    {
        return refreshes.begin(statement(session), session, readable(storage), Lists.transform(sources, QfcTableHandle.class::cast), hasForeignSources, type);
    }

    @Override
    public Optional<ConnectorOutputMetadata> finishRefreshMaterializedView(
            ConnectorSession session,
            ConnectorTableHandle storage,
            ConnectorInsertTableHandle write,
            Collection<Slice> fragments,
            Collection<ComputedStatistics> statistics,
            List<ConnectorTableHandle> sources,
            boolean hasForeignSources,
            boolean hasTableFunctions,
            boolean nonDeterministic)
    {
        boolean complete = !(hasForeignSources || hasTableFunctions || nonDeterministic);
        refreshes.finish(statement(session), session, readable(storage), (RefreshHandle) write, fragments, Lists.transform(sources, QfcTableHandle.class::cast), complete);
        return Optional.empty();
    }

    @Override
    public void beginQuery(ConnectorSession session)
    {
        transaction.beginStatement(session);
    }

    @Override
    public void cleanupQuery(ConnectorSession session)
    {
        transaction.endStatement(session.getQueryId());
    }

    @Override
    public void addColumn(ConnectorSession session, ConnectorTableHandle table, ColumnMetadata column, ColumnPosition position)
    {
        alterer.addColumn(session, readable(table), column, position);
    }

    @Override
    public void dropColumn(ConnectorSession session, ConnectorTableHandle table, ColumnHandle column)
    {
        alterer.dropColumn(readable(table), (QfcColumnHandle) column);
    }

    @Override
    public void renameColumn(ConnectorSession session, ConnectorTableHandle table, ColumnHandle column, String name)
    {
        alterer.renameColumn(readable(table), (QfcColumnHandle) column, name);
    }

    @Override
    public void setColumnType(ConnectorSession session, ConnectorTableHandle table, ColumnHandle column, Type type)
    {
        alterer.setColumnType(readable(table), (QfcColumnHandle) column, type);
    }

    @Override
    public void dropNotNullConstraint(ConnectorSession session, ConnectorTableHandle table, ColumnHandle column)
    {
        alterer.dropNotNull(readable(table), (QfcColumnHandle) column);
    }

    @Override
    public void setDefaultValue(ConnectorSession session, ConnectorTableHandle table, ColumnHandle column, String literal)
    {
        alterer.setDefault(readable(table), (QfcColumnHandle) column, Optional.of(literal));
    }

    @Override
    public void dropDefaultValue(ConnectorSession session, ConnectorTableHandle table, ColumnHandle column)
    {
        alterer.setDefault(readable(table), (QfcColumnHandle) column, Optional.empty());
    }

    @Override
    public void setColumnComment(ConnectorSession session, ConnectorTableHandle table, ColumnHandle column, Optional<String> comment)
    {
        alterer.setColumnComment(readable(table), (QfcColumnHandle) column, comment);
    }

    @Override
    public void addField(ConnectorSession session, ConnectorTableHandle table, List<String> parentPath, String name, Type type, boolean ignoreExisting)
    {
        alterer.addField(readable(table), parentPath, name, type, ignoreExisting);
    }

    @Override
    public void dropField(ConnectorSession session, ConnectorTableHandle table, ColumnHandle column, List<String> path)
    {
        alterer.dropField(readable(table), (QfcColumnHandle) column, path);
    }

    @Override
    public void renameField(ConnectorSession session, ConnectorTableHandle table, List<String> path, String name)
    {
        alterer.renameField(readable(table), path, name);
    }

    @Override
    public void setFieldType(ConnectorSession session, ConnectorTableHandle table, List<String> path, Type type)
    {
        alterer.setFieldType(readable(table), path, type);
    }

    @Override
    public void setTableComment(ConnectorSession session, ConnectorTableHandle table, Optional<String> comment)
    {
        alterer.setComment(readable(table), comment);
    }

    @Override
    public void setTableProperties(ConnectorSession session, ConnectorTableHandle table, Map<String, Optional<Object>> properties)
    {
        alterer.setProperties(readable(table), properties);
    }

    @Override
    public void createTable(ConnectorSession session, ConnectorTableMetadata table, SaveMode saveMode)
    {
        inserts.createTable(table, saveMode);
    }

    @Override
    public ConnectorTableProperties getTableProperties(ConnectorSession session, ConnectorTableHandle table)
    {
        return pushdown.properties(session, readable(table).plan());
    }

    @Override
    public Optional<TableFunctionApplicationResult<ConnectorTableHandle>> applyTableFunction(ConnectorSession session, ConnectorTableFunctionHandle call)
    {
        return call instanceof ReadFiles.Call files ? Optional.of(files.toScan(transaction)) : Optional.empty();
    }

    @Override
    public TableStatistics getTableStatistics(ConnectorSession session, ConnectorTableHandle table)
    {
        return estimates.get(session, statement(session), readable(table).plan(), files(table));
    }

    @Override
    public ConnectorAnalyzeMetadata getStatisticsCollectionMetadata(ConnectorSession session, ConnectorTableHandle table, Map<String, Object> properties)
    {
        return Backfill.plan(readable(table));
    }

    @Override
    public ConnectorTableHandle beginStatisticsCollection(ConnectorSession session, ConnectorTableHandle table)
    {
        return table;
    }

    @Override
    public void finishStatisticsCollection(ConnectorSession session, ConnectorTableHandle table, Collection<ComputedStatistics> statistics)
    {
        backfill.analyze(session, transaction.table(readable(table).tableId()));
    }

    @Override
    public Optional<ConstraintApplicationResult<ConnectorTableHandle>> applyFilter(ConnectorSession session, ConnectorTableHandle table, Constraint constraint)
    {
        if (statement(session).kind() == StatementContext.Kind.OPTIMIZE) {
            Optimize.checkFilter(session, constraint);
        }
        return pushdown.filter(session, readable(table).plan(), constraint);
    }

    @Override
    public Optional<ProjectionApplicationResult<ConnectorTableHandle>> applyProjection(
            ConnectorSession session,
            ConnectorTableHandle table,
            List<ConnectorExpression> projections,
            Map<String, ColumnHandle> assignments)
    {
        return pushdown.project(session, readable(table).plan(), projections, assignments);
    }

    @Override
    public Optional<AggregationApplicationResult<ConnectorTableHandle>> applyAggregation(
            ConnectorSession session,
            ConnectorTableHandle table,
            List<AggregateFunction> aggregates,
            Map<String, ColumnHandle> assignments,
            List<List<ColumnHandle>> groupingSets)
    {
        return pushdown.aggregate(session, readable(table).plan(), aggregates, assignments, groupingSets);
    }

    @Override
    public Optional<JoinApplicationResult<ConnectorTableHandle>> applyJoin(
            ConnectorSession session,
            JoinType joinType,
            ConnectorTableHandle left,
            ConnectorTableHandle right,
            ConnectorExpression condition,
            Map<String, ColumnHandle> leftAssignments,
            Map<String, ColumnHandle> rightAssignments,
            JoinStatistics statistics)
    {
        return pushdown.join(session, joinType, condition, readable(left).plan(), leftAssignments, readable(right).plan(), rightAssignments);
    }

    @Override
    public Optional<TopNApplicationResult<ConnectorTableHandle>> applyTopN(ConnectorSession session, ConnectorTableHandle table, long count, List<SortItem> sortItems, Map<String, ColumnHandle> assignments)
    {
        return pushdown.topN(session, readable(table).plan(), count, sortItems, assignments);
    }

    @Override
    public Optional<LimitApplicationResult<ConnectorTableHandle>> applyLimit(ConnectorSession session, ConnectorTableHandle table, long limit)
    {
        return pushdown.limit(session, readable(table).plan(), limit);
    }

    @Override
    public Optional<ConnectorTableHandle> applyPartitioning(ConnectorSession session, ConnectorTableHandle table, Optional<ConnectorPartitioningHandle> wanted, List<ColumnHandle> columns)
    {
        return pushdown.buckets(session, readable(table).plan(), wanted, columns);
    }

    @Override
    public Optional<ConnectorPartitioningHandle> getCommonPartitioningHandle(ConnectorSession session, ConnectorPartitioningHandle left, ConnectorPartitioningHandle right)
    {
        return BucketPushdown.common(left, right);
    }

    @Override
    public Optional<ConnectorTableLayout> getLayoutForTableExecute(ConnectorSession session, ConnectorTableExecuteHandle call)
    {
        return call instanceof OptimizeHandle rewrite ? WriteLayouts.of(rewrite.write().definition()) : Optional.empty();
    }

    @Override
    public Optional<ConnectorTableLayout> getNewTableLayout(ConnectorSession session, ConnectorTableMetadata table)
    {
        return WriteLayouts.of(definitions.define(table));
    }

    @Override
    public Optional<ConnectorTableLayout> getInsertLayout(ConnectorSession session, ConnectorTableHandle table)
    {
        return WriteLayouts.of(readable(table).definition());
    }

    @Override
    public ConnectorOutputTableHandle beginCreateTable(ConnectorSession session, ConnectorTableMetadata table, Optional<ConnectorTableLayout> layout, RetryMode retryMode, boolean replace)
    {
        statement(session).setKind(StatementContext.Kind.INSERT);
        return inserts.beginCreateTable(table, replace);
    }

    @Override
    public Optional<ConnectorOutputMetadata> finishCreateTable(ConnectorSession session, ConnectorOutputTableHandle write, Collection<Slice> fragments, Collection<ComputedStatistics> statistics)
    {
        inserts.finishCreateTable((QfcWriteHandle) write, fragments);
        return Optional.empty();
    }

    @Override
    public ConnectorInsertTableHandle beginInsert(ConnectorSession session, ConnectorTableHandle table, List<ColumnHandle> columns, RetryMode retryMode)
    {
        statement(session).setKind(StatementContext.Kind.INSERT);
        return InsertCommitter.beginInsert(transaction, readable(table));
    }

    @Override
    public Optional<ConnectorOutputMetadata> finishInsert(ConnectorSession session, ConnectorInsertTableHandle write, List<ConnectorTableHandle> sources, Collection<Slice> fragments, Collection<ComputedStatistics> statistics)
    {
        inserts.finishInsert((QfcWriteHandle) write, fragments);
        return Optional.empty();
    }

    @Override
    public WriterScalingOptions getNewTableWriterScalingOptions(ConnectorSession session, SchemaTableName name, Map<String, Object> properties)
    {
        return WriterScalingOptions.ENABLED;
    }

    @Override
    public WriterScalingOptions getInsertWriterScalingOptions(ConnectorSession session, ConnectorTableHandle table)
    {
        return WriterScalingOptions.ENABLED;
    }

    @Override
    public RowChangeParadigm getRowChangeParadigm(ConnectorSession session, ConnectorTableHandle table)
    {
        return RowChangeParadigm.DELETE_ROW_AND_INSERT_ROW;
    }

    @Override
    public ColumnHandle getMergeRowIdColumnHandle(ConnectorSession session, ConnectorTableHandle table)
    {
        statement(session).setChangedTable(readable(table).tableId());
        return QfcColumnHandle.ROW_ID;
    }

    @Override
    public ConnectorMergeTableHandle beginMerge(ConnectorSession session, ConnectorTableHandle table, Map<Integer, Collection<ColumnHandle>> updatedColumns, RetryMode retryMode)
    {
        return rowChanges.beginMerge(statement(session), readable(table));
    }

    @Override
    public void finishMerge(ConnectorSession session, ConnectorMergeTableHandle merge, List<ConnectorTableHandle> sources, Collection<Slice> fragments, Collection<ComputedStatistics> statistics)
    {
        rowChanges.finishMerge(statement(session), (QfcMergeHandle) merge, fragments);
    }

    @Override
    public Optional<ConnectorTableHandle> applyDelete(ConnectorSession session, ConnectorTableHandle table)
    {
        return rowChanges.applyDelete(readable(table));
    }

    @Override
    public OptionalLong executeDelete(ConnectorSession session, ConnectorTableHandle table)
    {
        return OptionalLong.of(rowChanges.deleteFiles(session, readable(table)));
    }

    @Override
    public void truncateTable(ConnectorSession session, ConnectorTableHandle table)
    {
        rowChanges.truncate(readable(table));
    }

    @Override
    public Optional<ConnectorTableExecuteHandle> getTableHandleForExecute(ConnectorSession session, ConnectorAccessControl accessControl, ConnectorTableHandle table, String name, Map<String, Object> arguments, RetryMode retryMode)
    {
        ConnectorTableExecuteHandle call = procedures.plan(session, accessControl, readable(table), name, arguments);
        if (call instanceof OptimizeHandle) {
            statement(session).setKind(StatementContext.Kind.OPTIMIZE);
        }
        return Optional.of(call);
    }

    @Override
    public BeginTableExecuteResult<ConnectorTableExecuteHandle, ConnectorTableHandle> beginTableExecute(ConnectorSession session, ConnectorTableExecuteHandle call, ConnectorTableHandle table)
    {
        transaction.checkCanWriteAlone();
        return optimize.begin((OptimizeHandle) call, readable(table));
    }

    @Override
    public Map<String, Long> finishTableExecute(ConnectorSession session, ConnectorTableExecuteHandle call, Collection<Slice> fragments, List<Object> scanned)
    {
        return optimize.finish(transaction, (OptimizeHandle) call, fragments, scanned);
    }

    @Override
    public Map<String, Long> executeTableExecute(ConnectorSession session, ConnectorTableExecuteHandle call)
    {
        return procedures.execute(session, transaction, call);
    }
}
