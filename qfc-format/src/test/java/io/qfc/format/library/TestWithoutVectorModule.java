package io.qfc.format.library;

import io.qfc.format.array.Vectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

/// The library in a JVM that was started without `--add-modules=jdk.incubator.vector`.
final class TestWithoutVectorModule
{
    @TempDir
    Path directory;

    @Test
    void testExamplesOfThePage()
            throws Exception
    {
        LibraryPage page = LibraryPage.read(LibraryPage.checkout());
        String imports = page.listedClasses().stream()
                .map(listed -> "import %s.*;".formatted(listed.name().substring(0, listed.name().lastIndexOf('.'))))
                .distinct()
                .collect(joining("\n"));
        String program =
                """
                %s
                void consume(RecordBatch batch) {
                    IO.println("read " + Arrays.toString(((LongArray) batch.column(0).flatten()).values()));
                }
                void main(String[] args) throws IOException {
                    Path path = Path.of(args[0]);
                    %s
                }
                """.formatted(imports, String.join("\n", page.javaExamples()));
        Path source = Files.writeString(directory.resolve("Examples.java"), program);
        assertThat(java(source.toString(), directory.resolve("example.qfc").toString())).contains("read [2, 3]");
    }

    @Test
    void testScalarTwinsGiveTheRightRows()
            throws Exception
    {
        assertThat(java(FilteredScans.class.getName())).contains(FilteredScans.PASSED);
    }

    /// If this fails for a new kernel, make [FilteredScans] reach it, so that its absence is tested too.
    @Test
    void testScansReachEveryKernel()
            throws Exception
    {
        Path log = directory.resolve("classes.log");
        assertThat(java("--add-modules=jdk.incubator.vector", "-Xlog:class+init=info:file=" + log, FilteredScans.class.getName())).contains(FilteredScans.PASSED);
        String initialized = Files.readString(log);
        assertThat(kernelClasses()).isNotEmpty().allMatch(name -> initialized.contains("Initializing '" + name + "'"));
    }

    /// The classes that name a type of the module, in the JVM's notation.
    private static List<String> kernelClasses()
            throws Exception
    {
        Path root = Path.of(Vectors.class.getProtectionDomain().getCodeSource().getLocation().toURI());
        List<String> names = new ArrayList<>();
        try (Stream<Path> files = Files.walk(root)) {
            for (Path file : files.filter(path -> path.toString().endsWith(".class")).toList()) {
                if (Files.readString(file, ISO_8859_1).contains("jdk/incubator/vector/")) {
                    names.add(root.relativize(file).toString().replace(".class", ""));
                }
            }
        }
        return names;
    }

    /// Returns the output of a program that must succeed.
    private static String java(String... arguments)
            throws IOException, InterruptedException
    {
        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.addAll(List.of("-XX:TieredStopAtLevel=1", "-cp", System.getProperty("java.class.path")));
        command.addAll(List.of(arguments));
        Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        assertThat(process.waitFor()).as(output).isZero();
        return output;
    }
}
