package io.qfc.plugin.metadata;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Lists;
import io.airlift.json.JsonCodec;
import io.qfc.metastore.catalog.Relation;
import io.qfc.metastore.catalog.RelationName;
import io.trino.spi.TrinoException;
import io.trino.spi.connector.CatalogSchemaName;
import io.trino.spi.connector.CatalogSchemaTableName;
import io.trino.spi.connector.ConnectorMaterializedViewDefinition;
import io.trino.spi.connector.ConnectorMaterializedViewDefinition.WhenStaleBehavior;
import io.trino.spi.connector.ConnectorViewDefinition;
import io.trino.spi.connector.ConnectorViewDefinition.ViewColumn;
import io.trino.spi.type.TypeId;

import java.time.Duration;
import java.util.List;
import java.util.Optional;

import static io.qfc.plugin.error.QfcErrorCode.QFC_CORRUPT_FILE;
import static io.trino.spi.StandardErrorCode.COLUMN_NOT_FOUND;
import static java.util.Objects.requireNonNull;

/// The stored definition of a view or a materialized view. Its JSON has these components' names, which are permanent.
///
/// @param catalog with `schema` and `path`, where the query's unqualified names are looked up
/// @param owner whose rights the query runs with, unless `runAsInvoker`
public record ViewDocument(
        String sql,
        Optional<String> catalog,
        Optional<String> schema,
        List<PathElement> path,
        List<Output> columns,
        Optional<String> comment,
        Optional<String> owner,
        boolean runAsInvoker,
        Optional<Long> gracePeriodMillis,
        Optional<Boolean> failWhenStale)
{
    private static final JsonCodec<ViewDocument> CODEC = JsonCodec.jsonCodec(ViewDocument.class);

    /// @param type in SQL
    public record Output(String name, String type, Optional<String> comment) {}

    public record PathElement(String catalog, String schema) {}

    public ViewDocument
    {
        requireNonNull(sql, "sql is null");
        path = ImmutableList.copyOf(path);
        columns = ImmutableList.copyOf(columns);
    }

    public static ViewDocument of(ConnectorViewDefinition view)
    {
        return new ViewDocument(
                view.getOriginalSql(),
                view.getCatalog(),
                view.getSchema(),
                toPath(view.getPath()),
                Lists.transform(view.getColumns(), column -> new Output(column.getName(), column.getType().getId(), column.getComment())),
                view.getComment(),
                view.getOwner(),
                view.isRunAsInvoker(),
                Optional.empty(),
                Optional.empty());
    }

    public static ViewDocument of(ConnectorMaterializedViewDefinition view)
    {
        return new ViewDocument(
                view.getOriginalSql(),
                view.getCatalog(),
                view.getSchema(),
                toPath(view.getPath()),
                Lists.transform(view.getColumns(), column -> new Output(column.getName(), column.getType().getId(), column.getComment())),
                view.getComment(),
                view.getOwner(),
                false,
                view.getGracePeriod().map(Duration::toMillis),
                view.getWhenStaleBehavior().map(behavior -> behavior == WhenStaleBehavior.FAIL));
    }

    public static ViewDocument of(Relation view)
    {
        return fromJson(view.name(), view.document().orElseThrow());
    }

    public static ViewDocument fromJson(RelationName name, String json)
    {
        try {
            return CODEC.fromJson(json);
        }
        catch (IllegalArgumentException e) {
            throw new TrinoException(QFC_CORRUPT_FILE, "The catalog's definition of view %s is not valid".formatted(name), e);
        }
    }

    public String toJson()
    {
        return CODEC.toJson(this);
    }

    public ConnectorViewDefinition toView()
    {
        List<ViewColumn> viewColumns = columns.stream().map(column -> new ViewColumn(column.name(), TypeId.of(column.type()), column.comment())).toList();
        return new ConnectorViewDefinition(sql, catalog, schema, viewColumns, comment, owner, runAsInvoker, trinoPath());
    }

    public ConnectorMaterializedViewDefinition toMaterializedView(CatalogSchemaTableName storage)
    {
        return new ConnectorMaterializedViewDefinition(
                sql,
                Optional.of(storage),
                catalog,
                schema,
                materializedColumns(),
                gracePeriodMillis.map(Duration::ofMillis),
                failWhenStale.map(fail -> fail ? WhenStaleBehavior.FAIL : WhenStaleBehavior.INLINE),
                comment,
                owner,
                trinoPath());
    }

    public List<ConnectorMaterializedViewDefinition.Column> materializedColumns()
    {
        return columns.stream().map(column -> new ConnectorMaterializedViewDefinition.Column(column.name(), TypeId.of(column.type()), column.comment())).toList();
    }

    public ViewDocument withComment(Optional<String> newComment)
    {
        return new ViewDocument(sql, catalog, schema, path, columns, newComment, owner, runAsInvoker, gracePeriodMillis, failWhenStale);
    }

    public ViewDocument withColumnComment(String name, Optional<String> newComment)
    {
        if (columns.stream().noneMatch(column -> column.name().equalsIgnoreCase(name))) {
            throw new TrinoException(COLUMN_NOT_FOUND, "Column '%s' does not exist".formatted(name));
        }
        List<Output> edited = Lists.transform(columns, column -> column.name().equalsIgnoreCase(name) ? new Output(column.name(), column.type(), newComment) : column);
        return new ViewDocument(sql, catalog, schema, path, edited, comment, owner, runAsInvoker, gracePeriodMillis, failWhenStale);
    }

    private static List<PathElement> toPath(List<CatalogSchemaName> path)
    {
        return Lists.transform(path, element -> new PathElement(element.getCatalogName(), element.getSchemaName()));
    }

    private List<CatalogSchemaName> trinoPath()
    {
        return path.stream().map(element -> new CatalogSchemaName(element.catalog(), element.schema())).toList();
    }
}
