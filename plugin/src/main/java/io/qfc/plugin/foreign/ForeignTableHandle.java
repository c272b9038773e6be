package io.qfc.plugin.foreign;

import com.fasterxml.jackson.annotation.JsonIgnore;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableSet;
import io.qfc.plugin.foreign.value.ForeignColumn;
import io.trino.spi.connector.ColumnMetadata;
import io.trino.spi.connector.ConnectorTableHandle;
import io.trino.spi.connector.ConnectorTableMetadata;
import io.trino.spi.connector.SchemaTableName;
import io.trino.spi.predicate.TupleDomain;

import java.util.List;
import java.util.Set;

import static java.util.Objects.requireNonNullElse;

/// The files of one call of `read_files`.
///
/// @param folderColumns the names of those columns whose values come from folders in every file
/// @param wanted skips files and row groups; the engine still applies it to the rows
/// @param files stay on the coordinator
public record ForeignTableHandle(String location, List<ForeignColumn> columns, Set<String> folderColumns, TupleDomain<ForeignColumn> wanted, @JsonIgnore List<ForeignFile> files)
        implements ConnectorTableHandle
{
    public ForeignTableHandle
    {
        columns = ImmutableList.copyOf(columns);
        folderColumns = ImmutableSet.copyOf(folderColumns);
        files = ImmutableList.copyOf(requireNonNullElse(files, List.of()));
    }

    ForeignTableHandle withWanted(TupleDomain<ForeignColumn> narrower)
    {
        return new ForeignTableHandle(location, columns, folderColumns, narrower, files);
    }

    public ConnectorTableMetadata toMetadata(SchemaTableName name)
    {
        return new ConnectorTableMetadata(name, columns.stream().map(column -> new ColumnMetadata(column.name(), column.type())).toList());
    }

    @Override
    public String toString()
    {
        return "read_files(%s)".formatted(location);
    }
}
