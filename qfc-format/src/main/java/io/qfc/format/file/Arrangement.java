package io.qfc.format.file;

/// The standard layout strategies.
public enum Arrangement
{
    /// Each column is chunked on its own.
    STRUCT_OF_CHUNKS,
    /// Groups of rows, each holding every column. Version 1 knows no other.
    ROW_GROUPS,
}
