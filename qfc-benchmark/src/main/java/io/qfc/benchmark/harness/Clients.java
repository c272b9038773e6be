package io.qfc.benchmark.harness;

import io.qfc.tools.console.CommandException;

import java.io.IOException;
import java.sql.SQLException;
import java.util.concurrent.CompletionService;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorCompletionService;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.IntStream;

/// Runs several clients at once, each on a connection of its own.
public final class Clients
{
    private Clients() {}

    public interface Work
    {
        /// @param number of this client, from zero
        void run(QueryClient client, int number)
                throws IOException, InterruptedException, SQLException;
    }

    /// Returns when all have finished. The first to fail stops the others.
    public static void run(Harness harness, String schema, int count, Work work)
            throws InterruptedException
    {
        try (ExecutorService threads = Executors.newFixedThreadPool(count)) {
            CompletionService<Integer> clients = new ExecutorCompletionService<>(threads);
            IntStream.range(0, count).forEach(number -> clients.submit(() -> {
                try (QueryClient client = harness.newClient(schema)) {
                    work.run(client, number);
                }
                return number;
            }));
            try {
                for (int finished = 0; finished < count; finished++) {
                    clients.take().get();
                }
            }
            catch (ExecutionException e) {
                throw new CommandException("a client failed: " + e.getCause(), e);
            }
            finally {
                threads.shutdownNow();
            }
        }
    }
}
