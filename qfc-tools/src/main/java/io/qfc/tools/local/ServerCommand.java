package io.qfc.tools.local;

import io.qfc.tools.server.Endpoint;
import io.qfc.tools.server.LocalServer;
import io.qfc.tools.server.ServerSettings;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;

import java.io.IOException;
import java.util.concurrent.Callable;

@Command(name = "server", description = "Run a local Trino with qfc until Ctrl-C.")
public final class ServerCommand
        implements Callable<Integer>
{
    @Mixin
    ServerOptions options = new ServerOptions();

    @Override
    public Integer call()
            throws IOException, InterruptedException
    {
        ServerSettings settings = options.settings();
        try (LocalServer server = LocalServer.start(settings)) {
            System.out.printf(
                    """
                    Trino is ready. Ctrl-C stops it.
                      SQL     bin/qfc sql
                      JDBC    %s/qfc?user=%s
                      Web UI  %s
                      Data    %s
                      Log     %s
                    """,
                    server.endpoint().jdbcUrl(),
                    Endpoint.USER,
                    server.endpoint().uri(),
                    settings.varDirectory(),
                    server.coordinatorLog());
            server.awaitStop();
        }
        return ExitCode.OK;
    }
}
