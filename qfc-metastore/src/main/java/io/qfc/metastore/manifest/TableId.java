package io.qfc.metastore.manifest;

import io.qfc.metastore.store.GeneratedName;

import static com.google.common.base.Preconditions.checkArgument;

/// The identity of a table, which survives renames and is never used again. It names the table's directory.
public record TableId(String value)
{
    public TableId
    {
        checkArgument(GeneratedName.isValid(value), "a table id must be 32 hexadecimal digits");
    }

    public long createdMillis()
    {
        return GeneratedName.createdMillis(value).orElseThrow();
    }

    @Override
    public String toString()
    {
        return value;
    }
}
