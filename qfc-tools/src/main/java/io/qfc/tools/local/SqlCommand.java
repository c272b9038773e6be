package io.qfc.tools.local;

import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Unmatched;

import java.io.IOException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;

@Command(
        name = "sql",
        description = {
                "Open the Trino CLI on the local server.",
                "If none is running, one is started for the session. Other options go to the CLI: --execute SQL, --file FILE, --schema NAME, --output-format FORMAT and the rest.",
        })
public final class SqlCommand
        implements Callable<Integer>
{
    @Mixin
    ServerOptions options = new ServerOptions();

    @Unmatched
    List<String> cliArguments = new ArrayList<>();

    @Override
    public Integer call()
            throws IOException, InterruptedException, SQLException
    {
        return options.withServer(server -> TrinoCli.run(server, cliArguments));
    }
}
