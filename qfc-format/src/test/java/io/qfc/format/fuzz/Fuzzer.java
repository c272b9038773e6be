package io.qfc.format.fuzz;

import com.code_intelligence.jazzer.Jazzer;
import com.google.common.io.MoreFiles;
import io.airlift.slice.Slice;
import io.airlift.slice.Slices;
import io.qfc.format.bytes.Checksums;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

/// Runs a [FuzzTarget]: briefly on seeded mutations, or for long under Jazzer, in a process of its own.
public final class Fuzzer
{
    private static final Path FINDINGS = Path.of("..", "test-resources", "fuzz");
    private static final int SECONDS = Integer.getInteger("fuzz.seconds", 600);
    private static final int QUICK_MUTATIONS = 400;

    private static FuzzTarget running;

    private Fuzzer() {}

    /// The seeds, the earlier findings and a few mutations.
    public static void check(FuzzTarget target)
            throws IOException
    {
        List<Slice> seeds = target.seeds();
        for (Slice seed : seeds) {
            assertThat(target.accepts(seed.copy())).as("seed %s", seeds.indexOf(seed)).isTrue();
        }
        for (Path finding : MoreFiles.fileTraverser().breadthFirst(FINDINGS.resolve(target.name()))) {
            if (Files.isRegularFile(finding)) {
                assertThatCode(() -> target.accepts(Slices.wrappedBuffer(Files.readAllBytes(finding)))).as("%s", finding).doesNotThrowAnyException();
            }
        }
        Random random = new Random(1);
        int refused = 0;
        for (int trial = 0; trial < QUICK_MUTATIONS; trial++) {
            Slice input = seeds.get(trial % seeds.size()).copy();
            input.setByte(random.nextInt(input.length()), random.nextInt());
            refused += target.accepts(trial % 8 == 0 ? input.slice(0, random.nextInt(input.length())) : input) ? 0 : 1;
        }
        assertThat(refused).isPositive();
    }

    /// An input that breaks the target is saved among its findings. The corpus stays in the build directory for the next run.
    public static void fuzz(FuzzTarget target)
            throws IOException, InterruptedException
    {
        Path directory = Path.of("target", "fuzz", target.name()).toAbsolutePath();
        Path corpus = Files.createDirectories(directory.resolve("corpus"));
        List<Slice> seeds = target.seeds();
        for (int seed = 0; seed < seeds.size(); seed++) {
            Files.write(corpus.resolve("seed-" + seed), seeds.get(seed).getBytes());
        }
        Path log = directory.resolve("log");
        Process process = new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx1g",
                "-XX:+UseSerialGC",
                "-XX:-OmitStackTraceInFastThrow",
                "--add-modules=jdk.incubator.vector",
                "-cp",
                System.getProperty("java.class.path"),
                Jazzer.class.getName(),
                "--target_class=" + Fuzzer.class.getName(),
                "--target_args=%s %s".formatted(target.getClass().getName(), target.name()),
                "--instrumentation_includes=io.qfc.**",
                "--reproducer_path=" + directory,
                "-artifact_prefix=" + Files.createDirectories(FINDINGS.resolve(target.name())) + "/",
                "-max_total_time=" + SECONDS,
                "-timeout=30",
                "-report_slow_units=30",
                "-rss_limit_mb=0",
                corpus.toString())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        try {
            assertThat(process.waitFor()).as("the exit code; see %s", log).isZero();
        }
        finally {
            process.destroyForcibly();
        }
        Matcher summary = Pattern.compile("Done \\d+ runs in \\d+ second").matcher(Files.readString(log, ISO_8859_1));
        assertThat(summary.find()).as("%s ends in a summary", log).isTrue();
        System.out.printf("%s: %ss%n", target.name(), summary.group());
    }

    public static void fuzzerInitialize(String[] arguments)
            throws ReflectiveOperationException
    {
        running = (FuzzTarget) Class.forName(arguments[0]).getConstructor(String.class).newInstance(arguments[1]);
    }

    public static void fuzzerTestOneInput(byte[] input)
            throws IOException
    {
        running.accepts(Slices.wrappedBuffer(input));
    }

    /// Sets the last four bytes to the checksum of those before them.
    public static Slice reseal(Slice bytes)
    {
        int length = bytes.length() - Integer.BYTES;
        if (length >= 0) {
            bytes.setInt(length, Checksums.crc32c(bytes.slice(0, length)));
        }
        return bytes;
    }
}
