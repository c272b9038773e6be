package io.qfc.metastore.manifest;

import static com.google.common.base.Preconditions.checkArgument;

/// Refers to the file that lists all the deleted rows of one data file.
///
/// @param name relative to the table's directory
/// @param cardinality the number of deleted rows
public record DeletionVector(String name, long cardinality, int checksum)
{
    public DeletionVector
    {
        FileKind.DELETION_VECTOR.checkName(name);
        checkArgument(cardinality > 0, "a deletion vector is empty");
    }
}
