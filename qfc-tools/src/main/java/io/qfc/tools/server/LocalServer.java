package io.qfc.tools.server;

import io.qfc.tools.console.CommandException;
import io.qfc.tools.console.Progress;
import io.qfc.tools.sql.SqlResult;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.net.Proxy;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

import static java.nio.charset.StandardCharsets.UTF_8;

/// A real Trino coordinator and its workers, each a child process with the plugin in a class loader of its own.
/// They stop on [#close], or else when this process ends.
public final class LocalServer
        implements Closeable
{
    private static final Duration START_TIMEOUT = Duration.ofMinutes(5);
    private static final Duration POLL_INTERVAL = Duration.ofMillis(200);

    private final Endpoint endpoint;
    private final ServerLock lock;
    private final List<Node> nodes = new CopyOnWriteArrayList<>();
    private volatile boolean stopping;

    private LocalServer(Endpoint endpoint, ServerLock lock)
    {
        this.endpoint = endpoint;
        this.lock = lock;
    }

    /// Returns once every node takes queries.
    public static LocalServer start(ServerSettings settings)
            throws IOException, InterruptedException
    {
        ServerLock lock = ServerLock.acquire(settings.varDirectory());
        try {
            LocalServer server = new LocalServer(Endpoint.free(port(settings)), lock);
            server.startNodes(settings);
            return server;
        }
        catch (IOException | InterruptedException | RuntimeException e) {
            lock.close();
            throw e;
        }
    }

    public Endpoint endpoint()
    {
        return endpoint;
    }

    public long coordinatorPid()
    {
        return nodes.getFirst().process().pid();
    }

    public Path coordinatorLog()
    {
        return nodes.getFirst().log();
    }

    /// Waits for the coordinator to end, and throws unless it was asked to.
    public void awaitStop()
            throws IOException, InterruptedException
    {
        Node coordinator = nodes.getFirst();
        coordinator.process().waitFor();
        if (!stopping) {
            coordinator.checkAlive();
        }
    }

    @Override
    public void close()
            throws IOException
    {
        stopNodes();
        lock.close();
    }

    private void startNodes(ServerSettings settings)
            throws IOException, InterruptedException
    {
        // The catalogs of etc/ expect these
        Files.createDirectories(settings.varDirectory().resolve("warehouse"));
        Files.createDirectories(settings.varDirectory().resolve("files"));

        Runtime.getRuntime().addShutdownHook(new Thread(this::stopNodes));
        try (var _ = new Progress("Starting Trino at " + endpoint.uri())) {
            nodes.add(Node.start(settings, "coordinator", endpoint, endpoint));
            awaitActiveNodes();
            while (nodes.size() < settings.nodeCount()) {
                // One at a time, since a free port is not reserved until its node listens
                nodes.add(Node.start(settings, "worker-" + nodes.size(), Endpoint.free(0), endpoint));
                awaitActiveNodes();
            }
            lock.announce(endpoint);
        }
        catch (IOException | InterruptedException | RuntimeException e) {
            stopNodes();
            throw e;
        }
    }

    private void stopNodes()
    {
        stopping = true;
        nodes.reversed().forEach(Node::stop);
    }

    private void awaitActiveNodes()
            throws IOException, InterruptedException
    {
        Instant deadline = Instant.now().plus(START_TIMEOUT);
        while (!allNodesActive()) {
            for (Node node : nodes) {
                node.checkAlive();
            }
            if (Instant.now().isAfter(deadline)) {
                throw new CommandException("Trino did not start in %s minutes; its log is %s".formatted(START_TIMEOUT.toMinutes(), nodes.getLast().log()));
            }
            Thread.sleep(POLL_INTERVAL);
        }
    }

    private boolean allNodesActive()
    {
        // JDBC alone would retry a refused connection for minutes, hiding a server that has died
        try (InputStream info = endpoint.uri().resolve("/v1/info").toURL().openConnection(Proxy.NO_PROXY).getInputStream()) {
            if (!new String(info.readAllBytes(), UTF_8).contains("\"starting\":false")) {
                return false;
            }
            try (Connection connection = endpoint.connect("system", "runtime")) {
                return SqlResult.execute(connection, "SELECT node_id FROM nodes WHERE state = 'active'").rows().size() == nodes.size();
            }
        }
        catch (IOException | SQLException _) {
            return false;
        }
    }

    private static int port(ServerSettings settings)
            throws IOException
    {
        if (settings.port().isPresent()) {
            return settings.port().orElseThrow();
        }
        Path file = settings.checkout().etcDirectory().resolve("config.properties");
        String port = Node.readProperties(file).getProperty("http-server.http.port", "8080");
        try {
            return Integer.parseInt(port.strip());
        }
        catch (NumberFormatException e) {
            throw new CommandException("%s: http-server.http.port is not a number: %s".formatted(file, port), e);
        }
    }
}
