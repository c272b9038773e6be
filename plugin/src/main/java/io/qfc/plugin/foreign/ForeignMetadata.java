package io.qfc.plugin.foreign;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Maps;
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
import org.jspecify.annotations.Nullable;

import java.util.List;
import java.util.Map;
import java.util.Optional;

/// Answers the engine's questions about a [ForeignTableHandle]. Every offer but a filter is declined, as the interface does by default.
public final class ForeignMetadata
        implements ConnectorMetadata
{
    private static final SchemaTableName NAME = new SchemaTableName("system", "read_files");

    /// Whether a call of the engine's with these arguments is for this class to answer.
    public static boolean answers(List<@Nullable Object> arguments)
    {
        return arguments.stream().anyMatch(ForeignTableHandle.class::isInstance);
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
