package io.qfc.tools.local;

import io.qfc.tools.server.Checkout;
import io.qfc.tools.server.Endpoint;
import io.qfc.tools.server.LocalServer;
import io.qfc.tools.server.ServerLock;
import io.qfc.tools.server.ServerSettings;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Optional;
import java.util.OptionalInt;

/// The options that say which local server a command means.
final class ServerOptions
{
    @Option(names = "--port", paramLabel = "PORT", description = "Port to listen on; 0 takes any free one. Default: 8080, from etc/config.properties.")
    @Nullable
    Integer port;

    @Option(names = "--var", paramLabel = "DIR", description = "Directory of the data and logs. Default: $QFC_VAR, or var/ in the checkout.")
    @Nullable
    Path varDirectory;

    interface Client
    {
        int run(Endpoint server)
                throws IOException, InterruptedException, SQLException;
    }

    ServerSettings settings()
    {
        Checkout checkout = Checkout.current();
        return ServerSettings.singleNode(
                checkout,
                varDirectory == null ? checkout.varDirectory() : varDirectory,
                port == null ? OptionalInt.empty() : OptionalInt.of(port));
    }

    /// Runs `client` against the running server, or else against one started for as long as it takes.
    int withServer(Client client)
            throws IOException, InterruptedException, SQLException
    {
        ServerSettings settings = settings();
        Optional<Endpoint> running = ServerLock.findServer(settings.varDirectory());
        if (running.isPresent()) {
            return client.run(running.orElseThrow());
        }
        try (LocalServer server = LocalServer.start(settings)) {
            return client.run(server.endpoint());
        }
    }
}
