package io.qfc.plugin.catalog;

import io.qfc.metastore.catalog.RelationName;
import io.trino.spi.connector.SchemaTableName;

public final class Names
{
    private Names() {}

    public static RelationName toRelationName(SchemaTableName name)
    {
        return new RelationName(name.getSchemaName(), name.getTableName());
    }

    public static SchemaTableName toTrinoName(RelationName name)
    {
        return new SchemaTableName(name.schema(), name.name());
    }
}
