package io.qfc.tools.local;

import com.google.common.collect.Sets;
import io.qfc.tools.console.CommandException;
import io.qfc.tools.console.Escapes;
import io.qfc.tools.console.Progress;
import io.qfc.tools.console.TextTable;
import io.qfc.tools.sql.Sql;
import io.qfc.tools.sql.SqlResult;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.TypeConversionException;

import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.regex.Pattern;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

@Command(
        name = "load",
        description = {
                "Load Parquet, CSV or JSON files into a table of the local server.",
                "It creates the schema and the table, or appends by the columns' names. All rows are loaded, or none.",
        })
public final class LoadCommand
        implements Callable<Integer>
{
    /// The types that read_files makes of text. Others are read as varchar, and cast.
    private static final Pattern READABLE_TYPE = Pattern.compile("(boolean|tinyint|smallint|integer|bigint|real|double|decimal|varchar|char|varbinary|json|uuid|date|timestamp|array|map|row)\\b.*|time\\(\\d+\\)");

    @Mixin
    ServerOptions server = new ServerOptions();

    @Mixin
    LoadOptions options = new LoadOptions();

    @Parameters(paramLabel = "FILE... SCHEMA.TABLE", hideParamSyntax = true, arity = "2..*", description = "Files or folders of one format, and then the table.")
    List<String> arguments = new ArrayList<>();

    @Override
    public Integer call()
            throws IOException, InterruptedException, SQLException
    {
        TableName table;
        try {
            table = TableName.parse(arguments.getLast());
        }
        catch (TypeConversionException e) {
            System.err.println("qfc: the last argument names the table, and " + e.getMessage());
            return ExitCode.USAGE;
        }
        List<Path> paths = arguments.subList(0, arguments.size() - 1).stream().map(Path::of).toList();
        StagedFiles.check(paths);
        options.check();
        return server.withServer(endpoint -> {
            try (StagedFiles files = StagedFiles.create(paths, server.settings().varDirectory().resolve("files")); Connection connection = endpoint.connect("qfc", table.schema())) {
                try {
                    load(connection, files.location(), table);
                    return ExitCode.OK;
                }
                catch (SQLException e) {
                    throw new CommandException(LoadOptions.withOptionNames(files.withOriginalPaths(SqlResult.describe(e))), e);
                }
            }
        });
    }

    private void load(Connection connection, Path location, TableName table)
            throws SQLException
    {
        String rows = options.toRelation(location, Map.of());
        Map<String, String> found = describe(connection, rows);
        Map<String, String> existing = table.columns(connection);
        TextTable types = new TextTable(List.of("column", "type"));
        found.forEach((name, type) -> types.addRow(List.of(Escapes.line(name), Escapes.line(existing.getOrDefault(name, type)))));
        System.out.println(types);

        Object count;
        try (var _ = new Progress("Loading " + Escapes.line(table.toString()))) {
            if (existing.isEmpty()) {
                SqlResult.execute(connection, "CREATE SCHEMA IF NOT EXISTS " + Sql.identifier(table.schema()));
            }
            String sql = existing.isEmpty() ? "CREATE TABLE %s AS SELECT * FROM %s".formatted(table.toSql(), rows) : append(location, table, found, existing);
            count = SqlResult.execute(connection, sql).rows().getFirst().getFirst();
        }
        System.out.printf("%s %s rows %s qfc.%s%n", existing.isEmpty() ? "Loaded" : "Appended", count, existing.isEmpty() ? "into" : "to", Escapes.line(table.toString()));
    }

    private static Map<String, String> describe(Connection connection, String relation)
            throws SQLException
    {
        try (Statement statement = connection.createStatement(); ResultSet results = statement.executeQuery("SELECT * FROM %s LIMIT 0".formatted(relation))) {
            Map<String, String> types = new LinkedHashMap<>();
            for (int column = 1; column <= results.getMetaData().getColumnCount(); column++) {
                types.put(results.getMetaData().getColumnLabel(column), results.getMetaData().getColumnTypeName(column));
            }
            return types;
        }
    }

    /// The files are read in the table's own types, so that a value which does not fit is refused where an INSERT might round it.
    private String append(Path location, TableName table, Map<String, String> found, Map<String, String> existing)
    {
        Set<String> unknown = Sets.difference(found.keySet(), existing.keySet());
        if (!unknown.isEmpty()) {
            throw new CommandException("table %s lacks the columns %s; it has %s".formatted(table, unknown, existing.keySet()));
        }
        Map<String, String> declared = new LinkedHashMap<>();
        List<String> values = new ArrayList<>();
        found.forEach((name, type) -> {
            String wanted = requireNonNull(existing.get(name));
            boolean needsCast = !wanted.equals(type) && !READABLE_TYPE.matcher(wanted).matches();
            if (!wanted.equals(type)) {
                declared.put(name, needsCast ? typeToCastFrom(wanted) : wanted);
            }
            values.add(needsCast ? "CAST(%s AS %s)".formatted(Sql.identifier(name), wanted) : Sql.identifier(name));
        });
        String names = found.keySet().stream().map(Sql::identifier).collect(joining(", "));
        return "INSERT INTO %s (%s) SELECT %s FROM %s".formatted(table.toSql(), names, String.join(", ", values), options.toRelation(location, declared));
    }

    /// A varchar that is cast to a variant would stay one string.
    private static String typeToCastFrom(String wanted)
    {
        return wanted.equals("variant") ? "json" : "varchar";
    }
}
