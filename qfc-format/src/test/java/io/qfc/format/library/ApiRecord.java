package io.qfc.format.library;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;

import static java.nio.file.StandardOpenOption.CREATE_NEW;

/// The [Signatures] that a release has promised, by class. As a file, each class's name is followed by its lines, indented.
record ApiRecord(SortedMap<String, SortedSet<String>> classes)
{
    private static final String INDENT = "    ";
    private static final Pattern OWN_CLASS = Pattern.compile("io\\.qfc\\.[\\w.$]*\\w");

    /// What the page names as exceptions, beside the members that take or return an unlisted class.
    private static final String UNPROMISED_CLASS = "io.qfc.format.segment.CodecPolicy$Stored";
    private static final Map<String, List<String>> UNPROMISED_METHODS = Map.of(
            "io.qfc.format.scan.RangeScan", List.of("moveTo", "replaceCutoff", "release"),
            "io.qfc.format.layout.ReadContext", List.of("retainOnly"),
            "io.qfc.format.layout.LayoutVisitor", List.of("walk"),
            "io.qfc.format.segment.CodecPolicy", List.of("apply"),
            "io.qfc.format.segment.Codec", List.of("decompress"));

    /// Records a release, whose classes must come first on the class path. The arguments are its checkout and the file to create.
    public static void main(String[] args)
            throws IOException, ClassNotFoundException
    {
        Files.write(Path.of(args[1]), promisedBy(LibraryPage.read(Path.of(args[0]))).toLines(), CREATE_NEW);
    }

    static ApiRecord promisedBy(LibraryPage page)
            throws ClassNotFoundException
    {
        Map<String, Class<?>> promised = new TreeMap<>();
        for (LibraryPage.ListedClass listed : page.listedClasses()) {
            addClass(Class.forName(listed.name()), listed.withSubtypes(), promised);
        }
        SortedMap<String, SortedSet<String>> classes = new TreeMap<>();
        promised.forEach((name, type) -> {
            SortedSet<String> lines = Signatures.of(type);
            lines.removeIf(line -> !Signatures.isDemand(line) && !isPromised(name, line, promised.keySet()));
            classes.put(name, lines);
        });
        return new ApiRecord(classes);
    }

    static ApiRecord read(Path file)
            throws IOException
    {
        SortedMap<String, SortedSet<String>> classes = new TreeMap<>();
        SortedSet<String> lines = new TreeSet<>();
        for (String line : Files.readAllLines(file)) {
            if (line.startsWith(INDENT)) {
                lines.add(line.strip());
            }
            else {
                lines = new TreeSet<>();
                classes.put(line, lines);
            }
        }
        return new ApiRecord(classes);
    }

    /// How the classes of `loader` break the promises.
    List<String> breaksIn(ClassLoader loader)
    {
        List<String> breaks = new ArrayList<>();
        classes.forEach((name, released) -> {
            try {
                Signatures.breaks(released, Signatures.of(Class.forName(name, false, loader))).forEach(change -> breaks.add(name + " " + change));
            }
            catch (ClassNotFoundException _) {
                breaks.add(name + " is gone");
            }
        });
        return breaks;
    }

    private List<String> toLines()
    {
        List<String> text = new ArrayList<>();
        classes.forEach((name, lines) -> {
            text.add(name);
            lines.forEach(line -> text.add(INDENT + line));
        });
        return text;
    }

    private static void addClass(Class<?> type, boolean withSubtypes, Map<String, Class<?>> promised)
    {
        if (!Signatures.isAccessible(type) || type.getName().equals(UNPROMISED_CLASS)) {
            return;
        }
        promised.put(type.getName(), type);
        for (Class<?> nested : type.getDeclaredClasses()) {
            addClass(nested, false, promised);
        }
        if (withSubtypes && type.isSealed()) {
            for (Class<?> subtype : type.getPermittedSubclasses()) {
                addClass(subtype, true, promised);
            }
        }
    }

    private static boolean isPromised(String className, String line, Set<String> promisedClasses)
    {
        if (UNPROMISED_METHODS.getOrDefault(className, List.of()).stream().anyMatch(method -> line.contains(" " + method + "("))) {
            return false;
        }
        return OWN_CLASS.matcher(line).results().allMatch(name -> promisedClasses.contains(name.group()));
    }
}
