package io.qfc.metastore.table;

import io.qfc.metastore.store.LocalStore;
import io.qfc.metastore.testing.Numbers;
import io.qfc.metastore.testing.RacingWriter;
import io.qfc.metastore.testing.WriterProcesses;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

import java.nio.file.Path;
import java.time.InstantSource;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

import static org.assertj.core.api.Assertions.assertThat;

/// Separate processes share one table on a local disk.
final class TestProcesses
{
    @Test
    void testRace(@TempDir Path directory)
            throws Exception
    {
        processes(directory).race(3, 50);
    }

    @Tag("long")
    @Test
    void testLongRace(@TempDir Path directory)
            throws Exception
    {
        processes(directory).race(4, 500);
    }

    @Test
    void testKill(@TempDir Path directory)
            throws Exception
    {
        processes(directory).kill(1);
    }

    @Tag("long")
    @Test
    void testManyKills(@TempDir Path directory)
            throws Exception
    {
        processes(directory).kill(20);
    }

    @Test
    void testThreadsNeverFailEachOthersInserts(@TempDir Path directory)
            throws Exception
    {
        List<Numbers> servers = List.of(open(directory).create(), open(directory));
        try (ExecutorService executor = Executors.newFixedThreadPool(8)) {
            List<Callable<Snapshot>> inserts = IntStream.range(0, 100).<Callable<Snapshot>>mapToObj(value -> () -> servers.get(value % 2).insert(value)).toList();
            for (Future<Snapshot> insert : executor.invokeAll(inserts)) {
                insert.get();
            }
        }
        assertThat(open(directory).rows()).isEqualTo(LongStream.range(0, 100).boxed().toList());
        assertThat(open(directory).table().history()).hasSize(101);
    }

    private static Numbers open(Path directory)
    {
        return new Numbers(new LocalStore(directory), InstantSource.system());
    }

    private static WriterProcesses processes(Path directory)
    {
        return new WriterProcesses(new LocalStore(directory), RacingWriter.class, directory.toString());
    }
}
