package io.qfc.plugin.metadata;

import io.airlift.log.Logger;
import io.qfc.metastore.catalog.Relation;
import io.qfc.metastore.catalog.RelationName;
import io.qfc.metastore.definition.TableDefinition;
import io.qfc.metastore.error.MetastoreException;
import io.qfc.plugin.transaction.QfcTransaction;
import io.trino.spi.connector.RelationColumnsMetadata;
import io.trino.spi.connector.RelationCommentMetadata;
import io.trino.spi.connector.RelationType;
import io.trino.spi.connector.SchemaTableName;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

import static com.google.common.collect.ImmutableMap.toImmutableMap;
import static com.google.common.collect.ImmutableSet.toImmutableSet;
import static io.qfc.plugin.transaction.RelationNames.toTrinoName;
import static java.util.Objects.requireNonNull;

/// Lists relations in bulk, as clients do. A table that cannot be read is listed by name alone.
public final class RelationLister
{
    private static final Logger log = Logger.get(RelationLister.class);

    private final QfcTransaction transaction;
    private final TableDefinitionMapper definitions;

    public RelationLister(QfcTransaction transaction, TableDefinitionMapper definitions)
    {
        this.transaction = requireNonNull(transaction, "transaction is null");
        this.definitions = requireNonNull(definitions, "definitions is null");
    }

    public Map<SchemaTableName, RelationType> relationTypes(Optional<String> schema)
    {
        return transaction.listRelations(schema).stream().collect(toImmutableMap(relation -> toTrinoName(relation.name()), relation -> switch (relation.kind()) {
            case TABLE -> RelationType.TABLE;
            case VIEW -> RelationType.VIEW;
            case MATERIALIZED_VIEW -> RelationType.MATERIALIZED_VIEW;
        }));
    }

    public List<RelationColumnsMetadata> columns(Optional<String> schema, UnaryOperator<Set<SchemaTableName>> filter)
    {
        List<Relation> relations = relations(schema, filter);
        Map<RelationName, TableDefinition> tables = tableDefinitions(relations);
        return relations.stream().flatMap(relation -> {
            SchemaTableName name = toTrinoName(relation.name());
            return switch (relation.kind()) {
                case TABLE -> Stream.ofNullable(tables.get(relation.name())).map(table -> RelationColumnsMetadata.forTable(name, definitions.columns(table)));
                case VIEW -> Stream.of(RelationColumnsMetadata.forView(name, ViewDocument.of(relation).toView().getColumns()));
                case MATERIALIZED_VIEW -> Stream.of(RelationColumnsMetadata.forMaterializedView(name, ViewDocument.of(relation).materializedColumns()));
            };
        }).toList();
    }

    public List<RelationCommentMetadata> comments(Optional<String> schema, UnaryOperator<Set<SchemaTableName>> filter)
    {
        List<Relation> relations = relations(schema, filter);
        Map<RelationName, TableDefinition> tables = tableDefinitions(relations);
        return relations.stream().map(relation -> {
            Optional<String> comment = relation.kind() == Relation.Kind.TABLE
                    ? Optional.ofNullable(tables.get(relation.name())).flatMap(TableDefinition::comment)
                    : ViewDocument.of(relation).comment();
            return RelationCommentMetadata.forRelation(toTrinoName(relation.name()), comment);
        }).toList();
    }

    private List<Relation> relations(Optional<String> schema, UnaryOperator<Set<SchemaTableName>> filter)
    {
        List<Relation> relations = transaction.listRelations(schema);
        Set<SchemaTableName> wanted = filter.apply(relations.stream().map(relation -> toTrinoName(relation.name())).collect(toImmutableSet()));
        return relations.stream().filter(relation -> wanted.contains(toTrinoName(relation.name()))).toList();
    }

    private Map<RelationName, TableDefinition> tableDefinitions(List<Relation> relations)
    {
        List<Relation> tables = relations.stream().filter(relation -> relation.kind() == Relation.Kind.TABLE).toList();
        return transaction.listDefinitions(tables, (name, failure) -> {
            if (!(failure instanceof MetastoreException.NotFound)) {
                log.warn("Table %s is listed without its details: %s", name, failure.getMessage());
            }
        });
    }
}
