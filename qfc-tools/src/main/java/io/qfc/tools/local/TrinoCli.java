package io.qfc.tools.local;

import io.qfc.tools.server.Checkout;
import io.qfc.tools.server.Endpoint;
import io.qfc.tools.server.Jdk;

import java.io.Console;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/// Trino's own command-line client, on this process's terminal.
final class TrinoCli
{
    private TrinoCli() {}

    static boolean hasTerminal()
    {
        Console console = System.console();
        return console != null && console.isTerminal();
    }

    /// Returns the client's exit code.
    static int run(Endpoint server, List<String> arguments)
            throws IOException, InterruptedException
    {
        List<String> command = new ArrayList<>(List.of(Jdk.tool("java"), "--enable-native-access=ALL-UNNAMED", "--sun-misc-unsafe-memory-access=allow"));
        // Without a terminal, the client's line editor would warn of that on every run
        command.add("-Dorg.jline.terminal.dumb=true");
        command.addAll(List.of("-jar", Checkout.current().cliJar().toString(), "--server", server.uri().toString()));
        if (arguments.stream().noneMatch(argument -> argument.startsWith("--catalog"))) {
            command.add("--catalog=qfc");
        }
        command.addAll(arguments);

        // Ctrl-C is the client's: it cancels a query
        Jdk.ignoreInterruptKey();
        Process client = new ProcessBuilder(command).inheritIO().start();
        Runtime.getRuntime().addShutdownHook(new Thread(client::destroy));
        return client.waitFor();
    }
}
