package io.qfc.plugin.transaction;

import io.qfc.metastore.catalog.RelationName;
import io.trino.spi.TrinoException;
import io.trino.spi.connector.SchemaTableName;

import static io.trino.spi.StandardErrorCode.NOT_SUPPORTED;

public final class RelationNames
{
    private RelationNames() {}

    public static RelationName toRelationName(SchemaTableName name)
    {
        return new RelationName(name.getSchemaName(), name.getTableName());
    }

    /// A name for a relation to be created or renamed.
    public static RelationName toNewName(SchemaTableName name)
    {
        if (DerivedName.parse(name).isPresent()) {
            throw new TrinoException(NOT_SUPPORTED, "The name '%s' is reserved, since it ends like that of a system table".formatted(name));
        }
        return toRelationName(name);
    }

    public static SchemaTableName toTrinoName(RelationName name)
    {
        return new SchemaTableName(name.schema(), name.name());
    }
}
