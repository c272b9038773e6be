package io.qfc.plugin.foreign;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Maps;
import com.google.common.reflect.Reflection;
import io.qfc.plugin.foreign.value.ForeignColumn;
import io.trino.spi.connector.ColumnHandle;
import io.trino.spi.connector.ColumnMetadata;
import io.trino.spi.connector.ConnectorMetadata;
import io.trino.spi.connector.ConnectorSession;
import io.trino.spi.connector.ConnectorTableHandle;
import io.trino.spi.connector.ConnectorTableMetadata;
import io.trino.spi.connector.Constraint;
import io.trino.spi.connector.ConstraintApplicationResult;
import io.trino.spi.connector.SchemaTableName;
import io.trino.spi.predicate.TupleDomain;

import java.lang.reflect.InvocationTargetException;
import java.util.Arrays;
import java.util.Map;
import java.util.Optional;

import static java.util.Objects.requireNonNull;

/// Answers the engine's questions about a [ForeignTableHandle]. Every offer but a filter is declined, as the interface does by default.
public final class ForeignMetadata
        implements ConnectorMetadata
{
    private static final SchemaTableName NAME = new SchemaTableName("system", "read_files");

    private ForeignMetadata() {}

    /// Sends here each call that concerns foreign files, and all others to `tables`.
    public static ConnectorMetadata beside(ConnectorMetadata tables)
    {
        ForeignMetadata foreign = new ForeignMetadata();
        return Reflection.newProxy(ConnectorMetadata.class, (_, method, arguments) -> {
            try {
                boolean isForeign = arguments != null && Arrays.stream(arguments).anyMatch(ForeignTableHandle.class::isInstance);
                return method.invoke(isForeign ? foreign : tables, arguments);
            }
            catch (InvocationTargetException e) {
                throw requireNonNull(e.getCause());
            }
        });
    }

    @Override
    public SchemaTableName getTableName(ConnectorSession session, ConnectorTableHandle table)
    {
        return NAME;
    }

    @Override
    public ConnectorTableMetadata getTableMetadata(ConnectorSession session, ConnectorTableHandle table)
    {
        return ((ForeignTableHandle) table).toMetadata(NAME);
    }

    @Override
    public Map<String, ColumnHandle> getColumnHandles(ConnectorSession session, ConnectorTableHandle table)
    {
        return ImmutableMap.copyOf(Maps.uniqueIndex(((ForeignTableHandle) table).columns(), ForeignColumn::name));
    }

    @Override
    public ColumnMetadata getColumnMetadata(ConnectorSession session, ConnectorTableHandle table, ColumnHandle column)
    {
        return new ColumnMetadata(((ForeignColumn) column).name(), ((ForeignColumn) column).type());
    }

    @Override
    public Optional<ConstraintApplicationResult<ConnectorTableHandle>> applyFilter(ConnectorSession session, ConnectorTableHandle table, Constraint constraint)
    {
        ForeignTableHandle files = (ForeignTableHandle) table;
        TupleDomain<ForeignColumn> wanted = files.wanted().intersect(constraint.getSummary().transformKeys(ForeignColumn.class::cast));
        if (wanted.equals(files.wanted())) {
            return Optional.empty();
        }
        return Optional.of(new ConstraintApplicationResult<>(files.withWanted(wanted), constraint.getSummary(), constraint.getExpression(), false));
    }
}
