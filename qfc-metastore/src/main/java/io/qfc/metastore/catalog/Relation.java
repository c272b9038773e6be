package io.qfc.metastore.catalog;

import io.qfc.metastore.manifest.TableId;

import java.util.Optional;

import static com.google.common.base.Preconditions.checkArgument;

/// What a name in a schema stands for.
///
/// @param tableId the table, or a materialized view's storage; empty for a view
/// @param document a view's or materialized view's definition, which the metastore does not interpret
public record Relation(RelationName name, Kind kind, Optional<TableId> tableId, Optional<String> document)
{
    public Relation
    {
        checkArgument(tableId.isEmpty() == (kind == Kind.VIEW) && document.isEmpty() == (kind == Kind.TABLE), "%s is not a complete %s", name, kind);
    }

    public enum Kind
    {
        TABLE("table", "Table"),
        VIEW("view", "View"),
        MATERIALIZED_VIEW("materialized_view", "Materialized view");

        private final String kindName;
        private final String title;

        Kind(String kindName, String title)
        {
            this.kindName = kindName;
            this.title = title;
        }

        String title()
        {
            return title;
        }

        /// The kind's permanent name.
        @Override
        public String toString()
        {
            return kindName;
        }
    }
}
