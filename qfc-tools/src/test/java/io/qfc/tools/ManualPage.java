package io.qfc.tools;

import com.google.common.base.Splitter;
import com.google.common.io.MoreFiles;
import io.qfc.tools.server.Checkout;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;

/// A Markdown page of the manual.
record ManualPage(Path path, String text)
{
    private static final Pattern BLOCK = Pattern.compile("^```(?<language>\\w+)\n(?<code>.*?)^```\n(\n```text\n(?<result>.*?)^```\n)?", Pattern.DOTALL | Pattern.MULTILINE);
    private static final Pattern LINK = Pattern.compile("]\\((?!https?:)([^)]+)\\)");
    private static final Pattern HEADING = Pattern.compile("^#+ (.*)", Pattern.MULTILINE);

    /// @param result the `text` block that follows it directly
    record Block(String language, String code, Optional<String> result) {}

    /// @param anchor empty for a link to a whole file
    record Link(Path file, String anchor) {}

    static List<ManualPage> all()
            throws IOException
    {
        Path root = Checkout.current().root();
        List<ManualPage> pages = new ArrayList<>(List.of(read(root.resolve("README.md")), read(root.resolve("CONTRIBUTING.md"))));
        for (Path path : MoreFiles.fileTraverser().breadthFirst(root.resolve("docs"))) {
            if (path.toString().endsWith(".md")) {
                pages.add(read(path));
            }
        }
        return pages;
    }

    static ManualPage read(Path path)
            throws IOException
    {
        return new ManualPage(path, Files.readString(path));
    }

    List<Block> blocks()
    {
        return BLOCK.matcher(text).results().map(block -> new Block(block.group("language"), block.group("code"), Optional.ofNullable(block.group("result")))).toList();
    }

    List<Link> links()
    {
        return LINK.matcher(prose()).results().map(link -> {
            List<String> parts = Splitter.on('#').splitToList(link.group(1));
            return new Link(parts.getFirst().isEmpty() ? path : path.resolveSibling(parts.getFirst()).normalize(), parts.size() > 1 ? parts.getLast() : "");
        }).toList();
    }

    /// What GitHub makes of the headings.
    List<String> anchors()
    {
        return HEADING.matcher(prose()).results().map(heading -> heading.group(1).toLowerCase(Locale.ROOT).replaceAll("[^\\w -]", "").replace(' ', '-')).toList();
    }

    private String prose()
    {
        return BLOCK.matcher(text).replaceAll("");
    }

    @Override
    public String toString()
    {
        return Checkout.current().root().relativize(path).toString();
    }
}
