package io.qfc.tools.sql;

import io.qfc.tools.console.TextTable;
import org.jspecify.annotations.Nullable;

import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Objects;

/// Everything a statement returned. A statement that is not a query has no columns, and its update count as its one row.
/// Binary values become hexadecimal text, so that rows compare by value.
public record SqlResult(List<String> columns, List<List<@Nullable Object>> rows)
{
    public static SqlResult execute(Connection connection, String sql)
            throws SQLException
    {
        try (Statement statement = connection.createStatement()) {
            return execute(statement, sql);
        }
    }

    public static SqlResult execute(Statement statement, String sql)
            throws SQLException
    {
        List<List<@Nullable Object>> rows = new ArrayList<>();
        if (!statement.execute(sql)) {
            List<@Nullable Object> row = new ArrayList<>();
            row.add(statement.getLargeUpdateCount());
            rows.add(row);
            return new SqlResult(List.of(), rows);
        }
        try (ResultSet results = statement.getResultSet()) {
            List<String> columns = new ArrayList<>();
            for (int column = 1; column <= results.getMetaData().getColumnCount(); column++) {
                columns.add(results.getMetaData().getColumnLabel(column));
            }
            while (results.next()) {
                List<@Nullable Object> row = new ArrayList<>();
                for (int column = 1; column <= columns.size(); column++) {
                    Object value = results.getObject(column);
                    row.add(value instanceof byte[] bytes ? HexFormat.of().formatHex(bytes) : value);
                }
                rows.add(row);
            }
            return new SqlResult(columns, rows);
        }
    }

    /// The server's message, without the query's id and the position in a statement that the user has not seen.
    public static String describe(SQLException failure)
    {
        return String.valueOf(failure.getMessage()).replaceFirst("^Query failed \\(#\\w+\\): (line \\d+:\\d+: )?", "");
    }

    public boolean isQuery()
    {
        return !columns.isEmpty();
    }

    public TextTable toTable()
    {
        TextTable table = new TextTable(columns);
        for (List<@Nullable Object> row : rows) {
            table.addRow(row.stream().map(value -> Objects.toString(value, "NULL")).toList());
        }
        return table;
    }
}
