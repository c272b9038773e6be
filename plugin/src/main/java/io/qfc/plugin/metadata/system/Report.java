package io.qfc.plugin.metadata.system;

import io.trino.spi.connector.ColumnMetadata;
import io.trino.spi.connector.ConnectorSession;
import org.jspecify.annotations.Nullable;

import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/// The content of one system table.
interface Report
{
    List<ColumnMetadata> columns();

    /// Values are in Trino's native form, but text may be a `String`.
    ///
    /// @param session lacks the catalog's session properties
    /// @param wanted the positions of the columns that the query uses; others may be left null
    Stream<List<@Nullable Object>> rows(ConnectorSession session, Set<Integer> wanted);

    /// Whether it gives away values of the table, as bounds and partitions do.
    boolean showsValues();
}
