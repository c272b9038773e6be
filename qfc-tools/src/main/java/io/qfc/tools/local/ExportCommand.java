package io.qfc.tools.local;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.util.RawValue;
import com.google.common.io.MoreFiles;
import io.qfc.tools.console.CommandException;
import io.qfc.tools.console.Escapes;
import io.qfc.tools.console.Progress;
import io.qfc.tools.file.RowFormat;
import io.qfc.tools.sql.Sql;
import io.qfc.tools.sql.SqlResult;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.function.Function;
import java.util.regex.Pattern;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

@Command(
        name = "export",
        description = {
                "Write a table of the local server to one Parquet, CSV or JSON Lines file.",
                "The file's name gives the format: .parquet, .csv, or .jsonl. It appears only once it is whole.",
        })
public final class ExportCommand
        implements Callable<Integer>
{
    private static final JsonNodeFactory JSON = JsonNodeFactory.instance;
    private static final Map<String, RowFormat> TEXT_FORMATS = Map.of("csv", RowFormat.CSV, "jsonl", RowFormat.JSONL, "ndjson", RowFormat.JSONL, "json", RowFormat.JSONL);
    private static final Pattern NESTED = Pattern.compile("(array|map|row)\\(.*|variant", Pattern.DOTALL);
    private static final Pattern EXACT_NUMBER = Pattern.compile("tinyint|smallint|integer|bigint|decimal.*|boolean");

    @Mixin
    ServerOptions server = new ServerOptions();

    @Parameters(index = "0", paramLabel = "SCHEMA.TABLE", converter = TableName.Converter.class, description = "A table of the catalog qfc. CSV and JSON Lines also take a view.")
    TableName table = new TableName("", "");

    @Parameters(index = "1", paramLabel = "FILE", description = "The file to write.")
    Path file = Path.of("");

    @Option(names = "--raw", description = "In CSV, keep text exactly. By default control characters are escaped and formulas get a leading apostrophe, so that data cannot drive a terminal or a spreadsheet.")
    boolean raw;

    @Option(names = "--force", description = "Replace the file if it exists.")
    boolean force;

    @Override
    public Integer call()
            throws IOException, InterruptedException, SQLException
    {
        String extension = MoreFiles.getFileExtension(file).toLowerCase(Locale.ROOT);
        if (!extension.equals("parquet") && !TEXT_FORMATS.containsKey(extension)) {
            throw new CommandException(file + ": the name must end in .parquet, .csv or .jsonl");
        }
        if (Files.exists(file) && !(Files.isRegularFile(file) && (force || Files.size(file) == 0))) {
            throw new CommandException(file + (Files.isRegularFile(file) ? ": exists; replace it with --force" : ": is not a regular file"));
        }
        Path partial = requireNonNull(file.toAbsolutePath().getParent()).toRealPath().resolve(".%s.partial".formatted(UUID.randomUUID()));
        partial.toFile().deleteOnExit();
        return server.withServer(endpoint -> {
            try (Connection connection = endpoint.connect("qfc", table.schema()); var _ = new Progress("Exporting " + Escapes.line(table.toString()))) {
                Map<String, String> columns = table.columns(connection);
                if (columns.isEmpty()) {
                    throw new CommandException("table qfc.%s does not exist".formatted(table));
                }
                RowFormat format = TEXT_FORMATS.get(extension);
                if (format == null) {
                    writeParquet(connection, partial);
                }
                else {
                    writeText(connection, columns, format, partial);
                }
            }
            catch (SQLException e) {
                throw new CommandException(SqlResult.describe(e), e);
            }
            Files.move(partial, file, StandardCopyOption.ATOMIC_MOVE);
            System.out.printf("Wrote %s bytes to %s%n", Files.size(file), Escapes.line(file.toString()));
            return ExitCode.OK;
        });
    }

    private void writeParquet(Connection connection, Path target)
            throws IOException, SQLException
    {
        Path written = server.settings().varDirectory().resolve("files/exports").resolve(UUID.randomUUID() + ".parquet");
        written.toFile().deleteOnExit();
        SqlResult.execute(connection, "ALTER TABLE %s EXECUTE export_parquet(file_name => '%s')".formatted(table.toSql(), written.getFileName()));
        Files.move(written, target);
    }

    private void writeText(Connection connection, Map<String, String> columns, RowFormat format, Path target)
            throws IOException, SQLException
    {
        String select = columns.entrySet().stream().map(column -> asText(Sql.identifier(column.getKey()), column.getValue())).collect(joining(", "));
        List<Function<String, JsonNode>> renderers = columns.values().stream().map(type -> renderer(type, format)).toList();
        try (Writer out = Files.newBufferedWriter(target); Statement statement = connection.createStatement(); ResultSet rows = statement.executeQuery("SELECT %s FROM %s".formatted(select, table.toSql()))) {
            RowFormat.Printer printer = format.open(List.copyOf(columns.keySet()), out, raw);
            while (rows.next()) {
                List<JsonNode> row = new ArrayList<>();
                for (Function<String, JsonNode> renderer : renderers) {
                    String text = rows.getString(row.size() + 1);
                    row.add(text == null ? JSON.nullNode() : renderer.apply(text));
                }
                printer.print(row);
            }
        }
    }

    /// A zone's name would not tell the two hours apart that a change of the clocks repeats, so a timestamp gets its offset.
    private static String asText(String column, String type)
    {
        if (NESTED.matcher(type).matches() || type.equals("json")) {
            return "json_format(CAST(%s AS json))".formatted(column);
        }
        if (type.startsWith("timestamp") && type.endsWith("with time zone")) {
            return "to_iso8601(%s)".formatted(column);
        }
        return switch (type) {
            case "varbinary" -> "to_hex(%s)".formatted(column);
            case "real", "double" -> column;
            default -> "CAST(%s AS varchar)".formatted(column);
        };
    }

    /// JSON has no literal for NaN or an infinity, so those are strings.
    private static Function<String, JsonNode> renderer(String type, RowFormat format)
    {
        boolean floating = type.equals("real") || type.equals("double");
        boolean literal = format == RowFormat.JSONL && (floating || type.equals("json") || NESTED.matcher(type).matches() || EXACT_NUMBER.matcher(type).matches());
        return text -> literal && (!floating || Double.isFinite(Double.parseDouble(text))) ? JSON.rawValueNode(new RawValue(text)) : JSON.textNode(text);
    }
}
