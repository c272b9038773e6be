package io.qfc.metastore.table;

import io.qfc.metastore.definition.TableDefinition;

import java.util.List;

/// Follows rows into the files that they have been rewritten to. A row has no identity but its values, so any equal row will do.
@FunctionalInterface
public interface RowMatcher
{
    /// Pairs each of the wanted rows with a candidate of its own that has the same values, bit for bit.
    ///
    /// @param definition under which all the files are read
    /// @return the candidates that were paired, which are fewer than the wanted rows if some have no equal
    List<FileRows> find(TableDefinition definition, List<FileRows> wanted, List<FileRows> candidates);
}
