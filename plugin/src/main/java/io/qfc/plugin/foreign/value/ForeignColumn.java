package io.qfc.plugin.foreign.value;

import io.trino.spi.connector.ColumnHandle;
import io.trino.spi.type.Type;

import java.util.Locale;

/// A column of foreign files.
///
/// @param name in lower case
public record ForeignColumn(String name, Type type, Spelling spelling)
        implements ColumnHandle
{
    public static String sqlName(String name)
    {
        return name.toLowerCase(Locale.ENGLISH);
    }

    @Override
    public String toString()
    {
        return name;
    }
}
