package io.qfc.tools.sql;

import com.google.common.collect.ImmutableList;
import com.google.common.io.Resources;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

import static com.google.common.base.Preconditions.checkArgument;
import static java.nio.charset.StandardCharsets.UTF_8;

/// Splits text into statements that each end in a semicolon.
public final class SqlScript
{
    /// A semicolon, or something inside which a semicolon ends nothing
    private static final Pattern TOKEN = Pattern.compile("'[^']*'|\"[^\"]*\"|--[^\n]*|/\\*.*?\\*/|;", Pattern.DOTALL);
    private static final Pattern LEADING_COMMENTS = Pattern.compile("(?:\\s*--([^\n]*))*\\s*");

    private SqlScript() {}

    /// @param title the last comment line before the statement, or empty
    public record Entry(String title, String sql) {}

    public static List<Entry> read(Class<?> owner, String resourceName)
    {
        try {
            return parse(Resources.toString(Resources.getResource(owner, resourceName), UTF_8));
        }
        catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static List<Entry> parse(String script)
    {
        ImmutableList.Builder<Entry> entries = ImmutableList.builder();
        int start = 0;
        Matcher token = TOKEN.matcher(script);
        while (token.find()) {
            if (token.group().equals(";")) {
                entries.add(entry(script.substring(start, token.start())));
                start = token.end();
            }
        }
        String rest = entry(script.substring(start)).sql();
        checkArgument(rest.isEmpty(), "Statement does not end in a semicolon: %s", rest);
        return entries.build();
    }

    private static Entry entry(String text)
    {
        Matcher comments = LEADING_COMMENTS.matcher(text);
        checkArgument(comments.lookingAt());
        String title = comments.group(1);
        return new Entry(title == null ? "" : title.strip(), text.substring(comments.end()).strip());
    }
}
