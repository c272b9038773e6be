package io.qfc.plugin;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

import static com.google.common.base.Preconditions.checkArgument;

/// A file of `test-resources/cases`, whose README gives the grammar.
record SqlCase(String name, String oracle, List<Statement> statements)
{
    private static final Pattern PROPERTIES = Pattern.compile("/\\*(WITH \\(.*?)\\*/");
    private static final Pattern PARENTHESES = Pattern.compile("\\([^()]*\\)");
    private static final Pattern TEXT = Pattern.compile("'[^']*'");

    static SqlCase read(Path file)
            throws IOException
    {
        String oracle = "memory";
        List<Statement> statements = new ArrayList<>();
        StringBuilder sql = new StringBuilder();
        boolean fails = false;
        for (String line : Files.readAllLines(file)) {
            if (line.startsWith("-- oracle: ")) {
                oracle = line.substring("-- oracle: ".length()).strip();
            }
            else if (line.startsWith("--")) {
                fails |= line.strip().equals("-- fails");
            }
            else if (line.stripTrailing().endsWith(";")) {
                sql.append(line, 0, line.lastIndexOf(';'));
                statements.add(new Statement(sql.toString().strip(), fails));
                sql.setLength(0);
                fails = false;
            }
            else {
                sql.append(line).append('\n');
            }
        }
        checkArgument(sql.toString().isBlank(), "%s ends within a statement", file);
        return new SqlCase(file.getFileName().toString().replace(".sql", ""), oracle, statements);
    }

    @Override
    public String toString()
    {
        return name;
    }

    /// @param sql as the oracle runs it, with qfc's table properties in a comment
    record Statement(String sql, boolean fails)
    {
        String withProperties()
        {
            return PROPERTIES.matcher(sql).replaceAll("$1");
        }

        boolean isQuery()
        {
            return sql.startsWith("SELECT") || sql.startsWith("WITH");
        }

        /// Whether the outermost query has an ORDER BY.
        boolean isOrdered()
        {
            String outer = TEXT.matcher(sql).replaceAll("");
            while (PARENTHESES.matcher(outer).find()) {
                outer = PARENTHESES.matcher(outer).replaceAll("");
            }
            return outer.contains("ORDER BY");
        }
    }
}
