package io.qfc.format.file;

import com.google.common.base.Splitter;
import com.google.common.collect.Lists;
import com.sun.management.ThreadMXBean;
import io.qfc.format.bytes.FormatException;
import io.qfc.format.scan.ScanRequest;
import io.qfc.format.segment.ByteSource;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

/// Scans files, or runs a program, in a JVM with a heap of 256 MB.
final class SmallHeap
{
    private SmallHeap() {}

    /// @param result the number of rows, or the class and the message of the error
    record Outcome(long allocatedBytes, String result) {}

    static List<Outcome> scan(List<Path> files)
            throws IOException, InterruptedException
    {
        List<Outcome> outcomes = run(SmallHeap.class, Lists.transform(files, Path::toString)).lines()
                .map(Splitter.on('\t')::splitToList)
                .filter(fields -> fields.size() == 2)
                .map(fields -> new Outcome(Long.parseLong(fields.getFirst()), fields.getLast()))
                .toList();
        assertThat(outcomes).hasSameSizeAs(files);
        return outcomes;
    }

    /// Returns the program's output.
    static String run(Class<?> main, List<String> arguments)
            throws IOException, InterruptedException
    {
        List<String> command = new ArrayList<>(List.of(Path.of(System.getProperty("java.home"), "bin", "java").toString(), "-Xmx256m", "-XX:TieredStopAtLevel=1", "-Dstdout.encoding=UTF-8"));
        command.addAll(List.of("-cp", System.getProperty("java.class.path"), main.getName()));
        command.addAll(arguments);
        Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        assertThat(process.waitFor()).as(output).isZero();
        return output;
    }

    public static void main(String[] args)
            throws IOException
    {
        ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        for (String file : args) {
            // Once before measuring, since loading classes allocates too
            scan(Path.of(file));
            long before = threads.getCurrentThreadAllocatedBytes();
            String result = scan(Path.of(file));
            System.out.println(threads.getCurrentThreadAllocatedBytes() - before + "\t" + result);
        }
    }

    private static String scan(Path path)
            throws IOException
    {
        try (ByteSource source = ByteSource.open(path)) {
            QfcFile file = QfcFile.open(source);
            AtomicLong rows = new AtomicLong();
            file.scan(source, ScanRequest.of(file.schema())).forEach(batch -> rows.addAndGet(batch.load().rowCount()));
            return rows + " rows";
        }
        catch (FormatException e) {
            return e.getClass().getSimpleName() + ": " + e.getMessage();
        }
    }
}
