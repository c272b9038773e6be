package io.qfc.metastore.testing;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import io.qfc.metastore.store.Store;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;

import static org.assertj.core.api.Assertions.assertThat;

/// Runs [RacingWriter]s on one table, each in a process of its own, and holds the outcome to a serial model.
public final class WriterProcesses
{
    private final Store store;
    private final Class<?> main;
    private final String location;

    /// @param main opens `store` from its first argument, which is `location`, and calls [RacingWriter#run]
    public WriterProcesses(Store store, Class<?> main, String location)
    {
        this.store = store;
        this.main = main;
        this.location = location;
    }

    /// The acknowledged commits, applied in the order of their versions, must explain every read and the final table.
    public void race(int writerCount, int steps)
            throws Exception
    {
        open().create();
        Journal journal = new Journal();
        List<Process> writers = new ArrayList<>();
        try (ExecutorService executor = Executors.newVirtualThreadPerTaskExecutor()) {
            try {
                for (int number = 1; number <= writerCount; number++) {
                    writers.add(start(number, steps));
                }
                for (Process writer : writers) {
                    awaitReady(writer);
                }
                List<Future<List<String>>> outputs = new ArrayList<>();
                for (Process writer : writers) {
                    writer.getOutputStream().close();
                    outputs.add(executor.submit(() -> writer.inputReader().lines().toList()));
                }
                for (int index = 0; index < writerCount; index++) {
                    List<String> lines = outputs.get(index).get(10, TimeUnit.MINUTES);
                    assertThat(writers.get(index).waitFor()).as("%s", lines.subList(Math.max(0, lines.size() - 40), lines.size())).isZero();
                    assertThat(journal.read(lines)).isEmpty();
                }
            }
            finally {
                writers.forEach(Process::destroyForcibly);
            }
        }
        Set<Long> model = new TreeSet<>();
        for (Map.Entry<Long, Change> commit : journal.commits.entrySet()) {
            commit.getValue().applyTo(model);
            journal.reads.get(commit.getKey()).forEach(rows -> assertThat(rows).isEqualTo(List.copyOf(model)));
        }
        assertThat(open().rows()).isEqualTo(List.copyOf(model));
        assertThat(journal.commits).hasSizeGreaterThan(steps);
        System.out.printf("%s processes: %s commits, %s refusals, %s reads%n", writerCount, journal.commits.size(), journal.refusals, journal.reads.size());
    }

    /// After each kill the table holds all that was acknowledged, and all or nothing of the commit that was under way.
    public void kill(int kills)
            throws Exception
    {
        Set<Long> model = new TreeSet<>(open().create().rows());
        Random random = new Random(1);
        for (int number = 1; number <= kills; number++) {
            List<String> lines = new ArrayList<>();
            Process writer = start(number, Integer.MAX_VALUE);
            try {
                awaitReady(writer);
                writer.getOutputStream().close();
                writer.inputReader().lines().limit(20 + random.nextInt(40)).forEach(lines::add);
                Thread.sleep(Duration.ofNanos(random.nextInt(10_000_000)));
                assertThat(writer.isAlive()).as("%s", lines).isTrue();
                // Unlike the process's own method, this leaves its output open
                writer.toHandle().destroyForcibly();
                writer.inputReader().lines().forEach(lines::add);
                writer.waitFor();
            }
            finally {
                writer.destroyForcibly();
            }
            Journal journal = new Journal();
            Optional<Change> interrupted = journal.read(lines);
            journal.commits.values().forEach(change -> change.applyTo(model));
            List<Long> rows = open().rows();
            if (!rows.equals(List.copyOf(model))) {
                interrupted.orElseThrow().applyTo(model);
            }
            assertThat(rows).isEqualTo(List.copyOf(model));
        }
    }

    private Numbers open()
    {
        return new Numbers(store, InstantSource.system());
    }

    private Process start(int number, int steps)
            throws IOException
    {
        return new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-Xmx256m",
                "--add-modules=jdk.incubator.vector",
                "-cp",
                System.getProperty("java.class.path"),
                main.getName(),
                location,
                String.valueOf(number),
                String.valueOf(steps))
                .redirectErrorStream(true)
                .start();
    }

    private static void awaitReady(Process writer)
    {
        List<String> output = new ArrayList<>();
        assertThat(writer.inputReader().lines().peek(output::add).anyMatch("ready"::equals)).as("%s", output).isTrue();
    }

    private record Change(List<Long> removed, List<Long> added)
    {
        void applyTo(Set<Long> rows)
        {
            removed.forEach(value -> assertThat(rows.remove(value)).as("%s is there to be removed", value).isTrue());
            added.forEach(value -> assertThat(rows.add(value)).as("%s is new", value).isTrue());
        }
    }

    /// What [RacingWriter]s have reported.
    private static final class Journal
    {
        private final Map<Long, Change> commits = new TreeMap<>();
        private final ListMultimap<Long, List<Long>> reads = ArrayListMultimap.create();
        private int refusals;

        /// Returns the change whose outcome was never reported.
        Optional<Change> read(List<String> lines)
        {
            Optional<Change> pending = Optional.empty();
            for (String line : lines) {
                List<String> words = Splitter.on(' ').splitToList(line);
                switch (words.getFirst()) {
                    case "try" -> pending = line.matches("try \\[.*] \\[.*]") ? Optional.of(new Change(parse(words.get(1)), parse(words.get(2)))) : Optional.empty();
                    case "ok" -> {
                        assertThat(commits.put(Long.valueOf(words.get(1)), pending.orElseThrow())).as("only one writer wins %s", line).isNull();
                        pending = Optional.empty();
                    }
                    case "refused" -> {
                        refusals++;
                        pending = Optional.empty();
                    }
                    case "read" -> reads.put(Long.valueOf(words.get(1)), parse(words.get(2)));
                    // The JVM prints warnings of its own
                    default -> {}
                }
            }
            return pending;
        }

        private static List<Long> parse(String values)
        {
            return Splitter.on(CharMatcher.anyOf("[,]")).omitEmptyStrings().splitToStream(values).map(Long::valueOf).toList();
        }
    }
}
