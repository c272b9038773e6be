package io.qfc.metastore.manifest;

import static com.google.common.base.Preconditions.checkArgument;

/// What a table records of one rollup of a data file.
///
/// @param id the [Rollup#id]
/// @param rowCount its groups, or zero if the writer found the rollup not worth storing
public record FileRollup(long id, long rowCount, long sizeBytes)
{
    public FileRollup
    {
        checkArgument(rowCount >= 0 && sizeBytes >= 0, "a rollup has a negative size");
    }

    public static FileRollup omitted(long id)
    {
        return new FileRollup(id, 0, 0);
    }

    public boolean isStored()
    {
        return rowCount > 0;
    }
}
