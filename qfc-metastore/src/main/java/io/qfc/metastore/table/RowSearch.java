package io.qfc.metastore.table;

import io.qfc.metastore.manifest.DataFile;

/// What a statement has looked for in its table, in order to change what it found or to insert what it did not.
@FunctionalInterface
public interface RowSearch
{
    /// False only if the statement would have passed over every live row of a file that it has not seen.
    boolean mayMatch(DataFile file);
}
