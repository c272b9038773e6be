package io.qfc.tools.sql;

/// Puts a user's text into SQL, where it stays text.
public final class Sql
{
    private Sql() {}

    public static String literal(String text)
    {
        return "'" + text.replace("'", "''") + "'";
    }

    public static String identifier(String name)
    {
        return '"' + name.replace("\"", "\"\"") + '"';
    }
}
