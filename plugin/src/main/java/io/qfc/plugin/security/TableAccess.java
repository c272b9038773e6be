package io.qfc.plugin.security;

import io.qfc.metastore.catalog.Relation;
import io.qfc.plugin.transaction.DerivedName;
import io.trino.spi.TrinoException;
import io.trino.spi.connector.ColumnSchema;
import io.trino.spi.connector.ConnectorAccessControl;
import io.trino.spi.connector.SchemaTableName;
import io.trino.spi.security.AccessDeniedException;

import java.util.List;
import java.util.Map;
import java.util.Optional;

import static com.google.common.collect.ImmutableSet.toImmutableSet;
import static io.trino.spi.StandardErrorCode.NOT_SUPPORTED;

/// Checks a user's rights to a table, through the access control that the engine hands to procedures and
/// system tables. That one answers for the whole server, knows the user already, and takes a null context.
public record TableAccess(ConnectorAccessControl accessControl, SchemaTableName table)
{
    public void checkCanCreate()
    {
        accessControl.checkCanCreateTable(null, table, Map.of());
    }

    public void checkCanDrop(Relation.Kind kind)
    {
        if (kind == Relation.Kind.MATERIALIZED_VIEW) {
            accessControl.checkCanDropMaterializedView(null, table);
        }
        else {
            accessControl.checkCanDropTable(null, table);
        }
    }

    public void checkCanInsert()
    {
        accessControl.checkCanInsertIntoTable(null, table, Optional.empty());
    }

    public void checkCanAddColumn()
    {
        accessControl.checkCanAddColumn(null, table);
    }

    /// For whatever removes rows or history. The file-based rules would let anyone run a table's procedures.
    public void checkCanDelete()
    {
        DerivedName.viewStoredIn(table).ifPresentOrElse(
                view -> accessControl.checkCanRefreshMaterializedView(null, view),
                () -> accessControl.checkCanDeleteFromTable(null, table, Optional.empty()));
    }

    /// For whatever both removes rows and adds them.
    public void checkCanRewrite()
    {
        checkCanDelete();
        if (DerivedName.viewStoredIn(table).isEmpty()) {
            checkCanInsert();
        }
    }

    /// Requires access to the table and, for each of `columns`, to every value unmasked.
    ///
    /// @param shown what the user asks for, such as `statistics`
    public void checkCanSeeAllOf(List<ColumnSchema> columns, String shown)
    {
        accessControl.checkCanSelectFromColumns(null, table, Optional.empty(), columns.stream().map(ColumnSchema::getName).collect(toImmutableSet()));
        if (!columns.isEmpty() && isRestricted(columns)) {
            throw new AccessDeniedException("Cannot show the %s of table %s, which has a row filter or a column mask".formatted(shown, table));
        }
    }

    /// The engine refuses to hand a connector filters or masks, which is how it says that there are some.
    private boolean isRestricted(List<ColumnSchema> columns)
    {
        try {
            return !accessControl.getRowFilters(null, table).isEmpty() || !accessControl.getColumnMasks(null, table, columns).isEmpty();
        }
        catch (TrinoException e) {
            if (e.getErrorCode().equals(NOT_SUPPORTED.toErrorCode())) {
                return true;
            }
            throw e;
        }
    }
}
