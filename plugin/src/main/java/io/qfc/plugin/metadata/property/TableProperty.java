package io.qfc.plugin.metadata.property;

import io.qfc.metastore.definition.DefinitionBuilder;
import io.qfc.metastore.definition.TableDefinition;
import io.trino.spi.session.PropertyMetadata;

import java.util.Optional;

/// One property of `CREATE TABLE ... WITH` and `ALTER TABLE ... SET PROPERTIES`.
public interface TableProperty
{
    /// The default should be null, so that only what a user sets is stored and shown.
    PropertyMetadata<?> metadata();

    /// Called once the builder has its columns.
    ///
    /// @param value empty to go back to the default
    void set(DefinitionBuilder table, Optional<Object> value);

    /// The value for SHOW CREATE TABLE; empty at the default.
    Optional<Object> get(TableDefinition table);

    /// Refuses a new or altered table whose columns or other properties do not go with this one.
    default void check(TableDefinition table) {}
}
