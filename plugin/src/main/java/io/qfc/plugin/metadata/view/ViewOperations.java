package io.qfc.plugin.metadata.view;

import io.qfc.metastore.catalog.Relation;
import io.qfc.metastore.catalog.Relation.Kind;
import io.qfc.metastore.catalog.RelationName;
import io.qfc.metastore.definition.TableDefinition;
import io.qfc.metastore.error.MetastoreException;
import io.qfc.plugin.metadata.TableDefinitionMapper;
import io.qfc.plugin.metadata.ViewDocument;
import io.qfc.plugin.transaction.DerivedName;
import io.qfc.plugin.transaction.QfcTransaction;
import io.qfc.plugin.transaction.StatementContext;
import io.trino.spi.catalog.CatalogName;
import io.trino.spi.connector.CatalogSchemaTableName;
import io.trino.spi.connector.ColumnMetadata;
import io.trino.spi.connector.ConnectorMaterializedViewDefinition;
import io.trino.spi.connector.ConnectorTableMetadata;
import io.trino.spi.connector.ConnectorViewDefinition;
import io.trino.spi.connector.SchemaTableName;
import io.trino.spi.type.TypeManager;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

import static com.google.common.collect.ImmutableMap.toImmutableMap;
import static io.qfc.plugin.transaction.RelationNames.toNewName;
import static io.qfc.plugin.transaction.RelationNames.toRelationName;
import static io.qfc.plugin.transaction.RelationNames.toTrinoName;
import static java.util.Objects.requireNonNull;

/// The definitions of views and materialized views. Each is one entry of the catalog, so each change is atomic.
public final class ViewOperations
{
    private final String catalogName;
    private final QfcTransaction transaction;
    private final TypeManager typeManager;
    private final TableDefinitionMapper definitions;

    public ViewOperations(CatalogName catalogName, QfcTransaction transaction, TypeManager typeManager, TableDefinitionMapper definitions)
    {
        this.catalogName = catalogName.toString();
        this.transaction = requireNonNull(transaction, "transaction is null");
        this.typeManager = requireNonNull(typeManager, "typeManager is null");
        this.definitions = requireNonNull(definitions, "definitions is null");
    }

    public void createView(SchemaTableName name, ConnectorViewDefinition view, boolean replace)
    {
        transaction.changeCatalog(catalog -> catalog.createView(toNewName(name), ViewDocument.of(view).toJson(), replace));
    }

    /// @param properties those of the storage table
    public void createMaterializedView(SchemaTableName name, ConnectorMaterializedViewDefinition view, Map<String, Object> properties, boolean replace, boolean ignoreExisting)
    {
        List<ColumnMetadata> columns = view.getColumns().stream().map(column -> new ColumnMetadata(column.getName(), typeManager.getType(column.getType()))).toList();
        TableDefinition storage = definitions.define(new ConnectorTableMetadata(name, columns, properties));
        RelationName newName = toNewName(name);
        transaction.changeCatalog(catalog -> {
            try {
                catalog.createMaterializedView(newName, ViewDocument.of(view).toJson(), storage, replace);
            }
            catch (MetastoreException.AlreadyExists e) {
                if (!ignoreExisting) {
                    throw e;
                }
            }
        });
    }

    public Optional<ConnectorViewDefinition> findView(StatementContext statement, SchemaTableName name)
    {
        return find(statement, name, Kind.VIEW).map(view -> ViewDocument.of(view).toView());
    }

    public Optional<ConnectorMaterializedViewDefinition> findMaterializedView(StatementContext statement, SchemaTableName name)
    {
        return find(statement, name, Kind.MATERIALIZED_VIEW).map(this::toMaterializedView);
    }

    public List<SchemaTableName> names(Optional<String> schema, Kind kind)
    {
        return relations(schema, kind).map(view -> toTrinoName(view.name())).toList();
    }

    public Map<SchemaTableName, ConnectorViewDefinition> views(Optional<String> schema)
    {
        return relations(schema, Kind.VIEW).collect(toImmutableMap(view -> toTrinoName(view.name()), view -> ViewDocument.of(view).toView()));
    }

    public Map<SchemaTableName, ConnectorMaterializedViewDefinition> materializedViews(Optional<String> schema)
    {
        return relations(schema, Kind.MATERIALIZED_VIEW).collect(toImmutableMap(view -> toTrinoName(view.name()), this::toMaterializedView));
    }

    public void edit(SchemaTableName name, Kind kind, UnaryOperator<ViewDocument> edit)
    {
        RelationName view = toRelationName(name);
        transaction.changeCatalog(catalog -> catalog.editDocument(view, kind, json -> edit.apply(ViewDocument.fromJson(view, json)).toJson()));
    }

    /// The engine does not say which views a refresh goes through, so each that a statement looks up is remembered.
    private Optional<Relation> find(StatementContext statement, SchemaTableName name, Kind kind)
    {
        Optional<Relation> view = transaction.findRelation(name, kind);
        view.ifPresent(statement::addView);
        return view;
    }

    private Stream<Relation> relations(Optional<String> schema, Kind kind)
    {
        return transaction.listRelations(schema).stream().filter(relation -> relation.kind() == kind);
    }

    private ConnectorMaterializedViewDefinition toMaterializedView(Relation view)
    {
        return ViewDocument.of(view).toMaterializedView(new CatalogSchemaTableName(catalogName, DerivedName.storageOf(toTrinoName(view.name()))));
    }
}
