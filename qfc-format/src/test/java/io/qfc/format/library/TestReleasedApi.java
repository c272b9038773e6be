package io.qfc.format.library;

import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

import javax.tools.ToolProvider;

import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.stream.Stream;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

/// Holds the library to the signatures that each release recorded in `test-resources/api`. Those files are never regenerated.
final class TestReleasedApi
{
    private static final String RELEASED_SOURCE =
            """
            public class Api {
                public static class Gone {}
                public static class Hidden {}
                public static class Open implements Cloneable {
                    public static final int FIELD = 1;
                    public Open(int size) {}
                    public int removed() { return 0; }
                    public int widened() { return 0; }
                    public void generic(java.util.List<String> names) {}
                    public void checked() {}
                    public static void shared() {}
                    public void overridable() {}
                    protected void hook() {}
                }
                public static class Closed {}
                public interface Implemented { void run(); default void stop() {} }
                public interface Restricted {}
                public sealed interface Shape { record Square(int side) implements Shape {} }
                public enum Colour { RED, GREEN }
            }""";

    @TempDir
    Path directory;

    @Test
    void testReleasedSignaturesRemain()
            throws Exception
    {
        ApiRecord promisedToday = ApiRecord.promisedBy(LibraryPage.read(LibraryPage.checkout()));
        try (Stream<Path> files = Files.list(LibraryPage.checkout().resolve("test-resources/api"))) {
            assertThat(files).isNotEmpty().allSatisfy(file -> {
                ApiRecord released = ApiRecord.read(file);
                assertThat(released.classes()).containsKey("io.qfc.format.file.QfcFile");
                assertThat(released.breaksIn(getClass().getClassLoader())).as("breaks of %s", file.getFileName()).isEmpty();
                assertThat(promisedToday.classes().keySet()).as("classes listed in docs/library.md").containsAll(released.classes().keySet());
            });
        }
    }

    @Test
    void testExceptionsOfThePageAreNotPromised()
            throws Exception
    {
        SortedMap<String, SortedSet<String>> promised = ApiRecord.promisedBy(LibraryPage.read(LibraryPage.checkout())).classes();
        assertThat(promised)
                .containsKeys("io.qfc.format.array.LongArray", "io.qfc.format.bytes.CorruptDataException", "io.qfc.format.file.WriterOptions$Builder")
                .doesNotContainKeys("io.qfc.format.array.Bitmaps", "io.qfc.format.segment.CodecPolicy$Stored");
        assertThat(promised.get("io.qfc.format.scan.RangeScan")).isNotEmpty().noneMatch(line -> line.contains("moveTo"));
        assertThat(promised.get("io.qfc.format.expression.ValueSet")).anyMatch(line -> line.contains("ValueRange...")).noneMatch(line -> line.contains("LongRanges"));
    }

    @TestFactory
    Stream<DynamicTest> testEachKindOfBreakIsFound()
            throws Exception
    {
        ApiRecord released = recordOf(RELEASED_SOURCE);
        List<Change> changes = List.of(
                new Change("public static class Gone {}", "", "Api$Gone is gone"),
                new Change("public static class Hidden", "static class Hidden", "Api$Hidden no longer: is a class"),
                new Change(" implements Cloneable", "", "Api$Open no longer: extends java.lang.Cloneable"),
                new Change("int FIELD", "long FIELD", "Api$Open no longer: field static final int FIELD"),
                new Change("Open(int size)", "Open(long size)", "Api$Open no longer: constructor new(int)"),
                new Change("public int removed", "private int removed", "Api$Open no longer: method int removed()"),
                new Change("int widened", "long widened", "Api$Open no longer: method int widened()"),
                new Change("List<String>", "List<Long>", "Api$Open no longer: method void generic(java.util.List<java.lang.String>)"),
                new Change("checked()", "checked() throws Exception", "Api$Open no longer: method void checked()"),
                new Change("static void shared", "void shared", "Api$Open no longer: method static void shared()"),
                new Change("void overridable", "final void overridable", "Api$Open no longer: method void overridable()"),
                new Change("protected void hook", "void hook", "Api$Open no longer: method protected void hook()"),
                new Change("class Closed", "final class Closed", "Api$Closed no longer: can be extended"),
                new Change("void run();", "void run(); void pause();", "Api$Implemented now: must implement void pause()"),
                new Change("default void stop() {}", "void stop();", "Api$Implemented now: must implement void stop()"),
                new Change("interface Implemented", "interface Implemented extends AutoCloseable", "Api$Implemented now: must implement void close() throws java.lang.Exception"),
                new Change("interface Restricted {}", "sealed interface Restricted { enum Only implements Restricted {} }", "Api$Restricted no longer: can be extended"),
                new Change("RED, GREEN", "RED", "Api$Colour no longer: field static final Api$Colour GREEN"));
        return changes.stream().map(change -> dynamicTest(change.report(), () -> {
            try (URLClassLoader changed = compile(RELEASED_SOURCE.replace(change.from(), change.to()))) {
                assertThat(released.breaksIn(changed)).contains(change.report());
            }
        }));
    }

    @Test
    void testAdditionsAreAllowed()
            throws Exception
    {
        String source = RELEASED_SOURCE
                .replace("public int removed() { return 0; }", "public Open() {} public int added; public void added() {}")
                .replace("class Open", "class Base { public int removed() { return 0; } } public static class Open extends Base")
                .replace("void run();", "default void run() {} default void pause() {}")
                .replace("Shape { record", "Shape { int side(); record Circle(int side) implements Shape {} record")
                .replace("RED, GREEN", "RED, GREEN, BLUE");
        try (URLClassLoader extended = compile(source)) {
            assertThat(recordOf(RELEASED_SOURCE).breaksIn(extended)).isEmpty();
        }
    }

    private record Change(String from, String to, String report) {}

    private ApiRecord recordOf(String source)
            throws IOException, ClassNotFoundException
    {
        SortedMap<String, SortedSet<String>> classes = new TreeMap<>();
        try (URLClassLoader loader = compile(source)) {
            for (Class<?> type : loader.loadClass("Api").getNestMembers()) {
                classes.put(type.getName(), Signatures.of(type));
            }
        }
        return new ApiRecord(classes);
    }

    private URLClassLoader compile(String source)
            throws IOException
    {
        Path output = Files.createTempDirectory(directory, "api");
        Path file = Files.writeString(output.resolve("Api.java"), source);
        assertThat(ToolProvider.getSystemJavaCompiler().run(null, null, null, "-proc:none", "-cp", output.toString(), file.toString())).isZero();
        return new URLClassLoader(new URL[] {output.toUri().toURL()}, null);
    }
}
