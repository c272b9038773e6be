package io.qfc.format.library;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/// The text of `docs/library.md`.
record LibraryPage(String text)
{
    private static final Pattern JAVA_BLOCK = Pattern.compile("^```java\n(.*?)^```", Pattern.DOTALL | Pattern.MULTILINE);
    private static final Pattern PACKAGE_ROW = Pattern.compile("^\\| `([a-z.]+)` \\|(.*)\\|$", Pattern.MULTILINE);
    private static final Pattern CLASS_NAME = Pattern.compile("`(\\w+)`( and its subtypes)?");

    record ListedClass(String name, boolean withSubtypes) {}

    static LibraryPage read(Path checkout)
            throws IOException
    {
        return new LibraryPage(Files.readString(checkout.resolve("docs/library.md")));
    }

    static Path checkout()
    {
        return Path.of(System.getProperty("qfc.home"));
    }

    List<String> javaExamples()
    {
        return JAVA_BLOCK.matcher(text).results().map(block -> block.group(1)).toList();
    }

    /// The table of public classes.
    List<ListedClass> listedClasses()
    {
        List<ListedClass> classes = new ArrayList<>();
        for (MatchResult row : PACKAGE_ROW.matcher(text).results().toList()) {
            for (MatchResult name : CLASS_NAME.matcher(row.group(2)).results().toList()) {
                classes.add(new ListedClass("io.qfc.format." + row.group(1) + "." + name.group(1), name.group(2) != null));
            }
        }
        return classes;
    }
}
