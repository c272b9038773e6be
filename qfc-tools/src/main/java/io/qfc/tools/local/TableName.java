package io.qfc.tools.local;

import io.qfc.tools.console.Escapes;
import io.qfc.tools.sql.Sql;
import io.qfc.tools.sql.SqlResult;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

import static com.google.common.collect.ImmutableMap.toImmutableMap;

/// A table of the catalog `qfc`, as a command line names it.
record TableName(String schema, String table)
{
    private static final Pattern SYNTAX = Pattern.compile("(\"[^\"]++\"|[^.\"/]++)\\.(\"[^\"]++\"|[^.\"/]++)");
    /// A second file in the place of the table would otherwise name one.
    private static final Set<String> FILE_EXTENSIONS = Set.of("csv", "tsv", "json", "jsonl", "parquet");

    /// The SQL types of the table's columns by name, or none if it does not exist.
    Map<String, String> columns(Connection connection)
            throws SQLException
    {
        String sql = "SELECT column_name, data_type FROM information_schema.columns WHERE table_schema = %s AND table_name = %s ORDER BY ordinal_position";
        return SqlResult.execute(connection, sql.formatted(Sql.literal(schema), Sql.literal(table))).rows().stream()
                .collect(toImmutableMap(row -> String.valueOf(row.getFirst()), row -> String.valueOf(row.getLast())));
    }

    String toSql()
    {
        return Sql.identifier(schema) + "." + Sql.identifier(table);
    }

    @Override
    public String toString()
    {
        return schema + "." + table;
    }

    static TableName parse(String text)
    {
        Matcher parts = SYNTAX.matcher(text.toLowerCase(Locale.ENGLISH));
        if (!parts.matches() || FILE_EXTENSIONS.contains(parts.group(2))) {
            throw new TypeConversionException("'%s' is not of the form SCHEMA.TABLE".formatted(Escapes.line(text)));
        }
        return new TableName(parts.group(1).replace("\"", ""), parts.group(2).replace("\"", ""));
    }

    static final class Converter
            implements ITypeConverter<TableName>
    {
        @Override
        public TableName convert(String text)
        {
            return parse(text);
        }
    }
}
